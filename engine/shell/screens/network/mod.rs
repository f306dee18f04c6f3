//! The screens of network play: choosing an address, the lobby, and the match.

mod lobby;
mod netplay;

pub use lobby::{LAUNCHER_ENTRIES, LobbyScreen};
