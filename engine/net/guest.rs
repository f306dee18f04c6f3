//! A guest's side of the lobby.

use super::{
    Lobby, MOST_PEOPLE, Occupant, PORT, Peer, Terms,
    link::Link,
    offer::{MOST_PARTS, Offer},
    packet::{self, Greeting, OPEN, PART_BYTES, Roster, tame},
};
use crate::{Fault, packs::Project, script::Rules};
use std::{
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket},
    sync::Arc,
    time::{Duration, Instant},
};

const REPEAT: Duration = Duration::from_millis(100);
const WAIT: Duration = Duration::from_secs(10);

pub struct GuestLobby {
    socket: Arc<UdpSocket>,
    host: SocketAddr,
    project: Project,
    own_mods: Vec<String>,
    call: u64,
    pass: u64,
    parts: BTreeMap<u16, Vec<u8>>,
    part_count: u16,
    offer: Option<Offer>,
    roster: Option<Roster>,
    next_send: Instant,
    last_heard: Instant,
}

impl GuestLobby {
    /// A name or an address, with or without a port.
    pub fn resolve(address: &str) -> Result<SocketAddr, Fault> {
        let found = address
            .to_socket_addrs()
            .or_else(|_| (address, PORT).to_socket_addrs());
        let first = found
            .ok()
            .and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
        first.ok_or_else(|| {
            Fault::new(format!(
                "{address:?} is not an address; write one like 192.168.1.20:{PORT}"
            ))
        })
    }

    pub fn call(host: SocketAddr, project: Project, own_mods: Vec<String>) -> Result<Self, Fault> {
        let own: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind((own, 0))
            .and_then(|socket| socket.set_nonblocking(true).map(|()| socket));
        Ok(Self {
            socket: socket
                .map_err(|cause| Fault::new(format!("cannot use the network: {cause}")))?
                .into(),
            host,
            project,
            own_mods,
            call: RandomState::new().hash_one(0),
            pass: 0,
            parts: BTreeMap::new(),
            part_count: 1,
            offer: None,
            roster: None,
            next_send: Instant::now(),
            last_heard: Instant::now(),
        })
    }

    fn say_goodbye(&self, reason: &str) {
        let leave = Greeting::Leave {
            call: self.call,
            pass: self.pass,
            reason: tame(reason),
        };
        (0..3).for_each(|_| packet::send(&self.socket, self.host, OPEN, &leave));
    }

    fn hear(&mut self, greeting: Greeting) -> Result<(), Fault> {
        let is_sound = |roster: &Roster, offer: &Offer| {
            let has_seat = usize::from(roster.seat)
                .checked_sub(1)
                .and_then(|place| *roster.guests.get(place)?)
                .is_some();
            has_seat && roster.guests.len() < offer.rules.content.game.players.min(MOST_PEOPLE)
        };
        match greeting {
            Greeting::Offer {
                call,
                pass,
                part,
                parts,
                bytes,
            } if call == self.call && part < parts && usize::from(parts) <= MOST_PARTS => {
                (self.pass, self.part_count) = (pass, parts);
                self.parts.insert(part, bytes);
            }
            Greeting::Roster { call, roster }
                if call == self.call
                    && self
                        .offer
                        .as_ref()
                        .is_some_and(|offer| is_sound(&roster, offer)) =>
            {
                self.roster = self
                    .roster
                    .take()
                    .filter(|known| known.has_begun)
                    .or(Some(roster));
            }
            Greeting::Refusal { call, reason } if call == self.call => {
                return Err(Fault::new(format!(
                    "cannot join {}: {}",
                    self.host,
                    tame(&reason)
                )));
            }
            _ => return Ok(()),
        }
        self.last_heard = Instant::now();
        Ok(())
    }
}

impl Lobby for GuestLobby {
    fn poll(&mut self, terms: Terms) -> Result<Option<Peer>, Fault> {
        let greetings = packet::receive(&self.socket)
            .into_iter()
            .filter_map(|(_, bytes)| packet::open::<Greeting>(OPEN, &bytes));
        greetings
            .into_iter()
            .try_for_each(|greeting| self.hear(greeting))?;
        let missing: Vec<_> = (0..self.part_count)
            .filter(|part| !self.parts.contains_key(part))
            .take(32)
            .collect();
        if missing.is_empty() && self.offer.is_none() {
            let bytes: Vec<u8> = self.parts.values().flatten().copied().collect();
            self.offer = Some(
                Offer::accept(&bytes, &self.project, &self.own_mods)
                    .inspect_err(|fault| self.say_goodbye(fault.message()))?,
            );
        }
        if let Some((offer, roster)) = self
            .offer
            .as_ref()
            .zip(self.roster.as_ref())
            .filter(|(_, roster)| roster.has_begun)
        {
            return Peer::new(
                offer,
                Link::new(self.socket.clone(), roster, Some(self.host), None),
                terms,
            )
            .map(Some);
        } else if self.last_heard.elapsed() > WAIT {
            return Err(Fault::new(format!(
                "no host has answered at {} for {} s",
                self.host,
                WAIT.as_secs()
            )));
        } else if self.next_send <= Instant::now() {
            self.next_send = Instant::now() + REPEAT;
            let asks = missing.into_iter().map(|part| Greeting::Ask {
                call: self.call,
                part,
                padding: vec![0; PART_BYTES],
            });
            let join = self.offer.is_some().then_some(Greeting::Join {
                call: self.call,
                pass: self.pass,
            });
            asks.chain(join)
                .for_each(|greeting| packet::send(&self.socket, self.host, OPEN, &greeting));
        }
        Ok(None)
    }

    fn seats(&self) -> Vec<Occupant> {
        let Some((offer, roster)) = self.offer.as_ref().zip(self.roster.as_ref()) else {
            return Vec::new();
        };
        let sitter = |seat: usize| match seat {
            0 => Occupant::Other(format!("{} (the host)", self.host)),
            _ if seat == usize::from(roster.seat) => Occupant::You(None),
            _ => roster
                .guests
                .get(seat - 1)
                .copied()
                .flatten()
                .map_or(Occupant::Bot, |address| {
                    Occupant::Other(address.to_string())
                }),
        };
        (0..offer.rules.content.game.players).map(sitter).collect()
    }

    fn rules(&self) -> Option<&Arc<Rules>> {
        self.offer.as_ref().map(|offer| &offer.rules)
    }

    fn leave(&mut self) {
        self.say_goodbye("the player has left");
    }
}
