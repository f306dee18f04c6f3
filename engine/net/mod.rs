//! Network play: one more source of input, with rollback. `docs/network.md` has the outline.

mod guest;
mod host;
mod link;
mod offer;
mod packet;
mod peer;
mod rollback;
mod vetting;

pub use guest::GuestLobby;
pub use host::HostLobby;
pub use peer::{Peer, Terms};

use crate::{Fault, script::Rules};
use std::{sync::Arc, time::Duration};

pub const PORT: u16 = 47_800;
/// People in one match. Bots take the game's other seats.
pub const MOST_PEOPLE: usize = 4;
pub const MOST_DELAY: usize = 8;

/// A peer that has been silent for this long has gone.
const PATIENCE: Duration = Duration::from_secs(3);

/// Who is in a seat, as a lobby shows it.
#[derive(Clone, PartialEq)]
pub enum Occupant {
    /// With the address that you listen on, if you host.
    You(Option<std::net::SocketAddr>),
    Other(String),
    Bot,
}

/// The time before a match, for either side.
pub trait Lobby {
    /// Call it often. It returns the match once that has begun.
    fn poll(&mut self, terms: Terms) -> Result<Option<Peer>, Fault>;

    /// Empty until a guest has been let in.
    fn seats(&self) -> Vec<Occupant>;

    fn rules(&self) -> Option<&Arc<Rules>>;

    fn take_news(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// Only a host can.
    fn ask_to_start(&mut self) {}

    fn leave(&mut self);
}
