//! A match to and from plain data.

mod builder;
mod listing;
pub mod naming;
mod objects;
mod rebuilding;
mod roster;
pub mod snapshot;
pub mod spelling;
mod stashes;
mod writer;

pub use listing::Listing;
pub use spelling::quote;
