//! Asking a history who changed a value, when something happened, and why a script failed.

mod conditions;
mod failures;
mod searching;
mod who;

use crate::support::{play, run};
use gridwright::Fault;
use gridwright::internal::{FieldPath, Finding, Question, Reach, Search, Session};

const MOD_RON: (&str, &str) = ("mods/m/mod.ron", r#"Mod(version: "1.0.0")"#);
const MOD_MAIN: &str = "mods/m/scripts/main.lua";

/// Returns a match of the game `t` after some ticks.
fn played(main: &str, files: &[(&str, &str)], ticks: u64) -> Session {
    let mut session = play(main, files).unwrap();
    run(&mut session, ticks).unwrap();
    session
}

fn search(session: &Session, question: Question, reach: Reach) -> Result<Vec<Finding>, Fault> {
    let mut found = Vec::new();
    Search::new(session, question, reach).run(&mut |it| found.push(it), &mut |_| true)?;
    Ok(found)
}

fn field(session: &Session, path: &str) -> Question {
    Question::Field(FieldPath::parse(path, session).unwrap())
}

/// Returns each finding as its tick, its value or summary, and the numbers of its lines.
fn briefly(found: &[Finding]) -> Vec<String> {
    let brief = |finding: &Finding| {
        let what = finding.value.as_ref().unwrap_or(&finding.summary);
        let lines = finding.lines.iter().map(|line| format!(" @{}", line.line));
        format!("{} {what}{}", finding.tick, lines.collect::<String>())
    };
    found.iter().map(brief).collect()
}

fn changes(session: &Session, path: &str) -> Vec<Finding> {
    search(session, field(session, path), Reach::All).unwrap()
}
