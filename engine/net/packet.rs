//! What goes over the wire: a mark, a checksum, and postcard.
//!
//! In a match the checksum is keyed with the match's token, which only its players have been told.

use serde::{Deserialize, Serialize};
use std::{
    io::ErrorKind,
    net::{SocketAddr, UdpSocket},
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const MARK: &[u8; 4] = b"GWN1";
pub const LARGEST: usize = 1400;
/// Of an offer, in one packet.
pub const PART_BYTES: usize = 1000;
/// The key of the packets that come before a match.
pub const OPEN: u64 = 0;

/// Before a match. A guest repeats its packets until they are answered, and the host only answers.
/// `call` is the guest's random number, and `pass` the host's proof that the guest has its address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Greeting {
    /// Padded to the answer's size, so that a forged sender gains nothing.
    Ask {
        call: u64,
        part: u16,
        padding: Vec<u8>,
    },
    Offer {
        call: u64,
        pass: u64,
        part: u16,
        parts: u16,
        bytes: Vec<u8>,
    },
    Join {
        call: u64,
        pass: u64,
    },
    Roster {
        call: u64,
        roster: Roster,
    },
    Refusal {
        call: u64,
        reason: String,
    },
    Leave {
        call: u64,
        pass: u64,
        reason: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub token: u64,
    pub seat: u8,
    /// By seat, from the second, as the host sees them.
    pub guests: Vec<Option<SocketAddr>>,
    pub has_begun: bool,
}

/// In a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    pub from: u8,
    pub to: u8,
    /// Counts up, so that a repeat is known.
    pub number: u64,
    pub is_forwarded: bool,
    /// The sender gets the receiver's letters without the host's help.
    pub hears_directly: bool,
    /// A bit for each seat whose player the sender counts as present. It only ever loses bits.
    pub members: u8,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    Ggrs(Vec<u8>),
    Status(Status),
    Goodbye,
    Desync(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// The tick that the sender had confirmed when its members last changed.
    pub proposal: u64,
    pub confirmed: u64,
    /// The last confirmed tick that was hashed, with the hash.
    pub hash: Option<(u64, u64)>,
}

pub fn seal(key: u64, value: &impl Serialize) -> Vec<u8> {
    let body = postcard::to_stdvec(value).unwrap_or_default();
    [
        MARK,
        &xxh3_64_with_seed(&body, key).to_le_bytes()[..],
        &body,
    ]
    .concat()
}

pub fn open<'a, T: Deserialize<'a>>(key: u64, packet: &'a [u8]) -> Option<T> {
    let (sum, body) = packet
        .strip_prefix(MARK)
        .filter(|_| packet.len() <= LARGEST)?
        .split_first_chunk()?;
    (u64::from_le_bytes(*sum) == xxh3_64_with_seed(body, key))
        .then(|| postcard::from_bytes(body).ok())?
}

/// What has arrived. A flood is read a little at a time, and the system drops the rest.
pub fn receive(socket: &UdpSocket) -> Vec<(SocketAddr, Vec<u8>)> {
    let (mut buffer, mut packets) = ([0; LARGEST + 1], Vec::new());
    for _ in 0..2000 {
        match socket.recv_from(&mut buffer) {
            Ok((length, from)) => packets.push((from, buffer[..length].to_vec())),
            Err(error) if error.kind() == ErrorKind::WouldBlock => break,
            Err(_) => {}
        }
    }
    packets
}

/// A packet that cannot be sent is as good as lost, which both sides allow for.
pub fn send(socket: &UdpSocket, to: SocketAddr, key: u64, value: &impl Serialize) {
    socket.send_to(&seal(key, value), to).ok();
}

/// A peer's words, made safe for a terminal and short enough for a packet.
pub fn tame(text: &str) -> String {
    text.chars()
        .take(250)
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect()
}
