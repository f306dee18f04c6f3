//! The numbers that the lobby and the match share.

use std::time::Duration;

/// The UDP port that a host listens on unless it is given another.
pub const PORT: u16 = 47_800;
/// The most people in one match. Bots take the game's other seats.
pub const MOST_PEOPLE: usize = 4;
/// The longest input delay, in ticks.
pub const MOST_DELAY: usize = 8;
/// The host's seat. Seats count from 0, and players are named from 1.
pub const HOST_SEAT: usize = 0;
/// A player who has been silent for this long has gone.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(3);
