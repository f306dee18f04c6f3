//! Playing a game that is written for this release.

use crate::support::{GAME, GAME_RON, play, run};
use gridwright::internal::Session;
use std::sync::LazyLock;

static NEW_GAME: LazyLock<String> =
    LazyLock::new(|| GAME.replace("Game(", "Game(gridwright: \"0.2\","));

/// Returns the files, and a `game.ron` that has the version line.
pub fn with_version_line<'a>(files: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    [&[(GAME_RON, NEW_GAME.as_str())], files].concat()
}

/// Returns what some code prints at the start of a match.
#[track_caller]
pub fn printed(code: &str, files: &[(&str, &str)]) -> Vec<String> {
    let main = format!("on('start', function() {code} end)");
    run(&mut play(&main, &with_version_line(files)).unwrap(), 0).unwrap()
}

/// Asserts that a reload and a frame after every tick change nothing, and nor does a rewind.
/// Returns the match that was disturbed so.
#[track_caller]
pub fn assert_survives(main: &str, files: &[(&str, &str)], ticks: u64) -> Session {
    let mut straight = play(main, files).unwrap();
    let mut reloaded = play(main, files).unwrap();
    for _ in 0..ticks {
        assert_eq!(run(&mut reloaded, 1), run(&mut straight, 1));
        assert_eq!(reloaded.hash().unwrap(), straight.hash().unwrap());
        reloaded.draw(0.5).unwrap();
        reloaded.reload(straight.rules().clone()).unwrap();
    }
    straight.seek(ticks / 2).unwrap();
    straight.seek(ticks).unwrap();
    assert_eq!(reloaded.hash().unwrap(), straight.hash().unwrap());
    reloaded
}
