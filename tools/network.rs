//! `gridwright host` and `gridwright join`.

use crate::ending::{self, Status};
use crate::options::{DEFAULT_SEED, PlayerArgs, SharedArgs};
use crate::{output, play};
use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use clap::{Args, value_parser};
use gridwright::Fault;
use gridwright::internal::{
    Driver, GuestLobby, HostLobby, Lobby, MOST_DELAY, MOST_PEOPLE, Opening, PORT, Peer, Summary,
    Terms, attach_replay, fresh_seed,
};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

/// The longest sleep between two looks at the network.
const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// After a stall, the match makes up for this much time at most.
const MOST_CATCHING_UP: Duration = Duration::from_millis(50);

/// Host a network match
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright host bomberman --mod diseases --password \"open sesame\"
  gridwright host bomberman --bind 127.0.0.1:5000 --players 3 --headless --bots --ticks 3000")]
pub struct HostCommand {
    game: String,
    /// Where to listen
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    #[arg(default_value_t = (Ipv4Addr::UNSPECIFIED, PORT).into())]
    bind: SocketAddr,
    /// Start once so many are in, the host included [default: when you say so, or 2 with
    /// --headless]
    #[arg(long = "players", value_name = "N")]
    #[arg(value_parser = value_parser!(u8).range(2..=MOST_PEOPLE as i64))]
    people: Option<u8>,
    #[command(flatten)]
    peer: PeerArgs,
}

/// Join a network match, with the host's game and mods from your own files
#[derive(Args)]
#[command(after_help = "Example:\n  gridwright join 192.168.1.20 --password \"open sesame\"")]
pub struct JoinCommand {
    /// The host's, with its port unless that is 47800
    #[arg(value_parser = parse_address)]
    address: SocketAddr,
    #[command(flatten)]
    peer: PeerArgs,
}

#[derive(Args)]
struct PeerArgs {
    /// The lobby's password [default: none, so anybody who can reach it can join]
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    password: Option<String>,
    /// Play without a window
    #[arg(long)]
    headless: bool,
    /// Ticks from a press to its effect; more of them mean fewer corrections
    #[arg(long, value_name = "TICKS", default_value_t = Terms::default().delay as u8)]
    #[arg(value_parser = value_parser!(u8).range(..=MOST_DELAY as i64))]
    delay: u8,
    /// Leave after this tick
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// End with a line of JSON
    #[arg(long, requires = "headless")]
    json: bool,
    #[command(flatten)]
    players: PlayerArgs,
}

fn parse_address(text: &str) -> Result<SocketAddr, String> {
    GuestLobby::resolve(text).map_err(|fault| fault.message().into())
}

impl HostCommand {
    /// Opens a lobby, and plays the match.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        let rules = shared.rules(&self.game)?;
        let people = self.people.map(usize::from);
        let lobby = if self.peer.headless {
            let seed = shared.seed.unwrap_or(DEFAULT_SEED);
            let people = people.or(Some(2));
            HostLobby::open(self.bind, rules, seed, Default::default(), people)?
        } else {
            let seed = shared.seed.unwrap_or_else(fresh_seed);
            let profile = shared.data().profile(&self.game)?;
            HostLobby::open(self.bind, rules, seed, profile, people)?
        };
        let lobby = lobby.with_password(self.peer.password());
        self.peer.run(shared, Box::new(lobby))
    }
}

impl JoinCommand {
    /// Joins a lobby, and plays the match.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        if shared.seed.is_some() || !shared.values.is_empty() {
            let message = "--seed and --set count for nothing here, since they come from the host";
            output::tell(Fault::new(message).warning());
        }
        let lobby = GuestLobby::call(self.address, shared.project()?, shared.mods.clone())?;
        let lobby = lobby.with_password(self.peer.password());
        self.peer.run(shared, Box::new(lobby))
    }
}

impl PeerArgs {
    fn password(&self) -> &str {
        self.password.as_deref().unwrap_or_default()
    }

    fn run(&self, shared: &SharedArgs, mut lobby: Box<dyn Lobby>) -> Result<Status> {
        let terms = Terms {
            delay: self.delay.into(),
            last_tick: self.ticks.unwrap_or(u64::MAX),
        };
        let driver = self.players.driver();
        if !self.headless {
            return play::show_window(shared, Opening::Lobby(lobby, terms, driver));
        }
        ending::catch_signals()?;
        let Some(mut peer) = wait_in_lobby(lobby.as_mut(), terms)? else {
            return Ok(Status::Success);
        };
        let played = play_match(&mut peer, driver);
        peer.leave();
        let summary = played
            .and_then(|()| peer.session.seek(peer.confirmed))
            .and_then(|()| Summary::of(&mut peer.session))
            .map_err(|fault| attach_replay(fault, &mut peer.session, &shared.scratch()))?;
        if self.json {
            let mut line = summary.to_json();
            line["player"] = (peer.seat() + 1).into();
            line["rollbacks"] = peer.rollbacks.into();
            line["dropped_packets"] = peer.packet_counts().dropped.into();
            line["repeated_packets"] = peer.packet_counts().repeated.into();
            output::print(line);
        } else {
            output::print(summary);
        }
        Ok(Status::Success)
    }
}

/// Returns the match, or `None` if the command is asked to stop before it begins.
fn wait_in_lobby(lobby: &mut dyn Lobby, terms: Terms) -> Result<Option<Peer>> {
    while !ending::is_stopping() {
        let peer = lobby.poll(terms)?;
        for line in lobby.take_news() {
            output::tell(line);
        }
        if peer.is_some() {
            return Ok(peer);
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    lobby.leave();
    Ok(None)
}

fn play_match(peer: &mut Peer, driver: Driver) -> Result<(), Fault> {
    let seat = peer.seat();
    let mut next_tick = Instant::now();
    while !peer.is_finished() && !ending::is_stopping() {
        peer.poll()?;
        for line in peer.take_news() {
            output::tell(line);
        }
        let now = Instant::now();
        if now < next_tick {
            std::thread::sleep((next_tick - now).min(POLL_INTERVAL));
            continue;
        }
        let period = Duration::from_secs(1).div_f32(peer.ticks_per_second());
        next_tick = (next_tick + period).max(now - MOST_CATCHING_UP);
        peer.tick(|session| driver.input(session.current()).of(seat).clone())?;
        output::print_effects(peer.session.take_effects());
    }
    Ok(())
}
