//! The host's seats: who is let in, and what each guest is told.

use super::cipher::SecretKey;
use super::constants::{HOST_SEAT, SILENCE_LIMIT};
use super::gate::{CallerId, Gate};
use super::messages::{Document, LobbyPhase, Readiness, Reply, Request, Roster};
use super::transfer::Part;
use super::wire::{Datagram, Refusal, sanitize};
use std::collections::HashSet;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

#[derive(Clone)]
struct SeatedGuest {
    id: CallerId,
    readiness: Readiness,
    last_heard: Instant,
}

/// Answers guests. It stays at work during the match, for those who have not heard that it has
/// begun.
#[derive(Clone)]
pub struct Reception {
    pub gate: Gate,
    offer: Arc<[u8]>,
    kickoff: Arc<[u8]>,
    /// By seat. The host's own is always empty.
    guests: Vec<Option<SeatedGuest>>,
    turned_away: HashSet<IpAddr>,
    phase: LobbyPhase,
}

impl Reception {
    /// Makes a lobby with so many seats for people, the host's included, and its two documents.
    pub fn new(gate: Gate, seats: usize, offer: Vec<u8>, kickoff: Vec<u8>) -> Self {
        Self {
            gate,
            offer: offer.into(),
            kickoff: kickoff.into(),
            guests: vec![None; seats],
            turned_away: HashSet::new(),
            phase: LobbyPhase::Gathering,
        }
    }

    /// Returns whether guests can still come.
    pub fn is_gathering(&self) -> bool {
        self.phase == LobbyPhase::Gathering
    }

    /// Returns the lobby as whoever is in a seat is told of it.
    pub fn roster(&self, seat: usize) -> Roster {
        let address = |guest: &Option<SeatedGuest>| Some(guest.as_ref()?.id.address);
        Roster {
            seat,
            guests: self.guests.iter().map(address).collect(),
            phase: self.phase,
        }
    }

    /// Counts the guests who have come at least so far.
    pub fn count_guests(&self, readiness: Readiness) -> usize {
        let guests = self.guests.iter().flatten();
        guests.filter(|guest| guest.readiness >= readiness).count()
    }

    /// Answers a datagram.
    pub fn receive(&mut self, from: SocketAddr, datagram: Datagram) {
        let closed = self.reason_to_keep_out(from);
        let Some((id, request)) = self.gate.receive(from, datagram, closed) else {
            return;
        };
        let Some(seat) = self.seat_of(id).or_else(|| self.let_in(id)) else {
            return;
        };
        let Some(guest) = &mut self.guests[seat] else {
            return;
        };
        guest.last_heard = Instant::now();
        match request {
            Request::Part { document, index } => self.send_part(id, document, index),
            Request::Roster(readiness) => {
                let has_joined =
                    guest.readiness < Readiness::Joined && readiness >= Readiness::Joined;
                guest.readiness = guest.readiness.max(readiness);
                if has_joined {
                    let line = format!("player {} has joined from {from}", seat + 1);
                    self.gate.announce(line);
                }
                self.gate.reply(id, &Reply::Roster(self.roster(seat)));
            }
            Request::Leave(reason) => {
                let line = match guest.readiness {
                    Readiness::Checking => format!("{from} cannot join: {}", sanitize(&reason)),
                    _ => format!("player {} has left", seat + 1),
                };
                self.gate.announce(line);
                self.dismiss(seat, Refusal::GuestLeft);
            }
        }
    }

    fn seat_of(&self, id: CallerId) -> Option<usize> {
        let is_there = |guest: &Option<SeatedGuest>| guest.as_ref().is_some_and(|it| it.id == id);
        self.guests.iter().position(is_there)
    }

    fn reason_to_keep_out(&self, address: SocketAddr) -> Option<Refusal> {
        if self.turned_away.contains(&address.ip()) {
            Some(Refusal::TurnedAway)
        } else if self.is_gathering() {
            None
        } else {
            Some(Refusal::MatchBegun)
        }
    }

    /// Gives a caller a seat, or tells it why not.
    fn let_in(&mut self, id: CallerId) -> Option<usize> {
        if let Some(reason) = self.reason_to_keep_out(id.address) {
            self.gate.refuse_and_announce(id, reason);
            return None;
        }
        let mut seats = HOST_SEAT + 1..self.guests.len();
        let Some(seat) = seats.find(|&seat| self.guests[seat].is_none()) else {
            self.gate.refuse_and_announce(id, Refusal::SeatsTaken);
            return None;
        };
        self.guests[seat] = Some(SeatedGuest {
            id,
            readiness: Readiness::Checking,
            last_heard: Instant::now(),
        });
        self.gate.announce(format!("{} is let in", id.address));
        Some(seat)
    }

