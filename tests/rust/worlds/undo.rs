//! How many checkpoints are kept.

use super::{ask, begin, prints, reload};
use crate::support::play;

const TURNS: &str = "on('start', function() world.load({ '#@o' }) end)
    on('tick', function() state.turn = world.tick() world.checkpoint() end)";

#[test]
fn a_small_board_can_be_taken_back_further_than_256_steps() {
    let mut session = begin(TURNS);
    prints(&mut session, 400);
    reload(&mut session);
    ask(&mut session, "world.go_back(399)");
    assert_eq!(ask(&mut session, "state.turn"), "1");
}

#[test]
fn a_large_board_keeps_256_checkpoints() {
    let mut session = begin(TURNS);
    prints(&mut session, 400);
    ask(&mut session, "state.large = table.create(20000, 0)");
    prints(&mut session, 1);
    assert_eq!(ask(&mut session, "world.checkpoints()"), "256");
}

#[test]
fn a_game_without_the_version_line_keeps_256_checkpoints() {
    let mut session = play(TURNS, &[]).unwrap();
    prints(&mut session, 300);
    assert_eq!(ask(&mut session, "world.checkpoints()"), "256");
}

/// Each tick is a turn, and the third is taken back in the tick in which it ends.
const HASTY_UNDO: &str = "on('tick', function()
        state.turn = world.tick()
        world.checkpoint()
        if state.turn == 3 then
            print(world.checkpoints())
            world.go_back(1)
        end
    end)
    on('went_back', function() print(state.turn) end)";

#[test]
fn an_undo_in_the_tick_of_a_checkpoint_takes_back_one_turn() {
    let mut session = begin(HASTY_UNDO);
    assert_eq!(prints(&mut session, 3), ["3", "2"]);
    assert_eq!(ask(&mut session, "world.checkpoints()"), "2");
}

#[test]
fn without_the_version_line_a_checkpoint_counts_only_once_it_is_made() {
    let mut session = play(HASTY_UNDO, &[]).unwrap();
    assert_eq!(prints(&mut session, 3), ["2", "1"]);
}
