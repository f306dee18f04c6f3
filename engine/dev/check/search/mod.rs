//! Random play that favours what is new.
//!
//! The search keeps each moment at which the match ran a new line, had a new event or held a new
//! value. Again and again it goes back to one of them, and plays a short burst of random input.

mod bursts;
mod dice;
mod explorer;
mod novelty;

pub use explorer::search;
