//! Replays that do not play as they were recorded.
//!
//! A corrected engine is imitated by a script that notices drawing, which a replay does not repeat.
//! A session's first keyframe after the start is always at tick 120.

use super::warnings;
use crate::support::*;
use gridwright::internal::{OnDifference, Replay, Session};

const NOTICING: &str = "local is_drawn = false
    on('draw', function() is_drawn = true end)
    on('tick', function() state.was_drawn = state.was_drawn or is_drawn end)";

/// Plays so many ticks before a frame, and so many after.
fn drawn_once(main: &str, before: u64, after: u64) -> Session {
    let mut session = play(main, &[]).unwrap();
    run(&mut session, before).unwrap();
    session.draw(0.0).unwrap();
    run(&mut session, after).unwrap();
    session
}

/// Writes a session's replay to the file `r`.
fn recorded(session: &mut Session) -> Sandbox {
    let sandbox = Sandbox::empty();
    Replay::of(session).write(&sandbox.root.join("r")).unwrap();
    sandbox
}

fn watch(sandbox: &Sandbox) -> Session {
    let replay = Replay::read(&sandbox.root.join("r")).unwrap();
    replay.open_with(OnDifference::GoOn).unwrap()
}

#[test]
fn headless_names_the_tick_the_last_that_agreed_and_both_engines() {
    let sandbox = recorded(&mut drawn_once(NOTICING, 130, 70));
    let version = env!("CARGO_PKG_VERSION");
    let engines = format!("Gridwright {version} recorded it, and this is {version}");
    let words = ["by tick 200", "last agreed at tick 120", &engines];
    assert_says(sandbox.fails("replay r --headless"), &words);
}

#[test]
fn a_difference_just_before_a_reload_is_not_hidden_by_its_keyframe() {
    let mut session = drawn_once(NOTICING, 10, 10);
    session.reload(rules("", &[]).unwrap()).unwrap();
    let failure = recorded(&mut session).fails("replay r --headless");
    assert_says(failure, &["by tick 20,", "last agreed at tick 0"]);
}

#[test]
fn a_watched_replay_warns_once_and_goes_on_from_the_next_keyframe() {
    let mut original = drawn_once(NOTICING, 50, 150);
    let mut session = watch(&recorded(&mut original));
    for _ in 0..120 {
        session.advance().unwrap();
    }
    assert_eq!(session.position(), 200);
    assert_eq!(session.hash().unwrap(), original.hash().unwrap());
    let given = warnings(&mut session);
    assert_eq!(given.len(), 1);
    assert_says(&given[0], &["warning", "by tick 120"]);

    // What was skipped can still be rewound through, as this engine plays it.
    session.seek(199).unwrap();
    assert_eq!(session.position(), 199);
    assert_eq!(session.evaluate("state.was_drawn").unwrap(), "false");
    session.advance().unwrap();
    assert_eq!(session.evaluate("state.was_drawn").unwrap(), "true");
    assert_eq!(warnings(&mut session), []);
}

#[test]
fn a_watched_replay_skips_a_tick_that_fails_only_today() {
    let main =
        format!("{NOTICING} on('tick', function() assert(world.tick() < 9 or is_drawn) end)");
    let mut session = watch(&recorded(&mut drawn_once(&main, 5, 25)));
    for _ in 0..9 {
        session.advance().unwrap();
    }
    assert_eq!(session.position(), 30);
    assert_says(&warnings(&mut session)[0], &["in tick 9", "recorded it"]);
}

#[test]
fn a_long_replay_has_keyframes_between_its_start_and_its_end() {
    // A keyframe holds what the recording knew, and playing up to it from the start would not.
    let sandbox = recorded(&mut drawn_once(NOTICING, 0, 50_000));
    let mut session = watch(&sandbox);
    session.seek(49_999).unwrap();
    assert_eq!(session.evaluate("state.was_drawn").unwrap(), "true");
    assert_eq!(warnings(&mut session), []);

    session.seek(1799).unwrap();
    assert_eq!(session.evaluate("state.was_drawn").unwrap(), "false");
    assert_eq!(warnings(&mut session).len(), 1, "a seek warns as well");
}

/// Writes the first release's replay to the file `r`, with another hash at its end. Returns the
/// hash that was there. A replay of format 1 has no keyframe at its end.
fn write_first_replay_with_wrong_hash(sandbox: &Sandbox) -> u64 {
    let file = std::fs::read(format!("{REPOSITORY}/tests/fixtures/stored/1.gwreplay")).unwrap();
    sandbox.write("r", &file);
    let mut session = watch(sandbox);
    session.seek(u64::MAX).unwrap();
    let hash = session.hash().unwrap();

    let (heading, rest) = file.split_at("Gridwright replay\n".len() + size_of::<u32>());
    let mut body = lz4_flex::decompress_size_prepended(&rest[size_of::<u64>()..]).unwrap();
    let stored = postcard::to_stdvec(&hash).unwrap();
    let offset = body
        .windows(stored.len())
        .rposition(|bytes| bytes == stored);
    body[offset.unwrap()] ^= 1;

    let packed = lz4_flex::compress_prepend_size(&body);
    let checksum = xxhash_rust::xxh3::xxh3_64(&packed).to_le_bytes();
    sandbox.write("r", [heading, &checksum, &packed].concat());
    hash
}

#[test]
fn a_replay_of_format_1_that_differs_fails_headless_and_is_watched_to_its_own_result() {
    let sandbox = Sandbox::empty();
    let hash = write_first_replay_with_wrong_hash(&sandbox);
    let words = [
        "has not played as it was recorded",
        "Gridwright 0.1.0 recorded it",
    ];
    assert_says(sandbox.fails("replay r --headless"), &words);

    let mut session = watch(&sandbox);
    while !session.is_at_end() {
        session.advance().unwrap();
    }
    assert_eq!(session.hash().unwrap(), hash);
    assert_eq!(warnings(&mut session).len(), 1);
}
