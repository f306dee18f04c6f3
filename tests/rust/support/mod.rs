//! A small game to try things on, in memory or in a folder with the binary.

mod assertions;
mod dice;
mod game;
mod lua;
mod process;
mod sandbox;

pub use assertions::*;
pub use dice::*;
pub use game::*;
pub use lua::*;
pub use process::*;
pub use sandbox::*;
