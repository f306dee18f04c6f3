//! Small projects with one file of tests.

use crate::support::{GAME, GAME_RON, Sandbox, assert_says};

pub const TEST_FILE: &str = "tests/t/bomb_test.lua";

/// Makes the game `t` as it was written for release 0.1.
pub fn old_project(main: &str, tests: &str) -> Sandbox {
    Sandbox::new(main, &[(TEST_FILE, tests)])
}

/// Makes the game `t` with the version line.
pub fn new_project(main: &str, tests: &str) -> Sandbox {
    let sandbox = old_project(main, tests);
    sandbox.write(GAME_RON, GAME.replace("Game(", "Game(gridwright: \"0.2\","));
    sandbox
}

/// Makes one test of some statements.
pub fn one_test(body: &str) -> String {
    format!("it('case', function()\n{body}\nend)")
}

/// Asserts that a project has so many tests, and that all of them pass.
#[track_caller]
pub fn assert_passes(sandbox: &Sandbox, count: usize) {
    let tally = format!("{count} passed, 0 failed, 0 pending");
    assert_says(sandbox.ok("test"), &[&tally]);
}
