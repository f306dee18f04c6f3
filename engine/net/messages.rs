//! What a guest and the host say in the lobby, once they share a key.

use super::cipher::{Sealable, SecretKey};
use super::transfer::Part;
use super::wire::Refusal;
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;

/// From a guest. The first request takes a seat, if there is one to be had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Asks for a part of a document.
    Part { document: Document, index: u16 },
    /// Says how far the guest has come, and asks for the roster.
    Roster(Readiness),
    /// Gives the seat up, with the reason.
    Leave(String),
}

impl Sealable for Request {
    const LABEL: &'static [u8] = b"request";
}

/// From the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Part(Document, Part),
    Roster(Roster),
    Refusal(Refusal),
}

impl Sealable for Reply {
    const LABEL: &'static [u8] = b"reply";
}

/// Something of the host's that may be too large for one datagram.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Document {
    /// The game, the mods and the hashes of their files, for a guest who has a seat.
    Offer,
    /// The seed and the profile, for a guest who is in the match that is starting.
    Kickoff,
}

/// How far a guest with a seat has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Readiness {
    /// It is comparing its files with the offer.
    Checking,
    /// It has the same files, and waits for the match.
    Joined,
    /// It has the kickoff too.
    Ready,
}

/// How far the host has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LobbyPhase {
    /// Guests can come and go.
    Gathering,
    /// Nobody else can come, and the guests are fetching the kickoff.
    Starting,
    /// The match has begun, and its packets are sealed with this key.
    Playing(SecretKey),
}

/// The lobby, as one guest is told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// That guest's seat.
    pub seat: usize,
    /// The address of the guest in each seat, as the host sees it. The host's own seat has none.
    pub guests: Vec<Option<SocketAddr>>,
    pub phase: LobbyPhase,
}
