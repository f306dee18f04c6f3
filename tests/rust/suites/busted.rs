//! Our assertions, spies and hooks give the verdicts that busted does.

use super::support::*;
use crate::support::*;

const SPEC: &str = include_str!("busted_spec.lua");

/// Returns each test's name in the report of `gridwright test`, after `ok`, `FAILED` or `pending`.
fn our_verdicts() -> Vec<String> {
    let report = Output::of(&mut new_project("", SPEC).command("test --verbose")).out;
    let lines = report
        .lines()
        .filter_map(|line| line.split_once(" (tests/"));
    lines.map(|(verdict, _)| verdict.to_owned()).collect()
}

#[test]
fn each_test_of_the_spec_has_the_verdict_that_its_name_gives() {
    let verdicts = our_verdicts();
    assert!(verdicts.len() > 140, "{verdicts:?}");
    for line in verdicts {
        let (verdict, name) = line.split_once(": ").unwrap();
        let word = match verdict {
            "ok" => "passes:",
            "FAILED" => "fails:",
            _ => "is pending:",
        };
        assert!(name.contains(word), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn busted_gives_the_same_verdicts_on_the_same_spec() {
    if !has_tools(&["busted"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    sandbox.write("busted_spec.lua", SPEC);
    let mut busted = std::process::Command::new("busted");
    busted.args(["--output", "TAP", "busted_spec.lua"]);
    let mut theirs = Vec::new();
    for line in Output::of(busted.current_dir(&sandbox.root)).out.lines() {
        match line.split_once(" - ") {
            Some((_, name)) if name.starts_with("# SKIP") => theirs.push("pending".into()),
            Some((count, name)) if count.starts_with("ok ") => theirs.push(format!("ok: {name}")),
            Some((count, name)) if count.starts_with("not ok ") => {
                theirs.push(format!("FAILED: {name}"));
            }
            _ => {}
        }
    }
    let mut ours = our_verdicts();
    for line in &mut ours {
        // For one that is pending, busted may give its reason in place of its name.
        if line.starts_with("pending") {
            line.truncate("pending".len());
        }
    }
    assert_eq!(ours, theirs);
}

#[test]
fn what_passed_wrongly_in_the_first_release_fails_without_the_version_line_too() {
    for (body, cause) in [
        (
            "assert.has_error(function() error('other') end, 'bomb')",
            "actual: \"other\"",
        ),
        (
            "assert.error_matches(function()
                 error(select(2, pcall(function() error('other') end)))
             end, 'bomb')",
            "actual: \"other\"",
        ),
        ("assert.matches('a.c', 'abc', 1, true)", "contains \"a.c\""),
        ("assert.equal(state.missing)", "needs 2 arguments"),
        ("assert.same(rawget(state, 'missing'))", "needs 2 arguments"),
        ("assert.has_error(state.missing)", "must be a function"),
    ] {
        let report = old_project("", &one_test(body)).fails("test");
        assert_says(report, &["bomb_test.lua:2", cause]);
    }
}

#[test]
fn what_passed_rightly_in_the_first_release_is_refused_only_with_the_version_line() {
    for (body, cause) in [
        (
            "assert.has_error(function() error('a big boom') end, 'boom')",
            "error_matches looks for a part",
        ),
        (
            "assert.error_matches(function() error('boom') end, '_test%.lua:2: boom')",
            "actual: \"boom\"",
        ),
        ("assert.equal(nil, select(2, 1))", "needs 2 arguments"),
        ("assert.falsy(select(2, 1))", "needs an argument"),
        ("assert.is_not.near(1, nil, 1)", "must be a number"),
        ("assert.is_not.matches('a', nil)", "must be text"),
        ("assert.is_not(true)", "names no assertion"),
        ("before_each(print)", "not in a test"),
    ] {
        assert_passes(&old_project("", &one_test(body)), 1);
        assert_says(new_project("", &one_test(body)).fails("test"), &[cause]);
    }
}

#[test]
fn a_likely_mistake_without_the_version_line_is_warned_of_once() {
    let body = "for _ = 1, 3 do assert.is_not.matches('a', state.missing) end";
    let report = old_project("", &one_test(body)).ok("test");
    assert_eq!(
        report.matches("must be text, not nil").count(),
        1,
        "{report}"
    );
    assert_says(report, &["bomb_test.lua:2", "gridwright: \"0.2\""]);
}

#[test]
fn a_spy_that_could_never_be_called_or_matched_is_refused() {
    for (body, cause) in [
        ("spy.on({}, 'misspelt')", "\"misspelt\" must be a function"),
        ("spy.on(audio, 'play')", "sim.sounds"),
        ("mock(world)", "cannot be replaced"),
        (
            "assert.spy(spy.new()).was_not.called_with(match.is_number)",
            "put () after it",
        ),
        ("match.is_numbre()", "there is no match.is_numbre"),
    ] {
        let report = old_project("", &one_test(body)).fails("test");
        assert_says(report, &["bomb_test.lua:2", cause]);
    }
}
