//! The host's side of the lobby.

use super::{
    Lobby, MOST_PEOPLE, Occupant, PATIENCE, Peer, Terms,
    link::Link,
    offer::{MOST_PARTS, Offer},
    packet::{self, Greeting, OPEN, PART_BYTES, Roster, tame},
};
use crate::{
    Fault,
    script::{Profile, Rules},
};
use std::{
    hash::{BuildHasher, RandomState},
    net::{SocketAddr, UdpSocket},
    sync::Arc,
    time::Instant,
};

#[derive(Clone)]
struct Visitor {
    address: SocketAddr,
    call: u64,
    last_heard: Instant,
}

/// Answers greetings. It stays at work during the match, for guests who have not heard that it has begun.
#[derive(Clone)]
pub struct Door {
    offer: Arc<[u8]>,
    secret: RandomState,
    /// By seat, from the second.
    guests: Vec<Option<Visitor>>,
    /// Those who have left, so that a late packet does not bring them back.
    gone: Vec<u64>,
    has_begun: bool,
    news: Vec<String>,
}

impl Door {
    fn roster(&self, seat: usize) -> Roster {
        let guests = self
            .guests
            .iter()
            .map(|guest| guest.as_ref().map(|guest| guest.address))
            .collect();
        Roster {
            token: self.secret.hash_one("token") | 1,
            seat: seat as u8,
            guests,
            has_begun: self.has_begun,
        }
    }

    fn tell(&mut self, line: String) {
        self.news
            .extend((!self.has_begun && self.news.len() < 100).then_some(line));
    }

    pub fn answer(&mut self, from: SocketAddr, greeting: Greeting) -> Option<Greeting> {
        let pass_for = |call: u64| self.secret.hash_one((from, call));
        let place_of = |call| {
            self.guests.iter().position(|guest| {
                guest
                    .as_ref()
                    .is_some_and(|guest| guest.call == call && guest.address == from)
            })
        };
        match greeting {
            Greeting::Ask {
                call,
                part,
                padding,
            } if padding.len() >= PART_BYTES => {
                let (parts, bytes) = (
                    self.offer.len().div_ceil(PART_BYTES) as u16,
                    self.offer.chunks(PART_BYTES).nth(part.into())?,
                );
                Some(Greeting::Offer {
                    call,
                    pass: pass_for(call),
                    part,
                    parts,
                    bytes: bytes.into(),
                })
            }
            Greeting::Join { call, pass }
                if pass == pass_for(call) && !self.gone.contains(&call) =>
            {
                let free = self
                    .guests
                    .iter()
                    .position(Option::is_none)
                    .filter(|_| !self.has_begun);
                let Some(place) = place_of(call).or(free) else {
                    let reason = if self.has_begun {
                        "the match has begun"
                    } else {
                        "every seat is taken"
                    };
                    return Some(Greeting::Refusal {
                        call,
                        reason: reason.into(),
                    });
                };
                if self.guests[place]
                    .replace(Visitor {
                        address: from,
                        call,
                        last_heard: Instant::now(),
                    })
                    .is_none()
                {
                    self.tell(format!("player {} has joined from {from}", place + 2));
                }
                Some(Greeting::Roster {
                    call,
                    roster: self.roster(place + 1),
                })
            }
            Greeting::Leave { call, pass, reason }
                if pass == pass_for(call) && !self.has_begun && !self.gone.contains(&call) =>
            {
                let line = match place_of(call) {
                    Some(place) => self.guests[place]
                        .take()
                        .map(|_| format!("player {} has left", place + 2))?,
                    None => format!("{from} cannot join: {}", tame(&reason)),
                };
                self.gone.insert(0, call);
                self.gone.truncate(64);
                self.tell(line);
                None
            }
            _ => None,
        }
    }
}

pub struct HostLobby {
    socket: Arc<UdpSocket>,
    offer: Offer,
    door: Door,
    /// It starts once there are this many, the host included.
    people: Option<usize>,
}

impl HostLobby {
    /// Starts listening. Fails if the address cannot be had, or the game has too few seats.
    pub fn open(
        address: SocketAddr,
        rules: Arc<Rules>,
        seed: u64,
        profile: Profile,
        people: Option<usize>,
    ) -> Result<Self, Fault> {
        let (seats, game) = (
            rules.content.game.players.min(MOST_PEOPLE),
            rules.sources.game(),
        );
        if seats < people.unwrap_or(2).max(2) {
            return Err(Fault::new(format!(
                "{game} seats {seats}, which is too few; its game.ron says so in players"
            )));
        }
        let offer = Offer {
            rules,
            seed,
            profile,
        };
        let bytes = offer.encode();
        if bytes.len() > MOST_PARTS * PART_BYTES {
            return Err(Fault::new(
                "the profile and the list of files are past the limit of 2 MB for a network match",
            ));
        }
        let socket = UdpSocket::bind(address)
            .and_then(|socket| socket.set_nonblocking(true).map(|()| socket));
        let socket =
            socket.map_err(|cause| Fault::new(format!("cannot listen on {address}: {cause}")))?;
        let (guests, news) = (
            vec![None; people.unwrap_or(seats).max(2) - 1],
            vec![format!(
                "hosting on {}",
                socket.local_addr().unwrap_or(address)
            )],
        );
        let door = Door {
            offer: bytes.into(),
            secret: RandomState::new(),
            guests,
            gone: Vec::new(),
            has_begun: false,
            news,
        };
        Ok(Self {
            socket: socket.into(),
            offer,
            door,
            people,
        })
    }
}

impl Lobby for HostLobby {
    fn poll(&mut self, terms: Terms) -> Result<Option<Peer>, Fault> {
        for (from, bytes) in packet::receive(&self.socket) {
            let answer =
                packet::open(OPEN, &bytes).and_then(|greeting| self.door.answer(from, greeting));
            answer.inspect(|answer| packet::send(&self.socket, from, OPEN, answer));
        }
        for place in 0..self.door.guests.len() {
            if self.door.guests[place]
                .take_if(|guest| guest.last_heard.elapsed() > PATIENCE)
                .is_some()
            {
                self.door
                    .tell(format!("player {} has gone silent", place + 2));
            }
        }
        if self
            .people
            .is_none_or(|people| self.door.guests.iter().flatten().count() + 1 < people)
        {
            return Ok(None);
        }
        self.door.has_begun = true;
        let link = Link::new(
            self.socket.clone(),
            &self.door.roster(0),
            None,
            Some(self.door.clone()),
        );
        Peer::new(&self.offer, link, terms).map(Some)
    }

    fn seats(&self) -> Vec<Occupant> {
        let guest = |seat: usize| {
            self.door
                .guests
                .get(seat - 1)?
                .as_ref()
                .map(|guest| Occupant::Other(guest.address.to_string()))
        };
        [Occupant::You(self.socket.local_addr().ok())]
            .into_iter()
            .chain(
                (1..self.offer.rules.content.game.players)
                    .map(|seat| guest(seat).unwrap_or(Occupant::Bot)),
            )
            .collect()
    }

    fn rules(&self) -> Option<&Arc<Rules>> {
        Some(&self.offer.rules)
    }

    fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.door.news)
    }

    fn ask_to_start(&mut self) {
        self.people = Some(1);
    }

    fn leave(&mut self) {
        for guest in self.door.guests.iter().flatten() {
            packet::send(
                &self.socket,
                guest.address,
                OPEN,
                &Greeting::Refusal {
                    call: guest.call,
                    reason: "the host has left".into(),
                },
            );
        }
    }
}
