//! Who is let in, and what each guest gets to see. Both sides run in this process.

use super::relay::{Conditions, Relay, Traffic};
use crate::support::{LONGEST_WAIT, assert_says, game_files};
use gridwright::Fault;
use gridwright::internal::{
    GuestLobby, HostLobby, Lobby, Occupant, Peer, Project, Rules, Selection, Terms,
};
use serde_json::json;
use std::time::{Duration, Instant};

const MARKER: &str = "the-host's-own-secret";
/// The profile is so large that the traffic shows whether it was sent, sealed or not.
const PROFILE_BYTES: usize = 100_000;
const SEED: u64 = 987_654_321;
const MOD: &str = "midnight_rules";
/// A cookie, a share of the key exchange and a refusal are each smaller than this.
const HANDSHAKE_DATAGRAM_BYTES: usize = 64;

fn project() -> Project {
    let manifest = format!("mods/{MOD}/mod.ron");
    let files = game_files("", &[(&manifest, "Mod()")]).into_iter();
    Project::from_files(files.map(|(path, text)| (path, text.as_bytes())))
}

/// A lobby or its match.
struct Side {
    lobby: Box<dyn Lobby>,
    peer: Option<Peer>,
    fault: Option<Fault>,
}

impl Side {
    fn new(lobby: impl Lobby + 'static) -> Self {
        Self {
            lobby: Box::new(lobby),
            peer: None,
            fault: None,
        }
    }

    fn poll(&mut self) {
        if let Some(peer) = &mut self.peer {
            peer.poll().unwrap();
        } else if self.fault.is_none() {
            match self.lobby.poll(Terms::default()) {
                Ok(peer) => self.peer = peer,
                Err(fault) => self.fault = Some(fault),
            }
        }
    }
}

/// A host of the game `t`, which seats two, with its guests behind a relay.
struct Meeting {
    host: Side,
    guests: Vec<Side>,
    relay: Relay,
}

impl Meeting {
    fn new(password: &str) -> Self {
        let sources = project().load(&Selection::new("t").with_mod(MOD));
        let rules = Rules::new(sources.unwrap()).unwrap();
        let profile = json!({ "name": MARKER, "padding": "x".repeat(PROFILE_BYTES) });
        let profile = serde_json::from_value(profile).unwrap();
        let address = "127.0.0.1:0".parse().unwrap();
        let lobby = HostLobby::open(address, rules, SEED, profile, None).unwrap();
        let Occupant::You(Some(address)) = lobby.seats()[0] else {
            panic!("the host has the first seat");
        };
        Self {
            host: Side::new(lobby.with_password(password)),
            guests: Vec::new(),
            relay: Relay::new(address, Conditions::Perfect),
        }
    }

    #[track_caller]
    fn poll_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < LONGEST_WAIT, "the lobby is stuck");
            self.host.poll();
            for guest in &mut self.guests {
                guest.poll();
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Has one more guest try to join, and returns the reason if it is refused.
    fn join(&mut self, password: &str) -> Result<(), Fault> {
        let lobby = GuestLobby::call(self.relay.address, project(), Vec::new()).unwrap();
        let index = self.guests.len();
        self.guests.push(Side::new(lobby.with_password(password)));
        self.poll_until(|meeting| {
            let guest = &meeting.guests[index];
            guest.fault.is_some() || !guest.lobby.seats().is_empty()
        });
        self.guests[index].fault.clone().map_or(Ok(()), Err)
    }

    /// Starts the match, and waits until the last guest to join is in step with the host.
    fn start(&mut self) -> &mut Peer {
        self.host.lobby.ask_to_start();
        self.poll_until(|meeting| {
            let peer = &meeting.guests.last().unwrap().peer;
            peer.as_ref().is_some_and(|peer| !peer.is_waiting())
        });
        self.guests.last_mut().unwrap().peer.as_mut().unwrap()
    }

    /// Asserts that the last guest was sent nothing but the few bytes of a handshake.
    #[track_caller]
    fn assert_kept_out(&self, traffic: &Traffic) {
        assert!(!traffic.to_guests.is_empty());
        for datagram in &traffic.to_guests {
            assert!(datagram.len() < HANDSHAKE_DATAGRAM_BYTES, "{datagram:?}");
        }
        assert!(self.guests.last().unwrap().lobby.rules().is_none());
    }
}

