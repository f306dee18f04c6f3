//! Arguments, entities and content, between Lua and Rust.

mod args;
pub mod boards;
pub mod entities;
pub mod fields;
pub mod held_timers;
pub mod key_cache;
pub mod lexer;
mod options;
pub mod order;
pub mod payloads;
pub mod sorting;
pub mod values;

pub use args::{Argument, Read};
pub use options::Options;
