//! Large content loads in little memory, and content that is too large is refused with its limit.
#![cfg(unix)]

use crate::support::*;
use gridwright::internal::{Project, Selection};
use std::io::Cursor;
use std::process::Command;
use std::sync::Arc;

const VALUES_LIMIT: &str = "past the limit of 5000000 values";

/// Runs the game for a tick, in a process that cannot have more memory than this.
fn run_within(megabytes: u32, sandbox: &Sandbox, flags: &str) -> Output {
    let kilobytes = megabytes * 1024;
    let script = format!("ulimit -d {kilobytes}; exec \"$0\" run t --ticks 1 {flags}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, BINARY]);
    command.current_dir(&sandbox.root);
    Output::of(command.env("GRIDWRIGHT_DATA", sandbox.data()))
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, flags: &str, cause: &str) {
    let Output { status, err, .. } = run_within(1000, sandbox, flags);
    assert_says(&err, &[cause]);
    assert_eq!(status, 1, "{err}");
}

fn grid(side: usize) -> String {
    let row = format!("[{}],\n", "7,".repeat(side));
    format!("[{}]", row.repeat(side))
}

/// Returns a map from `k0`, `k1` and so on to the same value.
fn numbered_map(count: usize, value: &str) -> String {
    let entries: String = (0..count).map(|n| format!("k{n}: {value},\n")).collect();
    format!("{{ {entries} }}")
}

#[test]
fn a_million_numbers_load_in_250_megabytes() {
    let main = "on('start', function() print(#content.map, content.map[1000][1000]) end)";
    let sandbox = Sandbox::new(main, &[("content/t/map.ron", &grid(1000))]);
    let Output { out, err, .. } = run_within(250, &sandbox, "");
    assert!(out.starts_with("1000\t7\n"), "{out}{err}");
}

#[test]
fn too_many_values_are_refused_whether_in_one_file_or_in_several() {
    let one = Sandbox::new("", &[("content/t/map.ron", &grid(2300))]);
    assert_refused(&one, "", VALUES_LIMIT);

    let half = grid(1600);
    let files = [("content/t/a.ron", &*half), ("content/t/b.ron", &*half)];
    assert_refused(&Sandbox::new("", &files), "", VALUES_LIMIT);
}

#[test]
fn the_values_of_a_mod_count_twice() {
    let map = grid(1600);
    let files = [("mods/m/mod.ron", "Mod()"), ("mods/m/content/a.ron", &*map)];
    assert_refused(&Sandbox::new("", &files), "--mod m", VALUES_LIMIT);
}

#[test]
fn the_copies_that_content_asks_for_count_as_values() {
    let under_long_key = |value: &str| format!("{{ \"{}\": {value} }}", "k".repeat(1 << 20));

    let sprites = under_long_key(&numbered_map(5000, "(rows: [\".\"])"));
    let sandbox = Sandbox::new("", &[("content/t/sprites.ron", &sprites)]);
    assert_refused(&sandbox, "", VALUES_LIMIT);

    let sandbox = Sandbox::new("", &[("mods/m/mod.ron", "Mod()")]);
    sandbox.write("content/t/a.ron", under_long_key("{}"));
    sandbox.write(
        "mods/m/content/a.ron",
        under_long_key(&numbered_map(5000, "1")),
    );
    assert_refused(&sandbox, "--mod m", VALUES_LIMIT);

    let frames = "[\".\"],".repeat(5);
    let joins = "wall,".repeat(10_000);
    let first = format!("{{ first: (frames: [{frames}], joins: [{joins}]),");
    let sprites = numbered_map(5000, "(like: first)").replacen('{', &first, 1);
    let sandbox = Sandbox::new("", &[("content/t/sprites.ron", &sprites)]);
    assert_refused(&sandbox, "", VALUES_LIMIT);
}

#[test]
fn a_sheet_cannot_be_cut_into_too_many_frames() {
    let mut png = Cursor::new(Vec::new());
    let sheet = image::RgbaImage::new(2000, 1001);
    sheet.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let sprites = "{ dust: (sheet: \"sheet.png\", frame_size: (1, 1)) }";
    let sandbox = Sandbox::new("", &[("content/t/sprites.ron", sprites)]);
    sandbox.write("content/t/sheet.png", png.into_inner());
    assert_refused(&sandbox, "", "past the limit of 2000000 frames");
}

#[test]
fn all_tunes_together_cannot_have_too_many_notes() {
    let notes = "C4:0.1 ".repeat(400_000);
    let tune = format!("(beats_per_minute: 10000, voices: [(notes: \"{notes}\")])");
    let sandbox = Sandbox::new("", &[("content/t/sounds.ron", &numbered_map(3, &tune))]);
    assert_refused(&sandbox, "", "past the limit of 1000000 tones");
}

#[test]
fn folders_cannot_nest_past_the_limit() {
    let path = format!("content/t/{}a.ron", "a/".repeat(20_000));
    let fault = fault_of("", &[(&path, "1")]);
    assert_says(fault, &["past the limit of 64 levels"]);
}

#[test]
fn a_game_and_its_mods_cannot_be_too_large_together() {
    let recording: Arc<[u8]> = vec![0; 60 << 20].into();
    let mut files = vec![(GAME_RON.to_owned(), Arc::from(GAME.as_bytes()))];
    let mut selection = Selection::new("t");
    for number in 1..=9 {
        files.push((format!("mods/m{number}/mod.ron"), Arc::from(&b"Mod()"[..])));
        files.push((format!("mods/m{number}/content/a.ogg"), recording.clone()));
        selection.mods.push(format!("m{number}"));
    }
    let project = Project::from_files(files);
    let fault = project.load(&selection).unwrap_err();
    assert_says(fault, &["m9", "past the limit of 512 MB"]);
    selection.mods.pop();
    assert_eq!(project.load(&selection).unwrap().mods().count(), 8);
}
