//! Rules, modules and the sandbox.

mod compile;
mod inline_pairs;
mod lints;
mod loops;
mod math;
pub mod modules;
pub mod overrides;
mod patch;
mod resolve;
mod rules;
pub mod sandbox;
mod scripts;
mod settings;
mod storable;
mod syntax_errors;
mod vendor;
mod vocabulary;
mod zero_bytes;

pub use super::convert::lexer;
pub use compile::{compile, compile_engine_chunk};
pub use scripts::load_scripts;
