//! Network play: one more source of input, with rollback. `docs/network.md` has the outline.

mod cipher;
mod constants;
mod gate;
mod guest;
mod handshake;
mod host;
mod link;
mod lobby;
mod messages;
mod offer;
mod packet;
mod peer;
mod reception;
mod rollback;
mod throttle;
mod transfer;
mod vetting;
mod wire;

pub use constants::{MOST_DELAY, MOST_PEOPLE, PORT};
pub use guest::GuestLobby;
pub use host::HostLobby;
pub use lobby::{Lobby, Occupant};
pub use peer::{Peer, Terms};
