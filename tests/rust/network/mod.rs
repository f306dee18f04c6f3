//! Network play. All traffic stays on loopback.

mod admission;
mod matches;
mod passwords;
pub mod players;
mod relay;
