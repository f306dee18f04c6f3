//! Cutting the input behind an error down to what matters, and writing that as a test.

mod passes;
mod text;
mod writer;

pub use writer::TestWriter;
