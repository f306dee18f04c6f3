//! A game that saves itself as its window closes goes on from there in the next process.

use super::desk::Desk;
use crate::support::{GAME_RON, Sandbox, assert_says};
use crate::worlds::versioned_game;

/// Space takes a step, and Right goes on from the slot.
const CONTINUE: &str = "\
on('start', function() state.steps = 0 print('slots', #saves.list()) end)
on('tick', function()
    if world.tick() == 5 then print('alive') end
    if input.pressed('fire') then state.steps += 1 print('steps', state.steps) end
    if input.pressed('right') then saves.load('run') end
end)
on('loaded', function() print('going on from', state.steps) end)
on('closing', function() saves.write('run') print('saved with', state.steps) end)";

#[test]
fn a_slot_that_is_written_at_sigterm_or_on_leaving_is_there_for_the_next_process() {
    let sandbox = Sandbox::new(CONTINUE, &[(GAME_RON, &versioned_game())]);
    let Some(mut first) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    first.press("space", "steps\t1");
    first.game.signal("TERM");
    assert_says(first.game.finish().1, &["slots\t0", "saved with\t1"]);

    let mut second = Desk::open(sandbox.command("play t --record r"), "alive").unwrap();
    second.press("Right", "going on from\t1");
    second.press("space", "steps\t2");
    second.xdotool("key Escape Up Return");
    assert_says(second.game.finish().1, &["slots\t1", "saved with\t2"]);

    let slot = sandbox.data().join("slots/t/slot-run.gwsave");
    std::fs::remove_file(&slot).unwrap();
    assert_says(sandbox.ok("replay r --headless"), &["steps\t2"]);
    assert!(!slot.exists());
}
