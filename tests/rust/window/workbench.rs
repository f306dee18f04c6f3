//! Hot reload, editing a stretch of play, and the panels.

mod console;
mod inspector;

use super::desk::{BLUE, Desk, GREEN, SCRIPT};
use crate::support::{GAME_RON, KINDS_RON, MAIN, Sandbox, assert_says};

#[test]
fn a_player_edits_breaks_and_mends_a_game_without_losing_the_match() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t --record r"), "alive") else {
        return;
    };
    desk.xdotool("key Right");
    desk.see_cell(1, GREEN);
    desk.press("space", "score\t1\tx\t1");

    // Good edits take hold.
    sandbox.replace(MAIN, "state.score + 1", "state.score + 10");
    desk.game.wait_for("reloaded");
    desk.press("space", "score\t11\tx\t1");
    sandbox.replace(KINDS_RON, "#00ff00", "#0000ff");
    desk.see_cell(1, BLUE);

    // Under a syntax error, the old rules play on.
    sandbox.replace(MAIN, "state.score + 10", "state.score + + 10");
    desk.game.wait_for("scripts/t/main.lua:5");
    desk.see_error(true);
    desk.press("space", "score\t21\tx\t1");

    // A tick that fails is taken back, and runs again after the mend.
    sandbox.replace(MAIN, "+ + 10", "+ 100 hero:place(5, 0) hero:explode()");
    desk.game.wait_for("reloaded");
    desk.see_error(false);
    desk.press("space", "a replay of it is in");
    desk.see_error(true);
    desk.click("Close Error");
    desk.see_cell(1, BLUE);
    desk.see_error(true);
    sandbox.replace(MAIN, "hero:explode()", "");
    desk.game.wait_for("score\t121\tx\t5");
    desk.see_error(false);

    // The match also waits for a draw handler that fails.
    sandbox.write(
        MAIN,
        format!("{SCRIPT}\non('draw', function() draw.circle() end)"),
    );
    desk.game.wait_for("scripts/t/main.lua:10");
    desk.see_error(true);
    sandbox.write(MAIN, SCRIPT);
    desk.game.wait_for("reloaded");
    desk.press("space", "score\t122\tx\t5");

    let log = desk.close();
    let replayed = sandbox.ok("replay r --headless");
    assert_says(log, &[replayed.lines().last().unwrap()]);
}

#[test]
fn a_game_that_will_not_start_waits_and_a_lost_kind_needs_a_restart() {
    let sandbox = Sandbox::new("on('start', nil)", &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "as soon as this is mended") else {
        return;
    };
    desk.see_error(true);
    sandbox.write(MAIN, SCRIPT);
    desk.see_cell(0, GREEN);
    for path in [MAIN, KINDS_RON, GAME_RON] {
        sandbox.replace(path, "hero", "knight");
    }
    desk.game.wait_for("the kind \"hero\" is in use");
    desk.game.wait_for("F2 restarts");
    desk.press("F2", "restarted");
    desk.see_error(false);
    assert_eq!(desk.ask("world.first('*').kind"), "knight");
}

#[test]
fn each_save_plays_a_marked_stretch_again_and_the_stretch_becomes_a_test() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    desk.xdotool("key Right");
    desk.see_cell(1, GREEN);
    let moment = desk.press("space", "score\t1\tx\t1");
    desk.press("F4 Home F6", "marked");
    desk.wait_to_see(|screen| screen.pixel(110, 30) == GREEN);
    for points in [5, 70] {
        let scoring = format!("state.score + {points}");
        sandbox.write(MAIN, SCRIPT.replace("state.score + 1", &scoring));
        assert_eq!(
            desk.game.wait_for(&format!("score\t{points}\tx\t1")),
            moment
        );
    }
    let path = desk.press("End F7", "wrote ");
    let test = sandbox.read(&path);
    assert_says(
        test,
        &["sim.hold(\"fire\")", "assert.equal(70, state.score)"],
    );
    sandbox.ok("test");
    desk.xdotool("key Home Return");
    desk.press("space", "score\t70\tx\t0");
    sandbox.write(MAIN, SCRIPT);
    sandbox.fails("test");
}
