//! Files with a few bytes changed.

use super::{exercise, fixture_files, is_accepted, try_with};
use crate::support::*;
use gridwright::Fault;
use gridwright::internal::{
    Files, Project, Replay, Rules, Save, Selection, Session, Start, VmOptions, zip,
};
use std::{fs, ops::Range, path::Path, sync::Arc};

const RON_PIECES: &str = "(; ); [; ]; {; }; ,; :; \"; '; 0; -1; 1e308; 99999; NaN; (); []; Remove; \
                          Append([1]); Replace(()); Some(; None; Ж";

/// Small numbers, and the largest of each width, as the stored formats write them.
const BINARY_PIECES: [&[u8]; 8] = [
    &[0],
    &[1],
    &[2],
    &[5],
    &[0x7f],
    &[0xff, 0xff, 0x03],
    &[0xff, 0xff, 0xff, 0xff, 0x0f],
    &[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1],
];

/// Replaces one or two short runs: with a run from elsewhere, with any byte, or with a piece.
fn mangle(dice: &mut Dice, bytes: &[u8], pieces: &[&[u8]]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=dice.below(2) {
        let start = dice.below(bytes.len());
        let length = dice.pick(&[0, 1, 1, 1, 2, 9]).min(bytes.len() - start);
        let replacement = match dice.below(4) {
            0 => bytes
                .iter()
                .copied()
                .skip(dice.below(bytes.len()))
                .take(length)
                .collect(),
            1 => vec![dice.below(256) as u8; length],
            _ => dice.pick(pieces).to_vec(),
        };
        bytes.splice(start..start + length, replacement);
    }
    bytes
}

#[test]
fn mangled_content_boards_patches_and_manifests() {
    let fixture = fixture_files();
    let paths: Vec<_> = fixture
        .keys()
        .filter(|path| path.ends_with(".ron"))
        .collect();
    let ron_pieces: Vec<_> = pieces(RON_PIECES).into_iter().map(str::as_bytes).collect();
    fuzz(1500, 30, |dice| {
        let path = dice.pick(&paths);
        let mangled = mangle(dice, &fixture[path], &ron_pieces);
        let as_patch = path.replace("content/keep", "mods/extra/content");
        try_with(&fixture, &[(dice.pick(&[path, &as_patch]), &mangled)])
    });
}

#[test]
fn mangled_archives() {
    let is_in_mod = |(path, _): &(String, _)| path.starts_with("mods/");
    let (of_mod, of_game): (Files, Files) = fixture_files().into_iter().partition(is_in_mod);
    let archive = zip(&of_mod).unwrap();
    fuzz(1000, 100, |dice| {
        try_with(
            &of_game,
            &[("mods/extra.zip", &mangle(dice, &archive, &BINARY_PIECES))],
        )
    });
}

/// Finds the first compressed record in a file's body, and gives its place and its bytes.
fn find_record(body: &[u8]) -> Option<(Range<usize>, Vec<u8>)> {
    (0..body.len()).find_map(|start| {
        let (packed, rest) = postcard::take_from_bytes::<&[u8]>(&body[start..]).ok()?;
        // It begins with its size in four bytes, and is smaller than 64 KB.
        if packed.len() <= 100 || packed[2..4] != [0, 0] {
            return None;
        }
        Some((
            start..body.len() - rest.len(),
            lz4_flex::decompress_size_prepended(packed).ok()?,
        ))
    })
}

/// Mangles a file behind its checksum and compression, or the match within it behind its own.
fn mangle_stored(dice: &mut Dice, file: &[u8]) -> Vec<u8> {
    // A line of text and a version of four bytes come before the checksum.
    let heading_length = file.iter().position(|&byte| byte == b'\n').unwrap() + 5;
    let (heading, rest) = file.split_at(heading_length);
    let mut body = lz4_flex::decompress_size_prepended(&rest[8..]).unwrap();
    if let Some((place, record)) = find_record(&body)
        && !dice.one_in(4)
    {
        let packed = lz4_flex::compress_prepend_size(&mangle(dice, &record, &BINARY_PIECES));
        body.splice(place, postcard::to_stdvec(&packed).unwrap());
    } else {
        body = mangle(dice, &body, &BINARY_PIECES);
    }
    let packed = lz4_flex::compress_prepend_size(&body);
    let checksum = xxhash_rust::xxh3::xxh3_64(&packed).to_le_bytes();
    [heading, &checksum, &packed].concat()
}

fn open_save(path: &Path, rules: &Arc<Rules>) -> Result<Session, Fault> {
    let begin = |saved| Session::new(rules.clone(), Start::Saved(saved), VmOptions::default());
    Ok(Save::open(path, &rules.sources, begin)?.0)
}

fn open_replay(path: &Path) -> Result<Session, Fault> {
    let mut session = Replay::read(path)?.open()?;
    session.seek(200)?;
    Ok(session)
}

/// A file as release 0.1 wrote it, and the same as it is written today.
fn in_both_formats(name: &str, rewrite: impl Fn(&Path, &Path)) -> [Vec<u8>; 2] {
    let sandbox = Sandbox::empty();
    let (old, new) = (
        Path::new(REPOSITORY)
            .join("tests/fixtures/stored")
            .join(name),
        sandbox.root.join(name),
    );
    rewrite(&old, &new);
    [old, new].map(|path| fs::read(path).unwrap())
}

#[test]
fn mangled_saves() {
    let sources = Project::from_files(fixture_files()).load(&Selection::new("keep"));
    let rules = Rules::new(sources.unwrap()).unwrap();
    let saves = in_both_formats("1.gwsave", |old, new| {
        Save::of(&mut open_save(old, &rules).unwrap())
            .unwrap()
            .write(new)
            .unwrap();
    });
    let sandbox = Sandbox::empty();
    fuzz(1500, 40, |dice| {
        let save = dice.pick(&saves);
        sandbox.write("save", mangle_stored(dice, &save));
        is_accepted(open_save(&sandbox.root.join("save"), &rules).and_then(exercise))
    });
}

#[test]
fn mangled_replays() {
    let replays = in_both_formats("1.gwreplay", |old, new| {
        Replay::of(&mut open_replay(old).unwrap())
            .write(new)
            .unwrap();
    });
    let sandbox = Sandbox::empty();
    fuzz(500, 100, |dice| {
        let replay = dice.pick(&replays);
        sandbox.write("replay", mangle_stored(dice, &replay));
        is_accepted(open_replay(&sandbox.root.join("replay")).and_then(exercise))
    });
}
