//! A small game to try things on, in memory or in a folder with the binary.

mod assertions;
mod game;
mod process;
mod sandbox;

pub use assertions::*;
pub use game::*;
pub use process::*;
pub use sandbox::*;
