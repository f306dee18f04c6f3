//! The log, with a line to type Lua into.

mod console_panel;
mod prompt;
mod transcript;

pub use console_panel::Console;
