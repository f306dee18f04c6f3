//! The host's side of the handshake: finding out who has the password.
//!
//! The gate knows nothing of the game, so it has nothing to give away.

use super::cipher::{Cipher, KeyExchange, Sealed};
use super::messages::{Reply, Request};
use super::throttle::GuessThrottle;
use super::wire::{CallId, Datagram, Hello, Refusal, Socket};
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// A caller keeps its key through this much silence, which a slow machine needs to load the game.
const CALLER_MEMORY: Duration = Duration::from_secs(60);
const MOST_CALLERS: usize = 64;
const MOST_CALLERS_FROM_ONE_ADDRESS: usize = 16;
const MOST_NEWS: usize = 100;

/// One attempt to join, from one address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CallerId {
    pub address: SocketAddr,
    call: CallId,
}

#[derive(Clone)]
struct Caller {
    /// The key that it has if its password is right. One that was refused at once has none.
    cipher: Option<Cipher>,
    /// The host's share of the key exchange, kept in case it has to be sent again.
    share: Vec<u8>,
    has_proved_key: bool,
    /// Once it is set, it is the answer to everything, so a late datagram changes nothing.
    refusal: Option<Refusal>,
    last_heard: Instant,
}

/// Exchanges keys with callers, and passes on the requests of those who have the password.
#[derive(Clone)]
pub struct Gate {
    socket: Socket,
    /// It is empty for an open lobby.
    pub password: String,
    cookie_secret: RandomState,
    callers: HashMap<CallerId, Caller>,
    throttle: GuessThrottle,
    news: Vec<String>,
}

impl Gate {
    /// Makes a gate with no password, which answers through a socket.
    pub fn new(socket: Socket) -> Self {
        Self {
            socket,
            password: String::new(),
            cookie_secret: RandomState::new(),
            callers: HashMap::new(),
            throttle: GuessThrottle::default(),
            news: Vec::new(),
        }
    }

    /// Adds a line for the host to read, unless too many are unread.
    pub fn announce(&mut self, line: String) {
        if self.news.len() < MOST_NEWS {
            self.news.push(line);
        }
    }

    /// Returns the lines that have been announced since the last call.
    pub fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    /// Deals with a datagram, and returns the request in it if its sender has the password.
    /// With `closed`, a new caller is refused for that reason.
    pub fn receive(
        &mut self,
        address: SocketAddr,
        datagram: Datagram,
        closed: Option<Refusal>,
    ) -> Option<(CallerId, Request)> {
        match datagram {
            Datagram::Hello(hello) => {
                self.greet(address, &hello, closed);
                None
            }
            Datagram::Lobby { call, sealed } => {
                let id = CallerId { address, call };
                Some((id, self.open(id, &sealed)?))
            }
            _ => None,
        }
    }

    /// Answers a request.
    pub fn reply(&self, id: CallerId, reply: &Reply) {
        if let Some(caller) = self.callers.get(&id)
            && let Some(cipher) = &caller.cipher
            && let Some(sealed) = cipher.seal(reply)
        {
            let call = id.call;
            self.send(id, &Datagram::Lobby { call, sealed });
        }
    }

    /// Tells a caller why it cannot stay, now and whenever it is heard again.
    pub fn refuse(&mut self, id: CallerId, reason: Refusal) {
        let mut has_proved_key = false;
        if let Some(caller) = self.callers.get_mut(&id) {
            caller.refusal = Some(reason);
            has_proved_key = caller.has_proved_key;
        }
        if has_proved_key {
            self.reply(id, &Reply::Refusal(reason));
        } else {
            let call = id.call;
            self.send(id, &Datagram::Refusal { call, reason });
        }
    }

    /// Refuses a caller, and tells the host.
    pub fn refuse_and_announce(&mut self, id: CallerId, reason: Refusal) {
        self.refuse(id, reason);
        self.announce(format!("{} cannot join: {reason}", id.address));
    }

