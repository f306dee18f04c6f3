//! The time before a match, as either side shows it.

use super::peer::{Peer, Terms};
use crate::Fault;
use crate::script::Rules;
use std::net::SocketAddr;
use std::sync::Arc;

/// Who is in a seat.
#[derive(Clone, Debug, PartialEq)]
pub enum Occupant {
    /// With the address that you listen on, if you host.
    You(Option<SocketAddr>),
    /// Another person, described by address.
    Other(String),
    /// Nobody yet, so a bot would play.
    Bot,
}

/// A host's or a guest's side of a lobby.
pub trait Lobby {
    /// Sends and receives, and returns the match once that has begun. Call it often.
    ///
    /// Fails if a guest is refused or unanswered, has other files, or the match cannot start.
    fn poll(&mut self, terms: Terms) -> Result<Option<Peer>, Fault>;

    /// Returns who is in each of the game's seats. For a guest it is empty until it has joined.
    fn seats(&self) -> Vec<Occupant>;

    /// Returns the rules that will be played. A guest has none until it has joined.
    fn rules(&self) -> Option<&Arc<Rules>>;

    /// Returns lines about who has come, gone or been refused since the last call.
    fn take_news(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// Starts the match with those who have joined. Only a host can.
    fn ask_to_start(&mut self) {}

    /// Sends away the guest at an index of [`Lobby::seats`], and returns whether there was one.
    /// The guest is told, and nobody else is let in from its IP address. Only a host can.
    fn turn_away(&mut self, _seat: usize) -> bool {
        false
    }

    /// Tells the other side that this one has left.
    fn leave(&mut self);
}
