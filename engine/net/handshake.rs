//! A guest's side of the handshake, and its sealed line to the host.

use super::cipher::{Cipher, KeyExchange};
use super::messages::{Reply, Request};
use super::wire::{CallId, Datagram, Hello, Socket};
use std::net::SocketAddr;

/// One attempt to reach a host.
pub struct HostConnection {
    pub socket: Socket,
    pub host: SocketAddr,
    hello: Hello,
    /// It is there until the host's share has arrived.
    exchange: Option<KeyExchange>,
    cipher: Option<Cipher>,
    /// Once the host has shown that it has the key, only what is sealed is believed.
    has_host_proved_key: bool,
}

impl HostConnection {
    /// Prepares a call, and sends nothing yet. The password is empty for an open lobby.
    pub fn new(socket: Socket, host: SocketAddr, call: CallId, password: &str) -> Self {
        let exchange = KeyExchange::for_guest(password);
        Self {
            socket,
            host,
            hello: Hello {
                call,
                cookie: None,
                has_password: !password.is_empty(),
                share: exchange.share.clone(),
            },
            exchange: Some(exchange),
            cipher: None,
            has_host_proved_key: false,
        }
    }

    /// Prepares the same call with a password.
    pub fn with_password(self, password: &str) -> Self {
        Self::new(self.socket, self.host, self.hello.call, password)
    }

    /// Sends a request. Until there is a key to seal it with, a hello goes in its place.
    pub fn send(&self, request: &Request) {
        let Some(cipher) = &self.cipher else {
            return self.say_hello();
        };
        if let Some(sealed) = cipher.seal(request) {
            let call = self.hello.call;
            let datagram = Datagram::Lobby { call, sealed };
            self.socket.send(self.host, &datagram);
        }
    }

    fn say_hello(&self) {
        let datagram = Datagram::Hello(self.hello.clone());
        self.socket.send(self.host, &datagram);
    }

    /// Carries the handshake on, and returns the host's replies since the last call.
    pub fn receive(&mut self) -> Vec<Reply> {
        let mut replies = Vec::new();
        // A host with several addresses may answer from another, so the sender is not checked.
        for arrival in self.socket.receive() {
            if let Some(datagram) = arrival.datagram
                && let Some(reply) = self.read(datagram)
            {
                replies.push(reply);
            }
        }
        replies
    }

    fn read(&mut self, datagram: Datagram) -> Option<Reply> {
        let own_call = self.hello.call;
        match datagram {
            Datagram::Cookie { call, cookie } if call == own_call => {
                if self.hello.cookie.replace(cookie).is_none() {
                    self.say_hello();
                }
                None
            }
            Datagram::KeyShare { call, share } if call == own_call => {
                self.cipher = self.exchange.take()?.finish(&share);
                None
            }
            Datagram::Refusal { call, reason } if call == own_call && !self.has_host_proved_key => {
                Some(Reply::Refusal(reason))
            }
            Datagram::Lobby { call, sealed } if call == own_call => {
                let reply = self.cipher.as_ref()?.open(&sealed)?;
                self.has_host_proved_key = true;
                Some(reply)
            }
            _ => None,
        }
    }
}
