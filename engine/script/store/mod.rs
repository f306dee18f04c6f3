//! A match to and from plain data.

mod builder;
mod listing;
mod roster;
pub mod snapshot;
mod spelling;
mod writer;

pub use listing::Listing;
pub use spelling::quote;
