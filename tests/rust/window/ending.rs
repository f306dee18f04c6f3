//! However the window ends, the save and the replay are written.

use super::desk::{Desk, SCRIPT};
use crate::support::{Sandbox, assert_says};

/// Scores a point, ends the window, and checks the exit status and both files.
fn check_ending(end: impl FnOnce(&Desk), expected_status: i32, last_words: &[&str]) {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let command = sandbox.command("play t --save s --record r");
    let Some(mut desk) = Desk::open(command, "alive") else {
        return;
    };
    desk.press("space", "score\t1");
    end(&desk);
    let (status, log) = desk.game.finish();
    assert_eq!(status, expected_status, "{log}");
    assert_says(&log, last_words);

    let closing_line = log.lines().find(|line| line.starts_with("seed ")).unwrap();
    assert_says(
        sandbox.ok("replay r --headless"),
        &["score\t1", closing_line],
    );
    assert_says(sandbox.ok("run t --load s --ticks 0"), &[closing_line]);
}

#[test]
fn sigterm_keeps_the_match() {
    check_ending(|desk| desk.game.signal("TERM"), 128 + 15, &[]);
}

#[test]
fn sighup_keeps_the_match() {
    check_ending(|desk| desk.game.signal("HUP"), 128 + 1, &[]);
}

#[test]
fn a_lost_display_keeps_the_match_and_is_a_fault() {
    let last_words = ["the connection to the display was lost"];
    check_ending(|desk| desk.server.signal("TERM"), 1, &last_words);
}

#[test]
fn a_window_that_another_program_destroys_keeps_the_match_and_is_a_fault() {
    let destroy = |desk: &Desk| desk.xdotool("search --name Gridwright windowclose");
    check_ending(destroy, 1, &["the window was lost"]);
}

#[test]
fn a_save_that_cannot_be_written_at_a_signal_is_a_fault() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t --save kept/s"), "alive") else {
        return;
    };
    sandbox.write("kept", "a file where the folder should go");
    desk.game.signal("TERM");
    let (status, log) = desk.game.finish();
    assert_eq!(status, 1, "{log}");
    assert_says(log, &["kept/s"]);
}
