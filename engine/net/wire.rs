//! What goes over the wire: a mark, and then a [`Datagram`] in postcard.

use super::cipher::Sealed;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;

const MARK: &[u8; 4] = b"GWN2";
/// With the headers of UDP and IPv6, this fits into an Ethernet frame.
const MOST_BYTES: usize = 1440;
/// A flood is read a little at a time, and the system drops the rest.
const MOST_READS_AT_ONCE: usize = 2000;
/// So many characters fit into a datagram, however many bytes each takes.
const MOST_TEXT_CHARACTERS: usize = 250;

/// A random number that a guest picks for one attempt to join.
pub type CallId = u64;

/// Before a match, a guest repeats each datagram until it is answered, and the host only answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Datagram {
    /// From a guest, to begin with.
    Hello(Hello),
    /// Asks the guest to say hello again with this cookie, which shows that its address is real.
    /// It is smaller than a hello, so forging somebody's address gains nothing.
    Cookie { call: CallId, cookie: u64 },
    /// The host's share of the key exchange.
    KeyShare { call: CallId, share: Vec<u8> },
    /// To a guest who has not shown that it has the key.
    Refusal { call: CallId, reason: Refusal },
    /// A request or a reply, under the key of the host and one guest.
    Lobby { call: CallId, sealed: Sealed },
    /// A packet of a match, under the key of all its players.
    Match(Sealed),
}

/// A guest's first word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub call: CallId,
    /// From the host, once that has sent one.
    pub cookie: Option<u64>,
    pub has_password: bool,
    /// The guest's share of the key exchange.
    pub share: Vec<u8>,
}

/// Why a guest is not let in, or has to go. It displays as the guest is told.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    PasswordMissing,
    PasswordUnexpected,
    PasswordWrong,
    TooManyGuesses,
    TooManyCallers,
    TurnedAway,
    SeatsTaken,
    MatchBegun,
    HostLeft,
    GuestLeft,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::PasswordMissing => "the lobby has a password, and none was given",
            Self::PasswordUnexpected => "a password was given, but the lobby has none",
            Self::PasswordWrong => "the password is wrong",
            Self::TooManyGuesses => "too many wrong passwords were tried; wait for a minute",
            Self::TooManyCallers => "too many are trying to join at once",
            Self::TurnedAway => "the host has turned this address away",
            Self::SeatsTaken => "every seat is taken",
            Self::MatchBegun => "the match has begun",
            Self::HostLeft => "the host has left",
            Self::GuestLeft => "the player has left",
        })
    }
}

impl Datagram {
    /// Returns the bytes to send.
    pub fn encode(&self) -> Vec<u8> {
        // Postcard fails only for a sequence whose length is unknown, and there is none here.
        postcard::to_extend(self, MARK.to_vec()).unwrap_or_default()
    }

    /// Returns `None` unless the bytes are exactly one datagram.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        if bytes.len() > MOST_BYTES {
            return None;
        }
        let (datagram, rest) = postcard::take_from_bytes(bytes.strip_prefix(MARK)?).ok()?;
        rest.is_empty().then_some(datagram)
    }
}

/// Something that a socket has received.
pub struct Arrival {
    pub from: SocketAddr,
    /// It is `None` if the bytes were malformed or too many.
    pub datagram: Option<Datagram>,
}

/// A UDP socket that never blocks. Its clones are the same socket.
#[derive(Clone)]
pub struct Socket {
    udp: Arc<UdpSocket>,
    /// Where it listens, with the port that the system chose.
    pub address: SocketAddr,
}

impl Socket {
    /// Fails if the address is in use, or is not this machine's.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let udp = UdpSocket::bind(address)?;
        udp.set_nonblocking(true)?;
        Ok(Self {
            address: udp.local_addr()?,
            udp: Arc::new(udp),
        })
    }

    /// A datagram that cannot be sent is as good as lost, which both sides allow for.
    pub fn send(&self, to: SocketAddr, datagram: &Datagram) {
        self.udp.send_to(&datagram.encode(), to).ok();
    }

    /// Returns what has arrived since the last call.
    pub fn receive(&self) -> Vec<Arrival> {
        // Any datagram fits. Windows would give an error, and no sender, for one that did not.
        let mut buffer = [0; u16::MAX as usize];
        let mut arrivals = Vec::new();
        for _ in 0..MOST_READS_AT_ONCE {
            match self.udp.recv_from(&mut buffer) {
                Ok((length, from)) => arrivals.push(Arrival {
                    from,
                    datagram: Datagram::decode(&buffer[..length]),
                }),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Some systems report here that an earlier datagram was not delivered.
                Err(_) => {}
            }
        }
        arrivals
    }
}

/// Makes a peer's words safe for a terminal, and short enough for a datagram.
pub fn sanitize(text: &str) -> String {
    let characters = text.chars().take(MOST_TEXT_CHARACTERS);
    characters
        .map(|it| if it.is_control() { ' ' } else { it })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        /// Small numbers are likely to be variants and lengths that exist.
        #[test]
        fn any_bytes_are_read_without_a_panic_and_into_no_more_than_their_size(
            body in prop::collection::vec(prop_oneof![0u8..8, any::<u8>()], 0..8),
        ) {
            let bytes = [MARK.as_slice(), &body].concat();
            if let Some(datagram) = Datagram::decode(&bytes) {
                prop_assert!(datagram.encode().len() <= bytes.len());
            }
        }
    }
}
