//! The files of every format still open, and those that cannot be read are refused.
//!
//! In `tests/fixtures/stored`, release 0.1 wrote `1.gwsave` and `1.gwreplay`, and release 0.2 wrote
//! `2.gwsave` and `2.gwreplay`. They are never written again.

use crate::golden::files_under;
use crate::support::*;
use gridwright::internal::{Project, Replay, Rules, Save, Selection, Session, Start};
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};

/// What the rules in `keep/main.lua` print after 100 ticks.
const SUMMARY: &str = "100 ticks, walker at 13 and 0.5 short, 10 bells, 5 flames, 1 heard, \
                       ghost's name Жорж, map 2, 1 checkpoint";

fn fixtures() -> PathBuf {
    Path::new(REPOSITORY).join("tests/fixtures/stored")
}

fn with_fixtures() -> Sandbox {
    let sandbox = Sandbox::empty();
    for path in files_under(&fixtures()) {
        let name = path.strip_prefix(fixtures()).unwrap().to_str().unwrap();
        sandbox.write(name, fs::read(&path).unwrap());
    }
    sandbox
}

/// Returns where a file's format version is, which is after its first line.
fn version_offset(file: &[u8]) -> usize {
    file.iter().position(|&byte| byte == b'\n').unwrap() + 1
}

/// Writes `2.gwreplay`, which has every cause of a segment that a game of release 0.1 can have,
/// and `2.gwsave`, whose checkpoint is still of format 1.
fn write_format_2(folder: &Path) {
    let selection = Selection::new("keep").with_mod("extra");
    let rules = Rules::new(Project::new(fixtures()).load(&selection).unwrap()).unwrap();
    let mut session = start(rules.clone(), 1, Default::default()).unwrap();
    run(&mut session, 20).unwrap();
    session.reload(rules.clone()).unwrap();
    run(&mut session, 5).unwrap();
    let stash = "state.held = world.lift(world.first('*')) state.held:after(9, 'x')
        state.map = world.distance_map('*', { cost = 'toll' })
        state.floor = world.stash() saves.write('a')";
    session.evaluate(stash).unwrap();
    session.evaluate("state.bells = 0").unwrap();
    session
        .evaluate("saves.load('a') saves.remove('a')")
        .unwrap();
    let restore = "world.restore(state.floor) world.put(state.held, state.held.x, state.held.y)";
    session.evaluate(restore).unwrap();
    session.evaluate("state.bells = 77").unwrap();
    run(&mut session, 5).unwrap();

    let load = |saved| session.restart(rules.clone(), Start::Saved(saved));
    Save::open(&fixtures().join("1.gwsave"), &rules.sources, load).unwrap();
    run(&mut session, 4).unwrap();
    let profile = json!({ "visits": 2 }).as_object().unwrap().clone();
    session.set_profile(profile).unwrap();
    let save = Save::of(&mut session).unwrap();
    save.write(&folder.join("2.gwsave")).unwrap();

    run(&mut session, 45).unwrap();
    let replay = Replay::of(&mut session);
    replay.write(&folder.join("2.gwreplay")).unwrap();
}

fn assert_format_2_plays(sandbox: &Sandbox) {
    for name in ["2.gwsave", "2.gwreplay"] {
        let file = fs::read(sandbox.root.join(name)).unwrap();
        assert_eq!(file[version_offset(&file)], 2);
    }
    // Going back needs the checkpoint of format 1, from before the first bell.
    let rules = Project::new(fixtures()).load(&Selection::new("keep").with_mod("extra"));
    let rules = Rules::new(rules.unwrap()).unwrap();
    let open = |saved| Session::new(rules.clone(), Start::Saved(saved), Default::default());
    let (mut session, _) =
        Save::open(&sandbox.root.join("2.gwsave"), &rules.sources, open).unwrap();
    assert_eq!(
        session
            .evaluate("state.bells, profile.get('visits')")
            .unwrap(),
        "5, 2"
    );
    session.evaluate("world.go_back()").unwrap();
    assert_eq!(session.evaluate("state.bells").unwrap(), "0");

    let load = "run keep --mod extra --load 2.gwsave --ticks 45";
    assert_says(sandbox.ok(load), &[SUMMARY, "extra 100"]);
    assert_says(sandbox.ok("replay 2.gwreplay --headless"), &[SUMMARY]);
    let replayed = sandbox.json("replay 2.gwreplay --headless --current");
    assert_eq!(replayed["hash"], sandbox.json(load)["hash"]);
}

#[test]
fn the_first_releases_save_and_replay_still_open() {
    let sandbox = with_fixtures();
    let loaded = sandbox.ok("run keep --mod extra --load 1.gwsave --ticks 49");
    assert_says(loaded, &[SUMMARY, "extra 100"]);
    assert_says(sandbox.ok("replay 1.gwreplay --headless"), &[SUMMARY]);
    sandbox.ok("replay 1.gwreplay --headless --current");
}

#[test]
fn the_kept_save_and_replay_of_format_2_still_open() {
    assert_format_2_plays(&with_fixtures());
}

#[test]
fn a_new_save_and_replay_hold_every_cause_and_a_checkpoint_of_format_1() {
    let sandbox = with_fixtures();
    write_format_2(&sandbox.root);
    assert_format_2_plays(&sandbox);
}

#[test]
fn a_damaged_cut_off_or_newer_file_is_refused_by_name_and_left_alone() {
    let sandbox = with_fixtures();
    let kinds = [
        ("gwsave", "run keep --ticks 1 --load", "--save"),
        ("gwreplay", "replay --headless", "--record"),
    ];
    for (extension, open, overwrite) in kinds {
        for format in [1, 2] {
            let whole = fs::read(sandbox.root.join(format!("{format}.{extension}"))).unwrap();
            for (bytes, cause) in spoiled_copies(&whole) {
                sandbox.write("bad.file", &bytes);
                assert_says(
                    sandbox.fails(&format!("{open} bad.file")),
                    &["bad.file", cause],
                );
                let refusal = sandbox.fails(&format!("run keep --ticks 1 {overwrite} bad.file"));
                assert_says(refusal, &["bad.file", cause]);
                assert_eq!(fs::read(sandbox.root.join("bad.file")).unwrap(), bytes);
            }
        }
    }
}

/// Returns files that cannot be read, each with words of its error.
fn spoiled_copies(whole: &[u8]) -> [(Vec<u8>, &'static str); 5] {
    let mut damaged = whole.to_vec();
    damaged[whole.len() / 2] ^= 2;
    let mut newer = whole.to_vec();
    newer[version_offset(whole)] = 3;
    [
        (damaged, "damaged"),
        (whole[..whole.len() - 1].into(), "cut off"),
        (whole[..5].into(), "cut off"),
        (newer, "newer"),
        (b"a letter".into(), "not a"),
    ]
}

/// Release 0.1 wrote this replay. Its script and its `game.ron` are UTF-16, one in each byte order.
#[test]
fn a_first_replay_whose_files_have_no_byte_order_mark_still_plays() {
    let output = with_fixtures().ok("replay 1-unmarked.gwreplay --headless");
    assert_says(output, &["Жорж has counted to 10"]);
}
