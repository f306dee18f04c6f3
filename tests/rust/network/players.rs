//! A host and its guests, each in a process of its own.

use crate::support::{Running, Sandbox};
use serde_json::Value as Json;
use std::net::SocketAddr;

/// Faster ticks keep the tests short.
pub const BATTLE: &str = "bomberman --set game.ticks_per_second=240";

/// The players of one match, who all give random input.
pub struct Players {
    pub sandbox: Sandbox,
    /// By seat.
    pub processes: Vec<Running>,
    /// The host's.
    pub address: SocketAddr,
    /// The flags that every player has.
    flags: String,
    ticks: u64,
}

/// How one player's match ended.
#[derive(Debug)]
pub struct Ending {
    /// Its last line.
    pub summary: Json,
    /// All that it wrote.
    pub log: String,
}

impl Players {
    /// Hosts an open lobby, whose match starts once so many people are in.
    pub fn host(sandbox: Sandbox, game: &str, people: usize, ticks: u64) -> Self {
        Self::host_with(sandbox, game, people, ticks, "")
    }

    /// Does the same with more flags, for the host and for each guest.
    pub fn host_with(sandbox: Sandbox, game: &str, people: usize, ticks: u64, flags: &str) -> Self {
        let flags = format!("--headless --random-input --json --ticks {ticks} {flags}");
        let words = format!("host {game} --bind 127.0.0.1:0 --players {people} {flags}");
        let mut host = Running::new(&mut sandbox.command(&words));
        Self {
            address: host.wait_for("hosting on ").parse().unwrap(),
            processes: vec![host],
            sandbox,
            flags,
            ticks,
        }
    }

    /// Reads the host's output up to a phrase.
    #[track_caller]
    pub fn wait_for_host(&mut self, phrase: &str) {
        self.processes[0].wait_for(phrase);
    }

    /// Has some guests join one after the other, each with another input delay.
    pub fn join(&mut self, address: SocketAddr, guests: usize) {
        for delay in 0..guests {
            let words = format!("join {address} --delay {delay} {}", self.flags);
            let guest = Running::new(&mut self.sandbox.command(&words));
            self.processes.push(guest);
            self.wait_for_host("has joined");
        }
    }

    /// Waits for all, and asserts that they succeed on the last tick and with the same hash.
    pub fn finish(&mut self) -> Vec<Ending> {
        let mut endings = Vec::new();
        for process in &mut self.processes {
            let (status, log) = process.finish();
            assert_eq!(status, 0, "{log}");
            let last_line = log.lines().rfind(|line| line.starts_with('{')).unwrap();
            let summary = serde_json::from_str(last_line).unwrap();
            endings.push(Ending { summary, log });
        }
        let hash = endings[0].summary["hash"].as_str().unwrap();
        for ending in &endings {
            assert_eq!(ending.summary["tick"], self.ticks, "{endings:#?}");
            assert_eq!(ending.summary["hash"], hash, "{endings:#?}");
        }
        endings
    }
}

impl Ending {
    /// Returns a count from the last line.
    pub fn count(&self, name: &str) -> u64 {
        self.summary[name].as_u64().unwrap()
    }

    #[track_caller]
    pub fn assert_nobody_left(&self) {
        assert!(!self.log.contains("has left"), "{}", self.log);
    }
}
