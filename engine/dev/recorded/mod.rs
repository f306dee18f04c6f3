//! Turning a stretch of play into a script test.

mod assertions;
mod characters;
mod input;
mod stretch;
mod writer;

pub use writer::write_test;
