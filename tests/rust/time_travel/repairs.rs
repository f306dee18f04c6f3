//! Only a script's own fault moves a match back.

use super::warnings;
use crate::support::*;
use gridwright::internal::{Replay, Save, Session};

const STORES_A_FUNCTION: &str = "on('tick', function()
    if world.tick() == 20 then state.callback = print end
end)";

#[test]
fn a_tick_that_stores_a_function_fails_once_that_is_noticed() {
    let mut session = play(STORES_A_FUNCTION, &[]).unwrap();
    run(&mut session, 50).unwrap();
    assert_says(
        session.hash().unwrap_err(),
        &["state.callback", "in tick 20"],
    );
    assert_eq!(session.tick_count(), 19);
    assert!(session.failure().is_some());
}

#[test]
fn saving_never_moves_the_match_so_a_second_try_cannot_save_an_earlier_one() {
    let mut session = play(STORES_A_FUNCTION, &[]).unwrap();
    run(&mut session, 50).unwrap();
    for _ in 0..2 {
        let fault = Save::of(&mut session).err().unwrap();
        assert_says(fault, &["state.callback", "in tick 20"]);
        assert_eq!(session.tick_count(), 50);
    }
    Replay::of(&mut session);
    assert_eq!(session.tick_count(), 50);
}

#[test]
fn a_failed_snapshot_that_replaying_does_not_reproduce_leaves_the_match_where_it_was() {
    let main = "on('tick', function() state.ticks = world.tick() end)";
    let mut session = play(main, &[]).unwrap();
    run(&mut session, 50).unwrap();
    let hash = session.hash().unwrap();

    // This goes round the session, so that no tick is to blame.
    session
        .current()
        .evaluate("state.callback = print")
        .unwrap();
    assert_eq!(session.hash().unwrap(), hash);
    assert_eq!(session.failure(), None);
    assert_eq!(warnings(&mut session).len(), 1);
}

#[test]
fn a_failed_snapshot_leaves_a_match_that_cannot_be_replayed_where_it_was() {
    let main = "local is_drawn = false
        on('draw', function() is_drawn = true end)
        on('tick', function() assert(is_drawn) end)";
    let mut session = play(main, &[]).unwrap();
    session.draw(0.0).unwrap();
    run(&mut session, 50).unwrap();

    session
        .current()
        .evaluate("state.callback = print")
        .unwrap();
    assert_says(session.hash().unwrap_err(), &["state.callback"]);
    assert_eq!(session.tick_count(), 50);
    assert_eq!(session.failure(), None);
}

#[test]
fn a_failed_tick_frame_or_console_line_each_ends_with_a_fresh_vm() {
    let main = "local is_spoiled = false
        local function spoil() is_spoiled = true error('spoiled') end
        on('tick', function() if world.tick() == 4 then spoil() end end)
        on('draw', spoil)
        on('spoil', spoil)
        on('report', function() print(is_spoiled) end)";
    let mut session = play(main, &[]).unwrap();
    run(&mut session, 3).unwrap();
    let attempts: [fn(&mut Session) -> bool; 4] = [
        |session| session.draw(0.0).is_err(),
        |session| session.draw_checked(0.0).is_err(),
        |session| session.evaluate("emit('spoil')").is_err(),
        |session| run(session, 1).is_err(),
    ];
    for fails in attempts {
        assert!(fails(&mut session));
        assert_eq!(session.tick_count(), 3);
        session.evaluate("emit('report')").unwrap();
        assert_eq!(run(&mut session, 0).unwrap(), ["false"]);
    }
}
