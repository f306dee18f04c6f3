//! What went wrong in a match, with the input that led there.

use super::steps::TestStep;
use crate::Fault;
use crate::runtime::Driver;

/// The way in which a match went wrong, which tells how a test can show it.
#[derive(Clone)]
pub enum Symptom {
    /// A script failed.
    ScriptError,
    /// An invariant is broken. Its file is given by its index.
    Breach { file: usize, name: String },
    /// Drawing changed the match.
    DrawingChanges,
    /// The match went differently with reloads at these positions, and rewinds to them.
    Difference { disturbances: Vec<u64> },
}

/// Why a match cannot be played on.
pub struct Breakdown {
    pub fault: Fault,
    pub symptom: Symptom,
}

impl From<Fault> for Breakdown {
    fn from(fault: Fault) -> Self {
        let symptom = Symptom::ScriptError;
        Self { fault, symptom }
    }
}

/// An error of play, and how to come to it again.
#[derive(Clone)]
pub struct Finding {
    /// The error, or each likely cause of a difference. There is at least one.
    pub faults: Vec<Fault>,
    pub symptom: Symptom,
    pub seed: u64,
    /// Who holds the seats.
    pub driver: Driver,
    /// The whole match's input.
    pub steps: Vec<TestStep>,
    /// The ticks that had been played. One that failed does not count.
    pub position: u64,
}
