//! `gridwright host` and `gridwright join`.

use crate::{
    Outcome,
    options::{Players, Shared, catch_interrupt},
    run::{closing_line, print_effects, summary, with_replay},
    say,
};
use clap::Args;
use gridwright::{
    Fault,
    internal::{
        self, GuestLobby, Lobby, MOST_DELAY, MOST_PEOPLE, Opening, PORT, Peer, Rules, Terms,
        fresh_seed,
    },
};
use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

/// Host a network match
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright host bomberman --mod diseases
  gridwright host bomberman --bind 127.0.0.1:5000 --players 3 --headless --bots --ticks 3000")]
pub struct Host {
    game: String,
    /// Where to listen
    #[arg(long, value_name = "ADDRESS", value_parser = address, default_value_t = (Ipv4Addr::UNSPECIFIED, PORT).into())]
    bind: SocketAddr,
    /// Start once so many are in, the host included [default: when you say so, or 2 with --headless]
    #[arg(long = "players", value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MOST_PEOPLE as i64))]
    people: Option<u8>,
    #[command(flatten)]
    own: Own,
}

/// Join a network match, with the host's game and mods from your own files
#[derive(Args)]
#[command(after_help = "Example:\n  gridwright join 192.168.1.20")]
pub struct Join {
    /// The host's, with its port unless that is 47800
    #[arg(value_parser = address)]
    address: SocketAddr,
    #[command(flatten)]
    own: Own,
}

#[derive(Args)]
struct Own {
    /// Play without a window
    #[arg(long)]
    headless: bool,
    /// Ticks from a press to its effect; more of them mean fewer corrections
    #[arg(long, value_name = "TICKS", default_value_t = Terms::default().delay as u8, value_parser = clap::value_parser!(u8).range(..=MOST_DELAY as i64))]
    delay: u8,
    /// Leave after this tick
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// End with a line of JSON
    #[arg(long, requires = "headless")]
    json: bool,
    #[command(flatten)]
    players: Players,
}

fn address(text: &str) -> Result<SocketAddr, String> {
    GuestLobby::resolve(text).map_err(|fault| fault.message().into())
}

impl Host {
    pub fn run(self, shared: &Shared) -> Outcome {
        let rules = Rules::new(shared.project()?.load(&shared.selection(&self.game))?)?;
        let (seed, profile, people) = match self.own.headless {
            true => (
                shared.seed.unwrap_or(1),
                Default::default(),
                self.people.or(Some(2)),
            ),
            false => (
                shared.seed.unwrap_or_else(fresh_seed),
                shared.data().profile(&self.game)?,
                self.people,
            ),
        };
        self.own.run(
            shared,
            Box::new(internal::HostLobby::open(
                self.bind,
                rules,
                seed,
                profile,
                people.map(usize::from),
            )?),
        )
    }
}

impl Join {
    pub fn run(self, shared: &Shared) -> Outcome {
        if shared.seed.is_some() || !shared.values.is_empty() {
            crate::warn(
                &Fault::new(
                    "--seed and --set count for nothing here, since they come from the host",
                )
                .warning(),
            );
        }
        self.own.run(
            shared,
            Box::new(GuestLobby::call(
                self.address,
                shared.project()?,
                shared.mods.clone(),
            )?),
        )
    }
}

impl Own {
    fn run(self, shared: &Shared, mut lobby: Box<dyn Lobby>) -> Outcome {
        let terms = Terms {
            delay: self.delay.into(),
            last_tick: self.ticks.unwrap_or(u64::MAX),
        };
        if !self.headless {
            return crate::play::open(shared, Opening::Lobby(lobby, terms, self.players.driver()));
        }
        let is_interrupted = catch_interrupt();
        let mut peer = loop {
            let peer = lobby.poll(terms)?;
            lobby
                .take_news()
                .iter()
                .for_each(|line| eprintln!("{line}"));
            if let Some(peer) = peer {
                break peer;
            } else if is_interrupted.load(Ordering::Relaxed) {
                lobby.leave();
                return Ok(true);
            }
            std::thread::sleep(Duration::from_millis(5));
        };
        let result = self.play(&mut peer, is_interrupted);
        peer.leave();
        let result = result
            .and_then(|()| peer.session.seek(peer.confirmed))
            .and_then(|()| summary(&mut peer.session));
        let mut summary = result.map_err(|fault| with_replay(shared, &mut peer.session, fault))?;
        (summary["player"], summary["rollbacks"]) =
            ((peer.seat() + 1).into(), peer.rollbacks.into());
        say(closing_line(&summary, self.json));
        Ok(true)
    }

    fn play(&self, peer: &mut Peer, is_interrupted: &AtomicBool) -> Result<(), Fault> {
        let (mut due, seat, driver) = (Instant::now(), peer.seat(), self.players.driver());
        while !peer.is_finished() && !is_interrupted.load(Ordering::Relaxed) {
            peer.poll()?;
            peer.take_news().iter().for_each(|line| eprintln!("{line}"));
            if Instant::now() < due {
                std::thread::sleep((due - Instant::now()).min(Duration::from_millis(4)));
                continue;
            }
            due = (due + Duration::from_secs(1).div_f32(peer.ticks_per_second()))
                .max(Instant::now() - Duration::from_millis(50));
            peer.tick(|session| driver.input(session.current()).of(seat).clone())?;
            print_effects(&mut peer.session, say);
        }
        Ok(())
    }
}
