//! Floors, inventories, undo, a game's own saves, routes, crowds and timers.

mod crowds;
mod routes;
mod slots;
mod stashing;
mod timers;
mod undo;

use crate::support::{GAME, GAME_RON, play, run};
use gridwright::internal::Session;

/// The `game.ron` of the game `t`, with the version line.
pub fn versioned_game() -> String {
    GAME.replace("Game(", "Game(gridwright: \"0.2\",")
}

/// Starts the game `t` with the version line.
fn begin(main: &str) -> Session {
    play(main, &[(GAME_RON, &versioned_game())]).unwrap()
}

/// Runs Lua in the match, and returns its values with spaces between them.
#[track_caller]
fn ask(session: &mut Session, lua: &str) -> String {
    session
        .evaluate(lua)
        .unwrap()
        .replace(['\t', ','], " ")
        .replace("  ", " ")
}

/// Plays some ticks, and returns what was printed, with spaces for tabs.
#[track_caller]
fn prints(session: &mut Session, ticks: u64) -> Vec<String> {
    let lines = run(session, ticks).unwrap();
    lines.iter().map(|line| line.replace('\t', " ")).collect()
}

/// Moves the match into a fresh VM.
#[track_caller]
fn reload(session: &mut Session) {
    let hash = session.hash().unwrap();
    session.reload(session.rules().clone()).unwrap();
    assert_eq!(session.hash().unwrap(), hash);
}
