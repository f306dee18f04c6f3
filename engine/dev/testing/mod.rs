//! Running a file of script tests.

mod board;
mod context;
mod harness;
mod invariants;
mod journal;
mod moment;
mod pictures;
mod runner;
mod sim;
mod solver;

pub(super) use board::expected_board;
pub(super) use harness::Harness;
pub(super) use invariants::Invariant;
pub use pictures::{PictureStore, SuitePictures};
pub use runner::{TestResult, Verdict};
pub(super) use sim::DOES_NOT_REPEAT;
pub use solver::{SolverProgress, report_progress_to};
