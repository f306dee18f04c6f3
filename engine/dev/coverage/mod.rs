//! Which lines of the rules have run, for `test --coverage` and `check`.

mod lcov;
mod report;

pub use lcov::write_lcov;
pub use report::{CoverageReport, ScriptCoverage};
