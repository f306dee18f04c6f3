//! From RON text to nodes.
//!
//! The text is read straight into nodes, since a syntax tree would take many times their memory.

mod advice;
mod lexer;
mod literals;
mod reader;
#[cfg(test)]
mod tests;
mod tokens;

pub use reader::parse;
