//! From RON, JSON and CSV text to nodes.
//!
//! The text is read straight into nodes, since a syntax tree would take many times their memory.

mod advice;
mod json;
mod lexer;
mod lines;
mod literals;
mod reader;
mod rows;
#[cfg(test)]
mod tests;
mod tokens;

pub use json::parse_json;
#[cfg(feature = "workbench")]
pub use lexer::{RonLexer, RonTokenKind};
pub use lines::Locator;
pub use reader::{parse, parse_for};
pub use rows::parse_csv;
