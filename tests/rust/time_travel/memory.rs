//! The history's memory levels off.

use crate::support::*;
use gridwright::internal::{Session, Start};

/// A session whose budget is the least that there is: four of its largest keyframes.
fn frugal(main: &str) -> Session {
    let mut session = play(main, &[]).unwrap();
    session.history_budget = 0;
    session
}

const LARGE: &str = "on('start', function() for n = 1, 20000 do state[n] = random() end end)
    on('tick', function() state[1] = world.tick() end)";

#[test]
fn checkpoints_that_only_keyframes_keep_alive_count_and_thinning_loses_no_tick() {
    let main = "on('start', function() for n = 1, 100 do state[n] = random() end end)
        on('tick', function() state[random(100)] = random() world.checkpoint() end)";
    let mut session = frugal(main);
    let mut hashes = Vec::new();
    for _ in 0..10 {
        run(&mut session, 500).unwrap();
        hashes.push((session.position(), session.hash().unwrap()));
    }
    // Without thinning, the 5,000 checkpoints would take as much as 19 keyframes.
    let keyframe = session.snapshot().unwrap().bytes();
    assert!(session.history_bytes() < 5 * keyframe);

    assert_eq!(session.span(), 0..=5000);
    for (position, hash) in hashes.into_iter().rev() {
        session.seek(position).unwrap();
        assert_eq!(session.hash().unwrap(), hash, "at {position}");
        assert!(session.history_bytes() < 5 * keyframe);
    }
}

#[test]
fn reloads_and_loads_of_a_large_match_push_the_oldest_history_out() {
    let mut session = frugal(LARGE);
    let keyframe = session.snapshot().unwrap().bytes();
    for round in 0..20 {
        run(&mut session, 1).unwrap();
        let rules = session.rules().clone();
        if round % 2 == 0 {
            session.reload(rules).unwrap();
        } else {
            let saved = session.snapshot().unwrap();
            session.restart(rules, Start::Saved(saved)).unwrap();
        }
        assert!(session.history_bytes() < 8 * keyframe, "in round {round}");
    }
    session.seek(19).unwrap();
    assert_eq!(session.evaluate("state[1]").unwrap(), "19");
    assert!(*session.span().start() > 0);
}

#[test]
fn a_recording_forgets_nothing_for_the_sake_of_the_budget() {
    let mut session = frugal(LARGE);
    session.keeps_everything = true;
    for _ in 0..10 {
        run(&mut session, 1).unwrap();
        session.reload(session.rules().clone()).unwrap();
    }
    assert_eq!(session.span(), 0..=10);
}
