//! Carrying letters between the players of a match: directly where that works, else through the host.

use super::{
    host::Door,
    packet::{self, Body, Letter, OPEN, Roster},
};
use std::{
    net::{SocketAddr, UdpSocket},
    sync::Arc,
    time::{Duration, Instant},
};

/// How long a direct letter vouches for its route.
const FRESH: Duration = Duration::from_secs(1);

/// The numbers of the letters that have come lately.
#[derive(Default)]
struct Seen {
    newest: u64,
    /// A bit for each of those before it.
    earlier: u128,
}

impl Seen {
    /// One that is too old to tell counts as a repeat.
    fn is_news(&mut self, number: u64) -> bool {
        if number > self.newest {
            self.earlier = self
                .earlier
                .checked_shl((number - self.newest).min(128) as u32)
                .unwrap_or(0);
            self.newest = number;
        }
        let bit = 1u128
            .checked_shl((self.newest - number).min(128) as u32)
            .unwrap_or(0);
        let is_news = bit & !self.earlier != 0;
        self.earlier |= bit;
        is_news
    }
}

#[derive(Default)]
struct Route {
    address: Option<SocketAddr>,
    sent: u64,
    seen: Seen,
    heard_directly: Option<Instant>,
    /// When it last said that it hears us directly.
    reached_directly: Option<Instant>,
}

pub struct Link {
    socket: Arc<UdpSocket>,
    token: u64,
    pub seat: usize,
    /// A bit for each seat whose player is present.
    pub members: u8,
    routes: Vec<Route>,
    door: Option<Door>,
}

fn is_fresh(when: Option<Instant>) -> bool {
    when.is_some_and(|when| when.elapsed() < FRESH)
}

impl Link {
    /// A guest gives the host's address, and the host its door.
    pub fn new(
        socket: Arc<UdpSocket>,
        roster: &Roster,
        host: Option<SocketAddr>,
        door: Option<Door>,
    ) -> Self {
        let members = (1..)
            .zip(&roster.guests)
            .filter(|(_, guest)| guest.is_some())
            .fold(1, |members, (seat, _)| members | 1 << seat);
        // Somebody on the host's own machine is not at that address for us.
        let is_meaningful = |address: &SocketAddr| {
            !address.ip().is_loopback() || host.is_none_or(|host| host.ip().is_loopback())
        };
        let addresses = [host].into_iter().chain(
            roster
                .guests
                .iter()
                .map(|guest| guest.filter(is_meaningful)),
        );
        let routes = addresses
            .map(|address| Route {
                address,
                ..Route::default()
            })
            .collect();
        Self {
            socket,
            token: roster.token,
            seat: roster.seat.into(),
            members,
            routes,
            door,
        }
    }

    pub fn has(&self, seat: usize) -> bool {
        seat < self.routes.len() && self.members >> seat & 1 == 1
    }

    pub fn others(&self) -> Vec<usize> {
        (0..self.routes.len())
            .filter(|&seat| seat != self.seat && self.has(seat))
            .collect()
    }

    fn post(&self, seat: usize, letter: &Letter) {
        self.routes
            .get(seat)
            .and_then(|route| route.address)
            .inspect(|&address| packet::send(&self.socket, address, self.token, letter));
    }

    pub fn send(&mut self, to: usize, body: Body) {
        let (has_detour, route) = (
            self.has(0) && self.seat != 0 && to != 0,
            &mut self.routes[to],
        );
        route.sent += 1;
        let (number, hears_directly, is_direct) = (
            route.sent,
            is_fresh(route.heard_directly),
            !has_detour || is_fresh(route.reached_directly),
        );
        let letter = Letter {
            from: self.seat as u8,
            to: to as u8,
            number,
            is_forwarded: false,
            hears_directly,
            members: self.members,
            body,
        };
        // Statuses keep trying the direct way, which also opens it through most home routers.
        if is_direct || !matches!(letter.body, Body::Ggrs(_)) {
            self.post(to, &letter);
        }
        if !is_direct {
            self.post(0, &letter);
        }
    }

    pub fn send_to_all(&mut self, body: &Body) {
        self.others()
            .into_iter()
            .for_each(|seat| self.send(seat, body.clone()));
    }

    /// The letters for us from those who are present, each once.
    pub fn receive(&mut self) -> Vec<Letter> {
        let mut letters = Vec::new();
        for (address, bytes) in packet::receive(&self.socket) {
            let Some(letter) = packet::open::<Letter>(self.token, &bytes) else {
                let answer = self
                    .door
                    .as_mut()
                    .zip(packet::open(OPEN, &bytes))
                    .and_then(|(door, greeting)| door.answer(address, greeting));
                answer.inspect(|answer| packet::send(&self.socket, address, OPEN, answer));
                continue;
            };
            let (from, to) = (usize::from(letter.from), usize::from(letter.to));
            if from == self.seat || !self.has(from) {
                continue;
            } else if to != self.seat {
                if self.seat == 0 && !letter.is_forwarded {
                    self.post(
                        to,
                        &Letter {
                            is_forwarded: true,
                            ..letter
                        },
                    );
                }
                continue;
            }
            let route = &mut self.routes[from];
            route.heard_directly = if letter.is_forwarded {
                route.heard_directly
            } else {
                Some(Instant::now())
            };
            if route.seen.is_news(letter.number) {
                route.reached_directly = letter.hears_directly.then(Instant::now);
                letters.push(letter);
            }
        }
        letters
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_is_news_once_in_any_order() {
        let mut seen = Seen::default();
        let news = [1, 3, 2, 2, 3, 1, 500, 400, 400, 3, u64::MAX, 500]
            .map(|number| u8::from(seen.is_news(number)));
        assert_eq!(news, [1, 1, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0]);
    }
}
