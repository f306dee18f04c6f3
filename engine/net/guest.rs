//! A guest's side of the lobby.

use super::cipher::{Cipher, random_bytes};
use super::constants::{HOST_SEAT, MOST_PEOPLE, PORT};
use super::handshake::HostConnection;
use super::link::Link;
use super::lobby::{Lobby, Occupant};
use super::messages::{Document, LobbyPhase, Readiness, Reply, Request, Roster};
use super::offer::{Kickoff, accept_offer};
use super::peer::{Peer, Terms};
use super::transfer::Download;
use super::wire::{Refusal, Socket, sanitize};
use crate::Fault;
use crate::packs::Project;
use crate::script::Rules;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::{Duration, Instant};

const REPEAT_INTERVAL: Duration = Duration::from_millis(100);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);
/// A goodbye is not answered, so it is sent this many times in case one is lost.
const GOODBYES: usize = 3;

/// An attempt to join a host's lobby. It sends nothing until it is polled.
pub struct GuestLobby {
    connection: HostConnection,
    project: Project,
    /// Mods that the guest asked for, which the host has to have on as well.
    own_mods: Vec<String>,
    offer: Download,
    /// They are there once the offer has been found among the guest's own files.
    rules: Option<Arc<Rules>>,
    kickoff: Download,
    roster: Option<Roster>,
    next_send: Instant,
    last_heard: Instant,
}

impl GuestLobby {
    /// Looks up a name or an address, with or without a port. Fails if it is neither.
    pub fn resolve(address: &str) -> Result<SocketAddr, Fault> {
        let found = address
            .to_socket_addrs()
            .or_else(|_| (address, PORT).to_socket_addrs());
        // A host listens on IPv4 unless it is told otherwise.
        let best = found.unwrap_or_default().min_by_key(SocketAddr::is_ipv6);
        best.ok_or_else(|| {
            Fault::new(format!(
                "{address:?} is not an address; write one like 192.168.1.20:{PORT}"
            ))
        })
    }

    /// Prepares to join a host, with the game and mods from `project`. Fails if there is no
    /// socket to be had.
    pub fn call(host: SocketAddr, project: Project, own_mods: Vec<String>) -> Result<Self, Fault> {
        let socket = Socket::bind(SocketAddr::new(own_address_for(host.ip()), 0))
            .map_err(|cause| Fault::new(format!("cannot use the network: {cause}")))?;
        let call = u64::from_le_bytes(random_bytes()?);
        Ok(Self {
            connection: HostConnection::new(socket, host, call, ""),
            project,
            own_mods,
            offer: Download::default(),
            rules: None,
            kickoff: Download::default(),
            roster: None,
            next_send: Instant::now(),
            last_heard: Instant::now(),
        })
    }

    /// Joins only a lobby that has this password. An empty one is for an open lobby.
    pub fn with_password(mut self, password: &str) -> Self {
        self.connection = self.connection.with_password(password);
        self
    }

    fn say_goodbye(&self, reason: &str) {
        for _ in 0..GOODBYES {
            self.connection.send(&Request::Leave(sanitize(reason)));
        }
    }

    fn read(&mut self, reply: Reply) -> Result<(), Fault> {
        match reply {
            Reply::Part(Document::Offer, part) => self.offer.add(part),
            Reply::Part(Document::Kickoff, part) => self.kickoff.add(part),
            Reply::Roster(roster) => {
                // Datagrams overtake each other, and the roster of a match is final.
                let is_playing = matches!(self.phase(), LobbyPhase::Playing(_));
                if !is_playing && self.is_valid(&roster) {
                    self.roster = Some(roster);
                }
            }
            Reply::Refusal(reason) => {
                let host = self.connection.host;
                return Err(Fault::new(format!("cannot join {host}: {reason}")));
            }
        }
        self.last_heard = Instant::now();
        Ok(())
    }

    fn is_valid(&self, roster: &Roster) -> bool {
        let Some(rules) = &self.rules else {
            return false;
        };
        let has_own_seat = matches!(roster.guests.get(roster.seat), Some(Some(_)));
        let most_people = rules.content.game.players.min(MOST_PEOPLE);
        has_own_seat && roster.seat != HOST_SEAT && roster.guests.len() <= most_people
    }

