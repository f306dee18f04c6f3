//! A match that goes on from the past gets today's profile.

use crate::support::*;
use gridwright::internal::{Replay, Rules, Session, Start};
use serde_json::{Map, Value, json};
use std::sync::Arc;

const WINNING: &str =
    "on('tick', function() profile.set('wins', (profile.get('wins') or 0) + 1) end)";

fn with_wins(wins: u32) -> Map<String, Value> {
    json!({ "wins": wins }).as_object().unwrap().clone()
}

/// The rules with a version of a mod that notes the wins when it migrates.
fn under_version(version: &str) -> Arc<Rules> {
    let manifest = format!("Mod(version: \"{version}\")");
    let script = "on('migrate', function() state.wins_at_migration = profile.get('wins') end)";
    let files = [
        ("mods/m/mod.ron", &*manifest),
        ("mods/m/scripts/main.lua", script),
    ];
    rules(WINNING, &files).unwrap()
}

fn assert_replays(session: &mut Session) {
    let sandbox = Sandbox::empty();
    Replay::of(session).write(&sandbox.root.join("r")).unwrap();
    let hash = format!("{:016x}", session.hash().unwrap());
    assert_eq!(sandbox.json("replay r --headless")["hash"], hash);
}

#[test]
fn a_loaded_match_gets_todays_profile_before_it_migrates() {
    let mut session = start(under_version("1.0.0"), 1, Default::default()).unwrap();
    run(&mut session, 2).unwrap();
    let snapshot = session.snapshot().unwrap();
    run(&mut session, 3).unwrap();

    let profile = with_wins(5);
    let load = Start::SavedWithProfile { snapshot, profile };
    session.restart(under_version("2.0.0"), load).unwrap();
    run(&mut session, 1).unwrap();
    let values = session.evaluate("world.tick(), state.wins_at_migration, profile.get('wins')");
    assert_eq!(values.unwrap(), "3, 5, 6");
    assert_replays(&mut session);
}

#[test]
fn a_match_that_is_taken_over_gets_todays_profile_before_it_migrates() {
    let mut session = start(under_version("1.0.0"), 1, Default::default()).unwrap();
    run(&mut session, 5).unwrap();
    session.reload(under_version("2.0.0")).unwrap();
    run(&mut session, 4).unwrap();

    session.seek(2).unwrap();
    session.set_profile(with_wins(9)).unwrap();
    session.take_over().unwrap();
    run(&mut session, 1).unwrap();
    let values = session.evaluate("world.tick(), state.wins_at_migration, profile.get('wins')");
    assert_eq!(values.unwrap(), "3, 9, 10");
    assert_replays(&mut session);

    session.seek(1).unwrap();
    assert_eq!(session.evaluate("profile.get('wins')").unwrap(), "1");
}

#[test]
fn the_profile_that_a_match_has_already_is_not_recorded_again() {
    let mut session = play(WINNING, &[]).unwrap();
    run(&mut session, 3).unwrap();
    session.set_profile(with_wins(3)).unwrap();
    assert_eq!(Vec::from_iter(session.landmarks()), [0]);
}

#[test]
fn a_load_without_a_window_keeps_the_saves_profile() {
    let main = format!("{WINNING} on('tick', function() print(profile.get('wins')) end)");
    let sandbox = Sandbox::new(&main, &[]);
    sandbox.ok("run t --ticks 3 --save s");
    sandbox.write(
        "../data/profiles/t.json",
        "{\"format\": 1, \"values\": {\"wins\": 50}}",
    );
    assert!(sandbox.ok("run t --ticks 1 --load s").starts_with("4\n"));
}