    fn send_part(&self, to: CallerId, document: Document, index: u16) {
        let bytes = match document {
            Document::Offer => &self.offer,
            Document::Kickoff if self.is_gathering() => return,
            Document::Kickoff => &self.kickoff,
        };
        if let Some(part) = Part::of(bytes, index) {
            self.gate.reply(to, &Reply::Part(document, part));
        }
    }

    /// Empties a seat, and tells its guest why.
    fn dismiss(&mut self, seat: usize, reason: Refusal) {
        if let Some(guest) = self.guests[seat].take() {
            self.gate.refuse(guest.id, reason);
        }
    }

    /// Empties the seats of guests who have gone silent. They may come back while seats are free.
    pub fn drop_silent_guests(&mut self) {
        for (seat, slot) in self.guests.iter_mut().enumerate() {
            let is_silent = |guest: &SeatedGuest| guest.last_heard.elapsed() > SILENCE_LIMIT;
            if slot.as_ref().is_some_and(is_silent) {
                *slot = None;
                let line = format!("player {} has gone silent", seat + 1);
                self.gate.announce(line);
            }
        }
    }

    /// Sends the guest in a seat away, and keeps its IP address out. Returns whether there was one.
    pub fn turn_away(&mut self, seat: usize) -> bool {
        let Some(Some(guest)) = self.guests.get(seat) else {
            return false;
        };
        let address = guest.id.address;
        self.turned_away.insert(address.ip());
        self.dismiss(seat, Refusal::TurnedAway);
        let line = format!("player {} from {address} is turned away", seat + 1);
        self.gate.announce(line);
        true
    }

    /// Closes the lobby to all but those who have joined, who can now fetch the kickoff.
    pub fn start(&mut self) {
        for seat in 0..self.guests.len() {
            let is_checking = |guest: &SeatedGuest| guest.readiness == Readiness::Checking;
            if self.guests[seat].as_ref().is_some_and(is_checking) {
                self.dismiss(seat, Refusal::MatchBegun);
            }
        }
        self.phase = LobbyPhase::Starting;
    }

    /// From now on the roster says that the match has begun, and gives its key.
    pub fn begin_match(&mut self, key: SecretKey) {
        self.phase = LobbyPhase::Playing(key);
    }

    /// Tells every guest that the host has left.
    pub fn close(&mut self) {
        for seat in 0..self.guests.len() {
            self.dismiss(seat, Refusal::HostLeft);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::handshake::HostConnection;
    use crate::net::wire::Socket;
    use std::time::Duration;

    const ATTEMPTS: usize = 10_000;

    /// A guest that asks for whatever it likes, in any order.
    struct EagerGuest {
        connection: HostConnection,
        host_socket: Socket,
        reception: Reception,
    }

    impl EagerGuest {
        fn new() -> Self {
            let bind = || Socket::bind(SocketAddr::from(([127, 0, 0, 1], 0))).unwrap();
            let host_socket = bind();
            let gate = Gate::new(host_socket.clone());
            Self {
                connection: HostConnection::new(bind(), host_socket.address, 1, ""),
                reception: Reception::new(gate, 2, b"offer".into(), b"kickoff".into()),
                host_socket,
            }
        }

        /// Repeats some requests until the last of them is answered, and returns all the replies.
        fn ask(&mut self, requests: &[Request], is_last: fn(&Reply) -> bool) -> Vec<Reply> {
            let mut replies = Vec::new();
            for _ in 0..ATTEMPTS {
                for request in requests {
                    self.connection.send(request);
                }
                std::thread::sleep(Duration::from_millis(1));
                for arrival in self.host_socket.receive() {
                    let datagram = arrival.datagram.unwrap();
                    self.reception.receive(arrival.from, datagram);
                }
                replies.extend(self.connection.receive());
                if replies.iter().any(is_last) {
                    return replies;
                }
            }
            panic!("there was no answer");
        }

        fn gets_the_kickoff(&mut self) -> bool {
            let kickoff = Request::Part {
                document: Document::Kickoff,
                index: 0,
            };
            let requests = [kickoff, Request::Roster(Readiness::Ready)];
            let replies = self.ask(&requests, |reply| matches!(reply, Reply::Roster(_)));
            let is_kickoff = |reply: &Reply| matches!(reply, Reply::Part(Document::Kickoff, _));
            replies.iter().any(is_kickoff)
        }
    }

    #[test]
    fn a_guest_who_asks_for_the_kickoff_early_gets_it_only_once_the_match_is_starting() {
        let mut guest = EagerGuest::new();
        assert!(!guest.gets_the_kickoff());
        guest.reception.start();
        assert!(guest.gets_the_kickoff());
    }
}
