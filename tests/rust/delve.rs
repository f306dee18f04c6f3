//! The example roguelike.

use crate::support::{Output, REPOSITORY, Sandbox, assert_says};
use std::{fs, path::Path, process::Command};

const PROJECT: &str = "examples/delve";

/// Prepares to run the binary on the example, with the sandbox's data folder.
pub fn command(sandbox: &Sandbox, words: &str) -> Command {
    let mut command = sandbox.command(words);
    command.current_dir(Path::new(REPOSITORY).join(PROJECT));
    command
}

#[track_caller]
fn output_of(words: &str) -> String {
    let sandbox = Sandbox::empty();
    let Output { status, out, err } = Output::of(&mut command(&sandbox, words));
    assert_eq!(status, 0, "{words}:\n{out}{err}");
    out
}

fn count_lines(path: &Path) -> usize {
    if path.is_file() {
        return fs::read_to_string(path).unwrap().lines().count();
    }
    let entries = fs::read_dir(path).unwrap();
    entries.map(|it| count_lines(&it.unwrap().path())).sum()
}

#[test]
fn its_suite_passes() {
    assert_says(output_of("test"), &[" passed, 0 failed, 0 pending"]);
}

#[test]
fn check_finds_nothing_wrong() {
    let report = output_of("check delve --seeds 1..2");
    assert_says(report, &["passed: 0 errors, 0 warnings"]);
}

#[test]
fn its_scripts_have_fewer_than_350_lines() {
    let lines = count_lines(&Path::new(REPOSITORY).join(PROJECT).join("scripts"));
    assert!((1..350).contains(&lines), "they have {lines}");
}
