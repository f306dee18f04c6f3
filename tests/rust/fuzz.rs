//! Mangled files and random calls may be refused, but must not panic, crash or break the match.
//!
//! `FUZZ_CASES=100000 cargo test fuzz` makes a long run.

mod calls;
mod files;

use crate::support::*;
use gridwright::Fault;
use gridwright::internal::{Driver, Files, Project, Rules, Selection, Session};

/// The game `keep` and its mod `extra`, which between them use every sort of file.
fn fixture_files() -> Files {
    let project = Project::new(format!("{REPOSITORY}/tests/fixtures/stored"));
    let mut files = Files::new();
    for pack in project.load(&fixture_selection()).unwrap().packs.iter() {
        for (file, bytes) in &pack.files {
            files.insert(pack.path(file), bytes.clone());
        }
    }
    files
}

fn fixture_selection() -> Selection {
    Selection::new("keep").with_mod("extra")
}

/// The engine turns its own panics into faults, which a fuzzer must not take for refusals.
fn is_accepted<T>(result: Result<T, Fault>) -> bool {
    let Err(fault) = result else { return true };
    let text = fault.to_string();
    assert!(!text.contains("the engine has failed"), "{text}");
    false
}

/// Plays and draws a little, and asserts that the match then comes through a reload unchanged.
fn exercise(mut session: Session) -> Result<(), Fault> {
    for _ in 0..5 {
        session.step(Driver::Random)?;
    }
    session.draw(0.5)?;
    let hash = session.hash()?;
    session.reload(session.rules().clone()).unwrap();
    assert_eq!(session.hash().unwrap(), hash);
    Ok(())
}

fn play_files(files: Files) -> Result<(), Fault> {
    let rules = Rules::new(Project::from_files(files).load(&fixture_selection())?)?;
    exercise(start(rules, 1, Driver::Random)?)
}

/// Plays the fixture with some files added or replaced, and returns whether that was accepted.
fn try_with(fixture: &Files, changes: &[(&str, &[u8])]) -> bool {
    let mut files = fixture.clone();
    for &(path, bytes) in changes {
        files.insert(path.into(), bytes.into());
    }
    is_accepted(play_files(files))
}
