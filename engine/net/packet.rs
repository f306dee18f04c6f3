//! What the players say to each other during a match.

use super::cipher::Sealable;
use super::constants::MOST_PEOPLE;
use serde::{Deserialize, Serialize};

/// One message from one player to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packet {
    /// The sender's seat.
    pub from: usize,
    /// The receiver's seat.
    pub to: usize,
    /// Counts up for each pair of players, so that a repeat is known.
    pub number: u64,
    /// Whether the host has passed it on.
    pub is_forwarded: bool,
    /// Whether the sender gets the receiver's packets without the host's help.
    pub hears_directly: bool,
    /// The seats whose players the sender counts as present. It only ever loses seats.
    pub members: SeatSet,
    pub body: PacketBody,
}

impl Sealable for Packet {
    const LABEL: &'static [u8] = b"packet";
}

/// What a packet says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PacketBody {
    /// A message of ggrs, in postcard.
    Ggrs(Vec<u8>),
    Status(PeerStatus),
    /// The sender has left.
    Goodbye,
    /// The sender has left, because the matches differ at this tick.
    Desync(u64),
}

/// How far a player has come. It is sent many times a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeerStatus {
    /// The tick that the sender had confirmed when its members last changed.
    pub proposal: u64,
    /// The last tick that rests on no guess.
    pub confirmed: u64,
    /// The last confirmed tick that was hashed.
    pub hash: Option<TickHash>,
}

/// The hash of a match after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TickHash {
    pub tick: u64,
    pub hash: u64,
}

/// Some of the seats that people can have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatSet([bool; MOST_PEOPLE]);

impl SeatSet {
    /// Returns the seats for which a test holds.
    pub fn from_fn(test: impl FnMut(usize) -> bool) -> Self {
        Self(std::array::from_fn(test))
    }

    /// Returns whether a seat is in the set. Any number may be asked about.
    pub fn contains(self, seat: usize) -> bool {
        self.0.get(seat) == Some(&true)
    }

    /// Returns the set without a seat.
    pub fn without(self, seat: usize) -> Self {
        Self::from_fn(|other| other != seat && self.contains(other))
    }

    /// Yields the seats in ascending order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..MOST_PEOPLE).filter(move |&seat| self.contains(seat))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::cipher::Cipher;
    use crate::net::wire::Datagram;
    use proptest::prelude::*;

    fn open(cipher: &Cipher, bytes: &[u8]) -> Option<Packet> {
        match Datagram::decode(bytes)? {
            Datagram::Match(sealed) => cipher.open(&sealed),
            _ => None,
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn a_packet_opens_only_whole_and_with_its_key(
            payload: Vec<u8>,
            place: prop::sample::Index,
            flip in 1u8..,
        ) {
            let packet = Packet {
                from: 1,
                to: 0,
                number: 9,
                is_forwarded: false,
                hears_directly: true,
                members: SeatSet::from_fn(|seat| seat < 2),
                body: PacketBody::Ggrs(payload),
            };
            let cipher = Cipher::new([1; 32]);
            let mut bytes = Datagram::Match(cipher.seal(&packet).unwrap()).encode();
            prop_assert_eq!(open(&cipher, &bytes), Some(packet));
            prop_assert_eq!(open(&Cipher::new([2; 32]), &bytes), None);
            prop_assert_eq!(open(&cipher, &bytes[..place.index(bytes.len())]), None);
            *place.get_mut(&mut bytes) ^= flip;
            prop_assert_eq!(open(&cipher, &bytes), None);
        }
    }
}