    fn phase(&self) -> LobbyPhase {
        match &self.roster {
            Some(roster) => roster.phase,
            None => LobbyPhase::Gathering,
        }
    }

    /// Loads the rules once the whole offer is there. The host is told why if that fails.
    fn check_offer(&mut self) -> Result<(), Fault> {
        if self.rules.is_some() {
            return Ok(());
        }
        let Some(offer) = self.offer.document() else {
            return Ok(());
        };
        match accept_offer(&offer, &self.project, &self.own_mods) {
            Ok(rules) => self.rules = Some(rules),
            Err(fault) => {
                self.say_goodbye(fault.message());
                return Err(fault);
            }
        }
        // The time that loading took is not the host's silence.
        self.last_heard = Instant::now();
        Ok(())
    }

    /// Returns the match if the host has begun it.
    fn begin_match(&self, terms: Terms) -> Result<Option<Peer>, Fault> {
        if let Some(roster) = &self.roster
            && let LobbyPhase::Playing(key) = roster.phase
            && let Some(rules) = &self.rules
            && let Some(kickoff) = self.kickoff.document()
        {
            let kickoff = Kickoff::decode(&kickoff)?;
            let socket = self.connection.socket.clone();
            let link = Link::for_guest(socket, Cipher::new(key), roster, self.connection.host);
            return Peer::new(rules, &kickoff, link, terms).map(Some);
        }
        Ok(None)
    }

    /// What the guest needs from the host next.
    fn requests(&self) -> Vec<Request> {
        let missing_parts = |document, download: &Download| -> Vec<Request> {
            let indices = download.missing().into_iter();
            let request = |index| Request::Part { document, index };
            indices.map(request).collect()
        };
        if self.rules.is_none() {
            missing_parts(Document::Offer, &self.offer)
        } else if self.phase() == LobbyPhase::Gathering {
            vec![Request::Roster(Readiness::Joined)]
        } else if self.kickoff.missing().is_empty() {
            vec![Request::Roster(Readiness::Ready)]
        } else {
            missing_parts(Document::Kickoff, &self.kickoff)
        }
    }
}

/// A guest of a host on the same machine does not listen to the rest of the network.
fn own_address_for(host: IpAddr) -> IpAddr {
    match host {
        IpAddr::V4(host) if host.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(host) if host.is_loopback() => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    }
}

impl Lobby for GuestLobby {
    fn poll(&mut self, terms: Terms) -> Result<Option<Peer>, Fault> {
        for reply in self.connection.receive() {
            self.read(reply)?;
        }
        self.check_offer()?;
        if let Some(peer) = self.begin_match(terms)? {
            return Ok(Some(peer));
        }
        if self.last_heard.elapsed() > ANSWER_TIMEOUT {
            let host = self.connection.host;
            let seconds = ANSWER_TIMEOUT.as_secs();
            let fault = Fault::new(format!("no host has answered at {host} for {seconds} s"));
            return Err(fault.note("a host with Gridwright 0.1 does not answer later releases"));
        }
        if self.next_send <= Instant::now() {
            self.next_send = Instant::now() + REPEAT_INTERVAL;
            for request in self.requests() {
                self.connection.send(&request);
            }
        }
        Ok(None)
    }

    fn seats(&self) -> Vec<Occupant> {
        let (Some(rules), Some(roster)) = (&self.rules, &self.roster) else {
            return Vec::new();
        };
        let host = self.connection.host;
        let occupant = |seat: usize| match roster.guests.get(seat) {
            _ if seat == HOST_SEAT => Occupant::Other(format!("{host} (the host)")),
            _ if seat == roster.seat => Occupant::You(None),
            Some(Some(address)) => Occupant::Other(address.to_string()),
            _ => Occupant::Bot,
        };
        (0..rules.content.game.players).map(occupant).collect()
    }

    fn rules(&self) -> Option<&Arc<Rules>> {
        self.rules.as_ref()
    }

    fn leave(&mut self) {
        self.say_goodbye(&Refusal::GuestLeft.to_string());
    }
}
