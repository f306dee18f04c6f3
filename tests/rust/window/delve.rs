//! The example roguelike goes on in a second process from where the first was closed.

use super::desk::Desk;
use crate::delve::command;
use crate::support::{Sandbox, assert_says};

/// The colour of the title screen's chosen button.
const GOLD: [u8; 3] = [0xff, 0xc2, 0x4b];
const CONTINUE_BUTTON_Y: usize = 560;
const NEW_GAME_BUTTON_Y: usize = 626;

const STARTING_X: &str = "7";
/// The limit is only there to end a test that has failed.
const MOST_PRESSES: usize = 100;

/// Opens the game, and presses Enter once the button at a height is the chosen one.
fn begin(sandbox: &Sandbox, button_y: usize) -> Option<Desk> {
    let desk = Desk::open(command(sandbox, "play delve"), "")?;
    desk.wait_to_see(|screen| screen.pixel(410, button_y) == GOLD);
    desk.xdotool("key Return");
    desk.wait_to_see(|screen| screen.pixel(410, button_y) != GOLD);
    Some(desk)
}

#[test]
fn a_run_goes_on_in_the_next_process() {
    let sandbox = Sandbox::empty();
    let Some(mut first) = begin(&sandbox, NEW_GAME_BUTTON_Y) else {
        return;
    };
    // Each press ends a line of the opening scene, and the first one after that is a step.
    for _ in 0..MOST_PRESSES {
        first.xdotool("key Right");
        if first.ask("state.hero.x") != STARTING_X {
            break;
        }
    }
    let x = first.ask("state.hero.x");
    assert_ne!(x, STARTING_X);
    first.close();

    let mut second = begin(&sandbox, CONTINUE_BUTTON_Y).unwrap();
    assert_eq!(second.ask("state.hero.x"), x);
    assert_says(second.ask("world.first('rat').mind"), &["Hunter"]);
    second.close();
}
