//! What the workbench's console does with a line of Lua.
//!
//! A line that changes the match is recorded, and must replay with no console. So a variable is
//! kept as Lua code that gives its value again, and that code goes before each line that uses it.

mod completion;
mod declarations;
mod help;
mod interpreter;
mod recipes;
#[cfg(test)]
mod tests;

pub use completion::Completion;
pub use help::ApiHelp;
pub use interpreter::{Interpreter, LineResult};
pub use recipes::path_code;
