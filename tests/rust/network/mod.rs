//! Network play. All traffic stays on loopback.

mod admission;
mod matches;
mod passwords;
mod players;
mod relay;
