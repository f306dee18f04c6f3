//! Going on after a sudden end. Dropping a `Recovery` leaves what a killed process would.

use crate::support::*;
use gridwright::internal::{DataFolder, Driver, InterruptedMatch, Recovery, Session};
use serde_json::json;
use std::fs;
use std::time::{Duration, Instant};

const COUNTING: &str = "on('tick', function()
    state.shots = (state.shots or 0) + (input.pressed('fire') and 1 or 0)
    state.rank = state.rank or (world.tick() == 130 and (profile.get('rank') or 'none'))
    profile.set('shots', state.shots)
end)";
const A_MOD: [(&str, &str); 1] = [("mods/m/mod.ron", "Mod(game: \"t\")")];

fn play_on(session: &mut Session, ticks: u64) {
    for _ in 0..ticks {
        session.step(Driver::Random).unwrap();
    }
}

fn keep(recovery: &mut Recovery, session: &Session, now: Instant) {
    assert_eq!(recovery.update(session, now), None);
    assert_eq!(recovery.wait(), None);
}

/// Plays 200 ticks, and returns their session and the recovery that has kept them.
fn running_match(data: &DataFolder) -> (Session, Recovery) {
    let mut session = play(COUNTING, &A_MOD).unwrap();
    play_on(&mut session, 200);
    let mut recovery = Recovery::new(data).unwrap();
    keep(&mut recovery, &session, Instant::now());
    (session, recovery)
}

fn only_interrupted(data: &DataFolder) -> InterruptedMatch {
    let mut found = Recovery::find(data);
    assert_eq!(found.len(), 1);
    found.remove(0).unwrap()
}

fn files_left(sandbox: &Sandbox) -> usize {
    fs::read_dir(sandbox.data().join("recovery"))
        .unwrap()
        .count()
}

#[test]
fn an_interrupted_match_goes_on_as_it_was_and_then_gets_todays_profile() {
    let sandbox = Sandbox::empty();
    let data = DataFolder(sandbox.data());
    let (mut lost, recovery) = running_match(&data);
    drop(recovery);

    let interrupted = only_interrupted(&data);
    assert_eq!(interrupted.selection().game, "t");
    assert_eq!(interrupted.selection().mods, ["m"]);
    assert_eq!(interrupted.tick_count(), 200);

    let today = json!({ "rank": "gold" }).as_object().unwrap().clone();
    let opened = interrupted.open(lost.rules().clone(), today.clone(), Default::default());
    let (mut session, warning) = opened.unwrap();
    assert_eq!(warning, None);
    assert!(
        session.take_effects().is_empty(),
        "its writes were made before"
    );
    lost.set_profile(today).unwrap();
    assert_eq!(session.hash().unwrap(), lost.hash().unwrap());

    interrupted.into_recovery().finish().unwrap();
    assert_eq!(files_left(&sandbox), 0);
}

#[test]
fn the_match_is_written_every_five_seconds_and_not_every_frame() {
    for (seconds, tick) in [(4, 0), (5, 50)] {
        let sandbox = Sandbox::empty();
        let data = DataFolder(sandbox.data());
        let mut session = play(COUNTING, &[]).unwrap();
        let mut recovery = Recovery::new(&data).unwrap();
        let began = Instant::now();
        keep(&mut recovery, &session, began);
        play_on(&mut session, 50);
        keep(
            &mut recovery,
            &session,
            began + Duration::from_secs(seconds),
        );
        drop(recovery);
        assert_eq!(only_interrupted(&data).tick_count(), tick);
    }
}

#[test]
fn no_copy_takes_a_match_that_another_is_playing_or_offering() {
    let sandbox = Sandbox::empty();
    let data = DataFolder(sandbox.data());
    let (_, first) = running_match(&data);
    let (_, second) = running_match(&data);
    assert!(Recovery::find(&data).is_empty());

    drop(first);
    let offered = only_interrupted(&data);
    assert!(Recovery::find(&data).is_empty());

    offered.discard().unwrap();
    second.finish().unwrap();
    assert_eq!(files_left(&sandbox), 0);
}

#[test]
fn a_match_that_is_recovered_under_changed_rules_gives_a_warning() {
    let sandbox = Sandbox::empty();
    let data = DataFolder(sandbox.data());
    running_match(&data);

    let changed = rules("", &A_MOD).unwrap();
    let opened = only_interrupted(&data).open(changed, Default::default(), Default::default());
    let (session, warning) = opened.unwrap();
    assert_eq!(session.tick_count(), 200);
    assert_says(warning.unwrap(), &["scripts/t/main.lua changed"]);
}

#[test]
fn a_search_names_a_damaged_file_and_clears_up_what_is_of_no_use() {
    let sandbox = Sandbox::empty();
    sandbox.write("../data/recovery/damaged.lock", "");
    sandbox.write("../data/recovery/damaged.gwrecovery", "Gridwright");
    sandbox.write("../data/recovery/never-written.lock", "");
    sandbox.write("../data/recovery/.gridwright-killed.draft", "half of it");

    let found = Recovery::find(&DataFolder(sandbox.data()));
    let [Err(fault)] = &found[..] else {
        panic!("there should be just one fault");
    };
    assert_says(fault, &["damaged.gwrecovery", "is damaged"]);
    assert_eq!(files_left(&sandbox), 2);
}

#[test]
fn writes_that_fail_give_one_warning_and_are_tried_again() {
    let sandbox = Sandbox::empty();
    let data = DataFolder(sandbox.data());
    let session = play("", &[]).unwrap();
    let mut recovery = Recovery::new(&data).unwrap();
    let folder = sandbox.data().join("recovery");
    let aside = sandbox.data().join("aside");
    fs::rename(&folder, &aside).unwrap();
    fs::write(&folder, "a file is in the folder's way").unwrap();

    let began = Instant::now();
    recovery.update(&session, began);
    assert_says(recovery.wait().unwrap(), &["warning", "cannot write"]);
    keep(&mut recovery, &session, began + Duration::from_secs(5));

    fs::remove_file(&folder).unwrap();
    fs::rename(&aside, &folder).unwrap();
    keep(&mut recovery, &session, began + Duration::from_secs(10));
    drop(recovery);
    assert_eq!(only_interrupted(&data).tick_count(), 0);
}
