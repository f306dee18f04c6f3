//! The host's side of the lobby.

use super::cipher::{Cipher, random_bytes};
use super::constants::{HOST_SEAT, MOST_PEOPLE};
use super::gate::Gate;
use super::link::Link;
use super::lobby::{Lobby, Occupant};
use super::messages::Readiness;
use super::offer::{Kickoff, encode_offer};
use super::peer::{Peer, Terms};
use super::reception::Reception;
use super::transfer::MOST_DOCUMENT_BYTES;
use super::wire::Socket;
use crate::Fault;
use crate::script::{Profile, Rules};
use std::net::SocketAddr;
use std::sync::Arc;

const FEWEST_PEOPLE: usize = 2;

/// A lobby that guests can join. It answers nobody until it is polled.
pub struct HostLobby {
    socket: Socket,
    rules: Arc<Rules>,
    kickoff: Kickoff,
    reception: Reception,
    /// The match starts once so many have joined, the host included.
    people_to_start: Option<usize>,
}

impl HostLobby {
    /// Starts listening. The match starts by itself once `people` are in, the host included.
    ///
    /// Fails if the address cannot be had, the game has too few seats, or the profile is too large.
    pub fn open(
        address: SocketAddr,
        rules: Arc<Rules>,
        seed: u64,
        profile: Profile,
        people: Option<usize>,
    ) -> Result<Self, Fault> {
        let most_people = rules.content.game.players.min(MOST_PEOPLE);
        let seats = people.unwrap_or(most_people).max(FEWEST_PEOPLE);
        if seats > most_people {
            let game = rules.sources.game();
            return Err(Fault::new(format!(
                "{game} seats {most_people}, which is too few; its game.ron says so in players"
            )));
        }
        let kickoff = Kickoff { seed, profile };
        let offer_bytes = within_limit("the list of files", encode_offer(&rules.sources)?)?;
        let kickoff_bytes = within_limit("the profile", kickoff.encode()?)?;
        let socket = Socket::bind(address)
            .map_err(|cause| Fault::new(format!("cannot listen on {address}: {cause}")))?;
        let mut gate = Gate::new(socket.clone());
        gate.announce(format!("hosting on {}", socket.address));
        Ok(Self {
            socket,
            rules,
            kickoff,
            reception: Reception::new(gate, seats, offer_bytes, kickoff_bytes),
            people_to_start: people,
        })
    }

    /// Lets in only guests who give this password. An empty one leaves the lobby open.
    pub fn with_password(mut self, password: &str) -> Self {
        self.reception.gate.password = password.into();
        self
    }

    fn begin_match(&mut self, terms: Terms) -> Result<Peer, Fault> {
        let key = random_bytes()?;
        self.reception.begin_match(key);
        let cipher = Cipher::new(key);
        let link = Link::for_host(self.socket.clone(), cipher, self.reception.clone());
        Peer::new(&self.rules, &self.kickoff, link, terms)
    }
}

fn within_limit(what: &str, document: Vec<u8>) -> Result<Vec<u8>, Fault> {
    if document.len() > MOST_DOCUMENT_BYTES {
        let megabytes = MOST_DOCUMENT_BYTES / 1_000_000;
        return Err(Fault::new(format!(
            "{what} is past the limit of {megabytes} MB for a network match"
        )));
    }
    Ok(document)
}

impl Lobby for HostLobby {
    fn poll(&mut self, terms: Terms) -> Result<Option<Peer>, Fault> {
        let reception = &mut self.reception;
        for arrival in self.socket.receive() {
            if let Some(datagram) = arrival.datagram {
                reception.receive(arrival.from, datagram);
            }
        }
        reception.drop_silent_guests();
        if reception.is_gathering() {
            let people = 1 + reception.count_guests(Readiness::Joined);
            if self.people_to_start.is_none_or(|needed| people < needed) {
                return Ok(None);
            }
            reception.start();
        }
        if reception.count_guests(Readiness::Ready) < reception.count_guests(Readiness::Joined) {
            return Ok(None);
        }
        self.begin_match(terms).map(Some)
    }

    fn seats(&self) -> Vec<Occupant> {
        let guests = self.reception.roster(HOST_SEAT).guests;
        let occupant = |seat: usize| match guests.get(seat) {
            _ if seat == HOST_SEAT => Occupant::You(Some(self.socket.address)),
            Some(Some(address)) => Occupant::Other(address.to_string()),
            _ => Occupant::Bot,
        };
        (0..self.rules.content.game.players).map(occupant).collect()
    }

    fn rules(&self) -> Option<&Arc<Rules>> {
        Some(&self.rules)
    }

    fn take_news(&mut self) -> Vec<String> {
        self.reception.gate.take_news()
    }

    fn ask_to_start(&mut self) {
        self.people_to_start = Some(1);
    }

    fn turn_away(&mut self, seat: usize) -> bool {
        self.reception.turn_away(seat)
    }

    fn leave(&mut self) {
        self.reception.close();
    }
}
