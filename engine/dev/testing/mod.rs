//! Running a file of script tests.

mod board;
mod context;
mod harness;
mod journal;
mod runner;
mod sim;

pub(super) use harness::Harness;
pub use runner::{TestResult, Verdict};
