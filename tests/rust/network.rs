//! Separate processes on loopback.

use crate::support::*;
use serde_json::Value as Json;
use std::{
    collections::{BTreeMap, HashMap},
    net::{SocketAddr, UdpSocket},
    sync::{Arc, Mutex, Weak},
    time::{Duration, Instant},
};

/// Faster ticks keep the tests short.
const BATTLE: &str = "bomberman --set game.ticks_per_second=240";

/// Stands between the guests and the host. Each packet takes 60 to 90 ms, and one in twenty is lost.
/// It runs until it is dropped.
struct Relay {
    address: SocketAddr,
    /// Every packet that it has passed to the host.
    carried: Arc<Mutex<Vec<Vec<u8>>>>,
}

fn loopback() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

impl Relay {
    /// A strict one lets nobody but the host reach a guest, as some routers do.
    fn new(host: SocketAddr, is_strict: bool) -> Self {
        let (front, carried) = (Arc::new(loopback()), Arc::default());
        let (address, weak) = (front.local_addr().unwrap(), Arc::downgrade(&carried));
        std::thread::spawn(move || Self::carry(&front, host, is_strict, &weak));
        Self { address, carried }
    }

    fn carry(
        front: &Arc<UdpSocket>,
        host: SocketAddr,
        is_strict: bool,
        carried: &Weak<Mutex<Vec<Vec<u8>>>>,
    ) {
        let (mut backs, mut queue, mut count, mut buffer) = (
            HashMap::<SocketAddr, Arc<UdpSocket>>::new(),
            BTreeMap::new(),
            0,
            [0; 2000],
        );
        while let Some(carried) = carried.upgrade() {
            let mut delay = |socket: &Arc<UdpSocket>, to: SocketAddr, bytes: &[u8]| {
                count += 1;
                if !roll(1, count).is_multiple_of(20) {
                    queue.insert(
                        (
                            Instant::now() + Duration::from_millis(60 + roll(2, count) % 31),
                            count,
                        ),
                        (socket.clone(), to, bytes.to_vec()),
                    );
                }
            };
            while let Ok((length, guest)) = front.recv_from(&mut buffer) {
                delay(
                    backs.entry(guest).or_insert_with(|| loopback().into()),
                    host,
                    &buffer[..length],
                );
                carried.lock().unwrap().push(buffer[..length].into());
            }
            for (&guest, back) in &backs {
                while let Ok((length, from)) = back.recv_from(&mut buffer) {
                    (from == host || !is_strict).then(|| delay(front, guest, &buffer[..length]));
                }
            }
            while let Some((socket, to, bytes)) = queue
                .first_entry()
                .filter(|first| first.key().0 <= Instant::now())
                .map(|first| first.remove())
            {
                socket.send_to(&bytes, to).ok();
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

struct Table {
    sandbox: Sandbox,
    /// By seat.
    players: Vec<Running>,
    address: SocketAddr,
    flags: String,
}

impl Table {
    fn host(sandbox: Sandbox, game: &str, people: usize, ticks: u64) -> Self {
        let flags = format!("--headless --random-input --json --ticks {ticks}");
        let mut host = Running::new(&mut sandbox.command(&format!(
            "host {game} --bind 127.0.0.1:0 --players {people} {flags}"
        )));
        Self {
            address: host.wait_for("hosting on ").parse().unwrap(),
            players: vec![host],
            sandbox,
            flags,
        }
    }

    fn join(&mut self, address: SocketAddr, guests: usize) {
        for delay in 0..guests {
            self.players.push(Running::new(
                &mut self
                    .sandbox
                    .command(&format!("join {address} --delay {delay} {}", self.flags)),
            ));
            self.players[0].wait_for("has joined");
        }
    }

    /// Each player's closing line, with all that it wrote.
    fn finish(&mut self, ticks: u64) -> Vec<(Json, String)> {
        let summary = |(status, log): (i32, String)| {
            assert_eq!(status, 0, "{log}");
            (
                serde_json::from_str::<Json>(
                    log.lines().rfind(|line| line.starts_with('{')).unwrap(),
                )
                .unwrap(),
                log,
            )
        };
        let ends: Vec<_> = self
            .players
            .iter_mut()
            .map(Running::finish)
            .map(summary)
            .collect();
        for (summary, _) in &ends {
            assert_eq!(
                (&summary["tick"], &summary["hash"]),
                (&ticks.into(), &ends[0].0["hash"]),
                "{ends:#?}"
            );
        }
        ends
    }
}

#[test]
fn two_and_then_four_end_on_the_same_hash() {
    for people in [2, 4] {
        let mut table = Table::host(Sandbox::empty(), BATTLE, people, 2000);
        table.join(table.address, people - 1);
        table
            .finish(2000)
            .iter()
            .for_each(|(_, log)| assert!(!log.contains("has left"), "{log}"));
    }
}

#[test]
fn delay_jitter_and_loss_bring_rollbacks_and_no_difference() {
    std::thread::scope(|scope| {
        for (people, is_strict, ticks) in [(2, true, 2000), (4, false, 2000), (3, true, 600)] {
            scope.spawn(move || {
                let mut table = Table::host(Sandbox::empty(), BATTLE, people, ticks);
                let relay = Relay::new(table.address, is_strict);
                table.join(relay.address, people - 1);
                for (summary, log) in table.finish(ticks) {
                    assert!(
                        summary["rollbacks"].as_u64() > Some(20) && !log.contains("has left"),
                        "{log}"
                    );
                }
            });
        }
    });
}

/// `KILL_RUNS=80 cargo test killed` makes a long run.
#[test]
fn the_rest_go_on_when_any_one_is_killed() {
    let kill_one = |run: u64| {
        let ticker = [
            ("mods/ticker/mod.ron", "Mod()"),
            (
                "mods/ticker/scripts/main.lua",
                "on('tick', function() print('tick ' .. world.tick() .. '.') end)",
            ),
        ];
        let mut table = Table::host(
            Sandbox::new("", &ticker),
            &format!("{BATTLE} --mod ticker"),
            4,
            400,
        );
        let (relay, victim) = (Relay::new(table.address, false), run as usize % 4);
        table.join(relay.address, 3);
        table.players[victim].wait_for(&format!("tick {}.", 60 + roll(3, run) % 200));
        table.players.remove(victim);
        for (_, log) in table.finish(400) {
            assert_says(&log, &[&format!("player {} has left", victim + 1)]);
            assert_eq!(
                (
                    log.matches("has left").count(),
                    log.matches("tick ").count()
                ),
                (1, 400),
                "a print came twice, or somebody else left"
            );
        }
    };
    for first in (0..std::env::var("KILL_RUNS").map_or(4, |text| text.parse().unwrap())).step_by(4)
    {
        std::thread::scope(|scope| {
            (first..first + 4).for_each(|run| drop(scope.spawn(move || kill_one(run))))
        });
    }
}

#[test]
fn malformed_oversized_repeated_and_strangers_packets_change_nothing() {
    let mut table = Table::host(Sandbox::empty(), BATTLE, 2, 300);
    let (relay, stranger) = (Relay::new(table.address, true), loopback());
    table.join(relay.address, 1);
    for count in 0..3000 {
        let carried = relay.carried.lock().unwrap();
        let mut packet = carried[roll(4, count) as usize % carried.len()].clone();
        drop(carried);
        let place = roll(5, count) as usize % packet.len();
        match count % 5 {
            0 => packet[place] ^= 0x80,
            1 => packet.truncate(place),
            2 => packet.resize(9000, 0x80),
            3 => packet = vec![0x80],
            _ => {}
        }
        stranger.send_to(&packet, table.address).unwrap();
        std::thread::sleep(Duration::from_micros(500));
    }
    table
        .finish(300)
        .iter()
        .for_each(|(_, log)| assert!(!log.contains("has left") && !log.contains("panic"), "{log}"));
}

#[test]
fn a_mismatch_names_the_mod_or_file_and_a_latecomer_is_told() {
    let host = Sandbox::empty();
    host.ok("new mod watch --game bomberman");
    let (mut table, guest) = (
        Table::host(host, "bomberman --mod watch", 2, 100_000),
        Sandbox::empty(),
    );
    let join = format!("join {} --headless", table.address);
    assert_says(
        guest.fails(&join),
        &["the mod watch, which the guest lacks"],
    );
    guest.ok("new mod watch --game bomberman");
    assert_says(
        guest.fails(&format!("{join} --mod diseases")),
        &["mod diseases was added"],
    );
    guest.replace("mods/watch/content/watch.ron", "8", "9");
    assert_says(
        guest.fails(&join),
        &["mods/watch/content/watch.ron changed"],
    );
    table.players[0].wait_for("mods/watch/content/watch.ron changed");
    table.join(table.address, 1);
    table.players[0].wait_for("the match has begun");
    assert_says(table.sandbox.fails(&join), &["the match has begun"]);
    assert_says(
        guest.fails("host pacman --headless --bind 127.0.0.1:0"),
        &["pacman seats 1"],
    );
}

#[test]
fn a_desync_stops_both_sides_and_leaves_each_a_replay() {
    // Each rollback counts again, and the two sides do not roll back alike.
    let main = "local runs = 0 on('tick', function() runs = runs + 1 state.runs = runs end)";
    let mut table = Table::host(Sandbox::new(main, &[]), "t", 2, 100_000);
    let relay = Relay::new(table.address, true);
    table.join(relay.address, 1);
    for (status, log) in table.players.iter_mut().map(Running::finish) {
        assert_says(
            format!("{status} {log}"),
            &["1 ", "the players' matches differ at tick"],
        );
        assert!(
            std::path::Path::new(log.split("a replay of it is in ").nth(1).unwrap().trim())
                .exists()
        );
    }
}
