//! However a command without a window ends, it writes its files and has a true exit status.
#![cfg(target_os = "linux")]

use crate::support::{BINARY, MAIN, Output, Running, Sandbox, assert_says};
use std::fs::File;
use std::process::{Command, Stdio};

const TICKER: &str = "on('tick', function() print('tick ' .. world.tick() .. '.') end)";
const KEEP: &str = "--save s.gwsave --record r.gwreplay";
const FAILING_TEST: (&str, &str) = (
    "tests/t/a_test.lua",
    "it('fails', function() assert.equal(1, 2) end)",
);

fn full_disk() -> File {
    File::create("/dev/full").unwrap()
}

fn closed_pipe() -> std::io::PipeWriter {
    let (_reader, writer) = std::io::pipe().unwrap();
    writer
}

/// Asserts that the save and the replay end on the same match, and returns its tick.
#[track_caller]
fn kept_tick(sandbox: &Sandbox) -> u64 {
    let saved = sandbox.json("run t --load s.gwsave --ticks 0");
    let replayed = sandbox.json("replay r.gwreplay --headless");
    assert_eq!(saved, replayed);
    saved["tick"].as_u64().unwrap()
}

/// Runs a command that would never end by itself, with its standard output closed.
fn status_with_closed_output(sandbox: &Sandbox, words: &str) -> i32 {
    let mut command = sandbox.command(words);
    command.stdout(closed_pipe()).stderr(Stdio::piped());
    let (status, messages) = Running::with_own_outputs(&mut command).finish();
    assert!(!messages.contains("pipe"), "{messages}");
    status
}

#[test]
fn a_signal_ends_a_run_with_its_files_written_and_the_status_of_that_signal() {
    for (signal, expected) in [("INT", 0), ("HUP", 129), ("TERM", 143)] {
        let sandbox = Sandbox::new(TICKER, &[]);
        let mut game = Running::new(&mut sandbox.command(&format!("run t --watch {KEEP}")));
        game.wait_for("tick 3.");
        game.signal(signal);
        let (status, log) = game.finish();
        assert_eq!(status, expected, "{signal}: {log}");
        assert!(kept_tick(&sandbox) >= 3);
    }
}

#[test]
fn under_nohup_a_hangup_does_not_end_a_run() {
    let sandbox = Sandbox::new(TICKER, &[]);
    let mut command = Command::new("nohup");
    command.args([BINARY, "run", "t", "--watch", "--ticks", "120"]);
    command.env("GRIDWRIGHT_DATA", sandbox.data());
    let mut game = Running::new(command.current_dir(&sandbox.root));
    game.wait_for("tick 1.");
    game.signal("HUP");
    let (status, log) = game.finish();
    assert_eq!(status, 0, "{log}");
    assert_says(log, &["tick 120, hash"]);
}

#[test]
fn a_closed_pipe_ends_a_run_quietly_with_its_files_written() {
    let sandbox = Sandbox::new(TICKER, &[]);
    let endless = format!("run t --ticks 1000000000000 {KEEP}");
    assert_eq!(status_with_closed_output(&sandbox, &endless), 0);
    assert!(kept_tick(&sandbox) >= 1);
}

#[test]
fn a_closed_pipe_ends_a_run_of_endless_seeds() {
    let sandbox = Sandbox::new(TICKER, &[]);
    let endless = "run t --ticks 1 --seeds 1..1000000000000";
    assert_eq!(status_with_closed_output(&sandbox, endless), 0);
}

#[test]
fn with_a_full_disk_for_output_a_run_plays_to_its_end_and_says_what_it_lost() {
    let sandbox = Sandbox::new(TICKER, &[]);
    let mut command = sandbox.command(&format!("run t --ticks 100 {KEEP}"));
    let Output { status, err, .. } = Output::of(command.stdout(full_disk()));
    assert_eq!(status, 1, "{err}");
    assert_eq!(
        err.matches("cannot write to the standard output").count(),
        1
    );
    assert_eq!(kept_tick(&sandbox), 100);
}

#[test]
fn with_a_full_disk_for_messages_a_reload_works_and_the_files_are_written() {
    let sandbox = Sandbox::new(TICKER, &[]);
    let mut command = sandbox.command(&format!("run t --watch {KEEP}"));
    let mut game = Running::with_own_outputs(command.stdout(Stdio::piped()).stderr(full_disk()));
    game.wait_for("tick 1.");
    sandbox.write(MAIN, "on('tick', function() world.finish('win') end)");
    let (status, log) = game.finish();
    assert_eq!(status, 1, "{log}");
    assert_says(log, &["outcome win"]);
    assert!(kept_tick(&sandbox) >= 2);
}

#[test]
fn a_replay_that_cannot_be_written_is_status_1_and_the_save_is_still_written() {
    let sandbox = Sandbox::new(TICKER, &[("taken", "a file, not a folder")]);
    let complaint = sandbox.fails("run t --ticks 5 --record taken/r.gwreplay --save s.gwsave");
    assert_says(complaint, &["taken/r.gwreplay"]);
    assert_eq!(sandbox.json("run t --load s.gwsave --ticks 0")["tick"], 5);
}

#[test]
fn a_failing_suite_fails_wherever_its_output_goes() {
    let sandbox = Sandbox::new("", &[FAILING_TEST]);
    for words in ["test t", "check t --seeds 1..1 --ticks 30"] {
        let mut full = sandbox.command(words);
        full.stdout(full_disk()).stderr(full_disk());
        assert_eq!(Output::of(&mut full).status, 1, "{words}");

        let mut closed = sandbox.command(words);
        closed.stdout(closed_pipe()).stderr(closed_pipe());
        assert_eq!(Output::of(&mut closed).status, 1, "{words}");
    }
    assert_eq!(status_with_closed_output(&sandbox, "test t --watch"), 1);
}

#[test]
fn a_replay_that_fails_after_its_output_has_closed_still_fails() {
    let main = "on('tick', function() print('fine') assert(world.tick() < 50) end)";
    let sandbox = Sandbox::new(main, &[]);
    sandbox.fails("run t --ticks 100 --record r.gwreplay");
    let status = status_with_closed_output(&sandbox, "replay r.gwreplay --headless");
    assert_eq!(status, 1);
}
