//! The runner of script tests.

mod busted;
mod isolation;
mod snapshots;
mod sokoban;
mod solver;
mod support;