fn bytes_to_guests(traffic: &Traffic) -> usize {
    traffic.to_guests.iter().map(Vec::len).sum()
}

#[track_caller]
fn assert_nothing_is_readable(traffic: &Traffic) {
    let all = [traffic.to_host.concat(), traffic.to_guests.concat()].concat();
    let text = String::from_utf8_lossy(&all);
    for secret in [MARKER, MOD, "main.lua", "sesame", &SEED.to_string()] {
        assert!(!text.contains(secret), "{secret} is on the wire");
    }
}

#[test]
fn the_profile_goes_out_only_as_the_match_begins_and_nothing_can_be_read_on_the_way() {
    for password in ["", "sesame"] {
        let mut meeting = Meeting::new(password);
        meeting.join(password).unwrap();
        let in_lobby = meeting.relay.take_traffic();
        assert!(bytes_to_guests(&in_lobby) < PROFILE_BYTES / 10);
        assert_nothing_is_readable(&in_lobby);

        let session = &mut meeting.start().session;
        assert_says(session.evaluate("profile.get('name')").unwrap(), &[MARKER]);
        assert_eq!(session.current().world().streams.seed(), SEED);
        let at_start = meeting.relay.take_traffic();
        assert!(bytes_to_guests(&at_start) > PROFILE_BYTES);
        assert_nothing_is_readable(&at_start);
    }
}

#[test]
fn a_guest_without_the_password_is_sent_nothing_of_the_hosts() {
    let mut meeting = Meeting::new("sesame");
    for (password, reason) in [("", "none was given"), ("barley", "is wrong")] {
        assert_says(meeting.join(password).unwrap_err(), &[reason]);
        meeting.assert_kept_out(&meeting.relay.take_traffic());
        assert_eq!(meeting.host.lobby.seats()[1], Occupant::Bot);
    }
}

#[test]
fn a_guest_for_whom_there_is_no_seat_does_not_learn_the_game() {
    let mut meeting = Meeting::new("");
    meeting.join("").unwrap();
    assert_says(meeting.join("").unwrap_err(), &["every seat is taken"]);
    assert!(meeting.guests[1].lobby.rules().is_none());
}

#[test]
fn a_guest_who_is_turned_away_is_told_and_cannot_come_back() {
    let mut meeting = Meeting::new("sesame");
    meeting.join("sesame").unwrap();
    assert!(matches!(meeting.host.lobby.seats()[1], Occupant::Other(_)));
    assert!(!meeting.host.lobby.turn_away(0), "that is the host's seat");
    assert!(!meeting.guests[0].lobby.turn_away(0), "only a host can");

    assert!(meeting.host.lobby.turn_away(1));
    meeting.poll_until(|meeting| meeting.guests[0].fault.is_some());
    let turned_away = "the host has turned this address away";
    assert_says(meeting.guests[0].fault.as_ref().unwrap(), &[turned_away]);
    let news = meeting.host.lobby.take_news().join("\n");
    assert_says(news, &["player 2 from 127.0.0.1", "is turned away"]);
    assert!(bytes_to_guests(&meeting.relay.take_traffic()) < PROFILE_BYTES / 10);

    assert_says(meeting.join("sesame").unwrap_err(), &[turned_away]);
    meeting.assert_kept_out(&meeting.relay.take_traffic());
    assert_eq!(meeting.host.lobby.seats()[1], Occupant::Bot);
}

#[test]
fn guests_are_told_when_the_host_leaves_the_lobby() {
    let mut meeting = Meeting::new("");
    meeting.join("").unwrap();
    meeting.host.lobby.leave();
    meeting.poll_until(|meeting| meeting.guests[0].fault.is_some());
    let fault = meeting.guests[0].fault.as_ref().unwrap();
    assert_says(fault, &["the host has left"]);
}
