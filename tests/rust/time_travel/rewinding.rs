//! Going back and forth in a session.

use super::counter;
use crate::support::*;
use gridwright::internal::{Driver, Replay};

#[test]
fn going_back_plays_each_stretch_under_its_own_rules_and_console_edits() {
    let mut session = play(&counter(1), &[]).unwrap();
    run(&mut session, 10).unwrap();
    session.reload(rules(&counter(100), &[]).unwrap()).unwrap();
    run(&mut session, 5).unwrap();
    session.evaluate("state.sum = -state.sum").unwrap();
    run(&mut session, 5).unwrap();

    let sandbox = Sandbox::empty();
    Replay::of(&mut session)
        .write(&sandbox.root.join("r"))
        .unwrap();
    let hash = format!("{:016x}", session.hash().unwrap());
    assert_eq!(sandbox.json("replay r --headless")["hash"], hash);

    for (tick, sum) in [(8, "2"), (20, "-4"), (12, "204"), (0, "0"), (16, "-404")] {
        session.seek(tick).unwrap();
        assert_eq!(session.evaluate("state.sum").unwrap(), sum, "at {tick}");
    }
}

#[test]
fn a_reload_in_the_past_plays_the_recorded_input_under_the_new_rules() {
    let main = |points| {
        format!(
            "on('tick', function()
                state.sum = (state.sum or 0) + (input.pressed('fire') and {points} or 0)
            end)"
        )
    };
    let mut session = play(&main(1), &[]).unwrap();
    for tick in 1..=400 {
        let mut input = Driver::People.input(session.current());
        input.0[0].held = u64::from(tick % 100 == 0);
        session.tick(&input).unwrap();
    }

    // A new action comes first in the alphabet, which moves the bits of the others.
    let game = GAME.replace("\"fire\"", "\"aim\": [], \"fire\"");
    for (points, sum) in [(10, "31"), (1000, "3001")] {
        session.seek(150).unwrap();
        let changed = rules(&main(points), &[(GAME_RON, &game)]).unwrap();
        session.reload(changed).unwrap();
        session.seek(400).unwrap();
        assert_eq!(session.evaluate("state.sum").unwrap(), sum);
    }
}

#[test]
fn effects_do_not_come_again_when_ticks_are_replayed() {
    let main = "on('tick', function() print('x') profile.set('n', world.tick()) end)";
    let mut session = play(main, &[]).unwrap();
    run(&mut session, 5).unwrap();
    session.seek(1).unwrap();
    session.advance().unwrap();
    session.seek(5).unwrap();
    assert_eq!(session.take_effects().len(), 0);
}
