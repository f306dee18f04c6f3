//! Carrying packets between a match's players: directly where that works, else through the host.

use super::cipher::Cipher;
use super::constants::{HOST_SEAT, MOST_PEOPLE};
use super::messages::Roster;
use super::packet::{Packet, PacketBody, SeatSet};
use super::reception::Reception;
use super::wire::{Arrival, Datagram, Socket};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// How long a direct packet vouches for its route.
const ROUTE_LIFETIME: Duration = Duration::from_secs(1);

/// How many datagrams a player has thrown away during the match.
#[derive(Clone, Copy, Default)]
pub struct PacketCounts {
    /// Those that were malformed, too large, or not sealed with the match's key.
    pub dropped: u64,
    /// Those that had come before. Two guests send some by both routes, so this need not be 0.
    pub repeated: u64,
}

/// The numbers of the packets that have come lately.
#[derive(Default)]
struct ReplayWindow {
    newest: u64,
    /// Bit `n` is set if the number `newest - n` has come.
    seen: u128,
}

impl ReplayWindow {
    /// Notes a number, and returns whether it is new. One that is too old to tell is not.
    fn insert(&mut self, number: u64) -> bool {
        if number > self.newest {
            self.seen = shift_left(self.seen, number - self.newest);
            self.newest = number;
        }
        let bit = shift_left(1, self.newest - number);
        let is_new = bit & !self.seen != 0;
        self.seen |= bit;
        is_new
    }
}

/// Bits that are shifted out are lost, however far that is.
fn shift_left(bits: u128, distance: u64) -> u128 {
    bits.unbounded_shl(u32::try_from(distance).unwrap_or(u32::MAX))
}

/// The way to one other player.
#[derive(Default)]
struct Route {
    address: Option<SocketAddr>,
    packets_sent: u64,
    received: ReplayWindow,
    /// When a packet of theirs last came without the host's help.
    heard_directly: Option<Instant>,
    /// When they last said that they hear us directly.
    reached_directly: Option<Instant>,
}

fn is_recent(moment: Option<Instant>) -> bool {
    moment.is_some_and(|moment| moment.elapsed() < ROUTE_LIFETIME)
}

/// One player's connections to all the others.
pub struct Link {
    /// This player's seat.
    pub seat: usize,
    /// The seats whose players are present, this one's included.
    pub members: SeatSet,
    pub counts: PacketCounts,
    socket: Socket,
    cipher: Cipher,
    routes: [Route; MOST_PEOPLE],
    /// The host's, which goes on answering the lobby's datagrams.
    reception: Option<Reception>,
}

impl Link {
    fn new(socket: Socket, cipher: Cipher, roster: &Roster) -> Self {
        let address_of = |seat: usize| roster.guests.get(seat).copied().flatten();
        Self {
            seat: roster.seat,
            members: SeatSet::from_fn(|seat| seat == HOST_SEAT || address_of(seat).is_some()),
            counts: PacketCounts::default(),
            socket,
            cipher,
            routes: std::array::from_fn(|seat| Route {
                address: address_of(seat),
                ..Route::default()
            }),
            reception: None,
        }
    }

    /// Links the host to the guests in its lobby.
    pub fn for_host(socket: Socket, cipher: Cipher, reception: Reception) -> Self {
        let mut link = Self::new(socket, cipher, &reception.roster(HOST_SEAT));
        link.reception = Some(reception);
        link
    }

    /// Links a guest to the host, and to the other guests in a roster.
    pub fn for_guest(socket: Socket, cipher: Cipher, roster: &Roster, host: SocketAddr) -> Self {
        let mut link = Self::new(socket, cipher, roster);
        if !host.ip().is_loopback() {
            // A guest on the host's own machine is not at that address for us.
            for route in &mut link.routes {
                route.address = route.address.filter(|address| !address.ip().is_loopback());
            }
        }
        link.routes[HOST_SEAT].address = Some(host);
        link
    }

    /// Yields the seats of the other players who are present.
    pub fn others(&self) -> impl Iterator<Item = usize> + use<> {
        self.members.without(self.seat).iter()
    }

    /// Sends something to the player in a seat.
    pub fn send(&mut self, to: usize, body: PacketBody) {
        let can_detour =
            self.members.contains(HOST_SEAT) && self.seat != HOST_SEAT && to != HOST_SEAT;
        let route = &mut self.routes[to];
        let needs_detour = can_detour && !is_recent(route.reached_directly);
        route.packets_sent += 1;
        let packet = Packet {
            from: self.seat,
            to,
            number: route.packets_sent,
            is_forwarded: false,
            hears_directly: is_recent(route.heard_directly),
            members: self.members,
            body,
        };
        // Statuses keep trying the direct way, which also opens it through most home routers.
        if !needs_detour || !matches!(packet.body, PacketBody::Ggrs(_)) {
            self.transmit(to, &packet);
        }
        if needs_detour {
            self.transmit(HOST_SEAT, &packet);
        }
    }

    /// Sends something to every other player.
    pub fn send_to_all(&mut self, body: &PacketBody) {
        for seat in self.others() {
            self.send(seat, body.clone());
        }
    }

    fn transmit(&self, seat: usize, packet: &Packet) {
        if let Some(route) = self.routes.get(seat)
            && let Some(address) = route.address
            && let Some(sealed) = self.cipher.seal(packet)
        {
            self.socket.send(address, &Datagram::Match(sealed));
        }
    }

    /// Returns the packets for this player from those who are present, each once.
    pub fn receive(&mut self) -> Vec<Packet> {
        let mut packets = Vec::new();
        for arrival in self.socket.receive() {
            let Some(mut packet) = self.unseal(arrival) else {
                continue;
            };
            if packet.from == self.seat || !self.members.contains(packet.from) {
                continue;
            }
            if packet.to == self.seat {
                if self.note_arrival(&packet) {
                    packets.push(packet);
                }
            } else if self.seat == HOST_SEAT && !packet.is_forwarded {
                packet.is_forwarded = true;
                self.transmit(packet.to, &packet);
            }
        }
        packets
    }

    /// Returns the packet in a datagram, and deals with any other sort.
    fn unseal(&mut self, arrival: Arrival) -> Option<Packet> {
        let packet = match arrival.datagram {
            Some(Datagram::Match(sealed)) => self.cipher.open(&sealed),
            Some(of_lobby) => {
                self.reception.as_mut()?.receive(arrival.from, of_lobby);
                return None;
            }
            None => None,
        };
        if packet.is_none() {
            self.counts.dropped += 1;
        }
        packet
    }

    /// Learns what a packet shows about its route, and returns whether the packet is new.
    fn note_arrival(&mut self, packet: &Packet) -> bool {
        let route = &mut self.routes[packet.from];
        if !packet.is_forwarded {
            route.heard_directly = Some(Instant::now());
        }
        if !route.received.insert(packet.number) {
            self.counts.repeated += 1;
            return false;
        }
        route.reached_directly = packet.hears_directly.then(Instant::now);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_is_new_once_in_any_order_unless_it_is_too_old() {
        let mut window = ReplayWindow::default();
        let mut accepted = Vec::new();
        for number in [1, 3, 2, 2, 3, 1, 500, 400, 400, 3, u64::MAX, 500] {
            if window.insert(number) {
                accepted.push(number);
            }
        }
        assert_eq!(accepted, [1, 3, 2, 500, 400, u64::MAX]);
    }
}