    fn send(&self, to: CallerId, datagram: &Datagram) {
        self.socket.send(to.address, datagram);
    }

    fn greet(&mut self, address: SocketAddr, hello: &Hello, closed: Option<Refusal>) {
        let call = hello.call;
        let id = CallerId { address, call };
        let cookie = self.cookie_secret.hash_one(id);
        if hello.cookie != Some(cookie) {
            // A shorter hello is malformed, and could be smaller than its answer.
            if hello.share.len() > size_of_val(&cookie) {
                self.send(id, &Datagram::Cookie { call, cookie });
            }
            return;
        }
        if !self.callers.contains_key(&id) {
            return self.add_caller(id, hello, closed);
        }
        let caller = &self.callers[&id];
        match caller.refusal {
            Some(reason) => self.refuse(id, reason),
            None => {
                let share = caller.share.clone();
                self.send(id, &Datagram::KeyShare { call, share });
            }
        }
    }

    fn add_caller(&mut self, id: CallerId, hello: &Hello, closed: Option<Refusal>) {
        if !self.make_room_for(id) {
            return self.refuse(id, Refusal::TooManyCallers);
        }
        let mut caller = Caller {
            cipher: None,
            share: Vec::new(),
            has_proved_key: false,
            refusal: None,
            last_heard: Instant::now(),
        };
        if let Some(reason) = closed.or(self.password_mismatch(hello)) {
            self.callers.insert(id, caller);
            return self.refuse_and_announce(id, reason);
        }
        let exchange = KeyExchange::for_host(&self.password);
        let share = exchange.share.clone();
        caller.share = share.clone();
        caller.cipher = exchange.finish(&hello.share);
        self.callers.insert(id, caller);
        let call = id.call;
        self.send(id, &Datagram::KeyShare { call, share });
    }

    /// A guest who gives a password expects a closed lobby, so an open one does not take it.
    fn password_mismatch(&self, hello: &Hello) -> Option<Refusal> {
        let has_password = !self.password.is_empty();
        if hello.has_password == has_password {
            None
        } else if has_password {
            Some(Refusal::PasswordMissing)
        } else {
            Some(Refusal::PasswordUnexpected)
        }
    }

    /// Forgets the callers who are no longer needed, and returns whether another fits.
    fn make_room_for(&mut self, id: CallerId) -> bool {
        self.callers
            .retain(|_, caller| caller.last_heard.elapsed() < CALLER_MEMORY);
        if !self.has_room_for(id) {
            self.callers.retain(|_, caller| caller.refusal.is_none());
        }
        self.has_room_for(id)
    }

    fn has_room_for(&self, id: CallerId) -> bool {
        let is_neighbour = |other: &&CallerId| other.address.ip() == id.address.ip();
        let neighbours = self.callers.keys().filter(is_neighbour).count();
        self.callers.len() < MOST_CALLERS && neighbours < MOST_CALLERS_FROM_ONE_ADDRESS
    }

    /// A caller's first request is its guess at the password. Nothing that depends on the key is
    /// sent before that, so the throttle sees every guess.
    fn open(&mut self, id: CallerId, sealed: &Sealed) -> Option<Request> {
        let now = Instant::now();
        let caller = self.callers.get_mut(&id)?;
        if let Some(reason) = caller.refusal {
            self.refuse(id, reason);
            return None;
        }
        let is_guess = !caller.has_proved_key && !self.password.is_empty();
        if is_guess && !self.throttle.allows(id.address.ip(), now) {
            self.refuse_and_announce(id, Refusal::TooManyGuesses);
            return None;
        }
        let request = caller.cipher.as_ref()?.open(sealed);
        if request.is_some() {
            caller.has_proved_key = true;
            caller.last_heard = now;
        } else if is_guess {
            self.throttle.record(id.address.ip(), now);
            self.refuse_and_announce(id, Refusal::PasswordWrong);
        }
        request
    }
}
