//! Running a file of script tests.

mod board;
mod context;
mod harness;
mod journal;
mod moment;
mod runner;
mod sim;
mod solver;

pub(super) use board::expected_board;
pub(super) use harness::Harness;
pub use runner::{TestResult, Verdict};
pub use solver::{SolverProgress, report_progress_to};
