//! `sim.solve`: a breadth-first search of the game's own rules.

mod binding;
mod keys;
mod progress;
mod puzzle;
mod search;

pub use binding::solve;
pub use progress::{SolverProgress, report_progress_to};
