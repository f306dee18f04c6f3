//! Rewinding, replays, and play turned into tests.

mod differences;
mod large_boards;
mod memory;
mod progress;
mod questions;
mod recorded_tests;
mod repairs;
mod replays;
mod rewinding;

use gridwright::Fault;
use gridwright::internal::{Effect, Session};

/// A script that adds `step` to `state.sum` in every tick from the seventh.
fn counter(step: u32) -> String {
    format!(
        "on('start', function() state.sum = 0 end)
        on('tick', function() if world.tick() >= 7 then state.sum = state.sum + {step} end end)"
    )
}

/// Takes a session's effects, and returns the warnings among them.
fn warnings(session: &mut Session) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for effect in session.take_effects() {
        if let Effect::Warning(warning) = effect {
            warnings.push(warning);
        }
    }
    warnings
}
