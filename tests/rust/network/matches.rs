//! Whole matches between separate processes.

use super::players::{BATTLE, Players};
use super::relay::{Conditions, Relay, loopback_socket};
use crate::support::{Sandbox, assert_says, roll};
use std::path::Path;
use std::time::Duration;

#[test]
fn two_and_then_four_end_on_the_same_hash() {
    for people in [2, 4] {
        let mut players = Players::host(Sandbox::empty(), BATTLE, people, 2000);
        players.join(players.address, people - 1);
        for ending in players.finish() {
            ending.assert_nobody_left();
            assert_eq!(ending.count("dropped_packets"), 0);
        }
    }
}

fn play_with_rollbacks(people: usize, conditions: Conditions, ticks: u64) {
    let mut players = Players::host(Sandbox::empty(), BATTLE, people, ticks);
    let relay = Relay::new(players.address, conditions);
    players.join(relay.address, people - 1);
    for ending in players.finish() {
        assert!(ending.count("rollbacks") > 20, "{}", ending.log);
        ending.assert_nobody_left();
    }
}

#[test]
fn delay_jitter_and_loss_bring_rollbacks_and_no_difference() {
    std::thread::scope(|scope| {
        scope.spawn(|| play_with_rollbacks(2, Conditions::PoorAndFiltered, 2000));
        scope.spawn(|| play_with_rollbacks(4, Conditions::Poor, 2000));
        scope.spawn(|| play_with_rollbacks(3, Conditions::PoorAndFiltered, 600));
    });
}

/// The number of the run chooses the victim and the tick.
fn kill_one_of_four(run: u64) {
    const TICKS: u64 = 400;
    let script = "on('tick', function() print('tick ' .. world.tick() .. '.') end)";
    let ticker = [
        ("mods/ticker/mod.ron", "Mod()"),
        ("mods/ticker/scripts/main.lua", script),
    ];
    let game = format!("{BATTLE} --mod ticker");
    let mut players = Players::host(Sandbox::new("", &ticker), &game, 4, TICKS);
    let relay = Relay::new(players.address, Conditions::Poor);
    players.join(relay.address, 3);

    let victim = run as usize % 4;
    let last_tick = 60 + roll(3, run) % 200;
    players.processes[victim].wait_for(&format!("tick {last_tick}."));
    players.processes.remove(victim);

    for ending in players.finish() {
        let log = ending.log;
        assert_says(&log, &[&format!("player {} has left", victim + 1)]);
        assert_eq!(log.matches("has left").count(), 1, "another left: {log}");
        let prints = log.matches("tick ").count() as u64;
        assert_eq!(prints, TICKS, "each tick prints once");
    }
}

/// `KILL_RUNS=80 cargo test killed` makes a long run.
#[test]
fn the_rest_go_on_when_any_one_is_killed() {
    let runs = std::env::var("KILL_RUNS").map_or(4, |text| text.parse().unwrap());
    for first in (0..runs).step_by(4) {
        std::thread::scope(|scope| {
            for run in first..first + 4 {
                scope.spawn(move || kill_one_of_four(run));
            }
        });
    }
}

/// Returns a real packet, spoilt in four ways.
fn spoil(packet: &[u8], place: usize) -> [Vec<u8>; 4] {
    let mut flipped = packet.to_vec();
    flipped[place] ^= 0x80;
    let mut oversized = packet.to_vec();
    oversized.resize(2000, 0x80);
    [flipped, packet[..place].to_vec(), oversized, vec![0x80]]
}

#[test]
fn malformed_oversized_and_repeated_packets_arrive_during_a_match_and_change_nothing() {
    const ROUNDS: u64 = 200;
    let main = "on('tick', function()
        state.presses = (state.presses or 0) + (input.held('fire', 2) and 1 or 0)
        print('tick ' .. world.tick() .. '.')
    end)";
    let game = "t --set game.ticks_per_second=240";
    let mut players = Players::host(Sandbox::new(main, &[]), game, 2, 1200);
    let relay = Relay::new(players.address, Conditions::Perfect);
    players.join(relay.address, 1);

    // Only packets of the match are copied, and none of the lobby's.
    players.wait_for_host("tick 30.");
    relay.take_traffic();
    players.wait_for_host("tick 60.");
    let real_packets = relay.take_traffic().to_host;
    let stranger = loopback_socket();
    for round in 0..ROUNDS {
        let packet = &real_packets[roll(4, round) as usize % real_packets.len()];
        stranger.send_to(packet, players.address).unwrap();
        for spoilt in spoil(packet, roll(5, round) as usize % packet.len()) {
            stranger.send_to(&spoilt, players.address).unwrap();
        }
        // A pause keeps the host's socket from overflowing.
        std::thread::sleep(Duration::from_millis(3));
    }

    let endings = players.finish();
    let [host, guest] = &endings[..] else {
        panic!("two played");
    };
    // The system may lose a few, but so many cannot be of only three of the four sorts.
    let dropped = host.count("dropped_packets");
    assert!(3 * ROUNDS < dropped && dropped <= 4 * ROUNDS, "{dropped}");
    assert!(
        host.count("repeated_packets") > ROUNDS / 2,
        "{}",
        host.summary
    );
    assert_eq!(guest.count("dropped_packets"), 0);
    host.assert_nobody_left();
    guest.assert_nobody_left();
}

#[test]
fn a_mismatch_names_the_mod_or_file_and_a_latecomer_is_told() {
    let host = Sandbox::empty();
    host.ok("new mod watch --game bomberman");
    let mut players = Players::host(host, "bomberman --mod watch", 2, 100_000);
    let join = format!("join {} --headless", players.address);

    let guest = Sandbox::empty();
    let lacking = "the mod watch, which the guest lacks";
    assert_says(guest.fails(&join), &[lacking]);

    guest.ok("new mod watch --game bomberman");
    let with_another = format!("{join} --mod diseases");
    assert_says(guest.fails(&with_another), &["mod diseases was added"]);

    guest.replace("mods/watch/content/watch.ron", "8", "9");
    let changed = "mods/watch/content/watch.ron changed";
    assert_says(guest.fails(&join), &[changed]);
    players.wait_for_host(changed);

    players.join(players.address, 1);
    players.wait_for_host("the match has begun");
    assert_says(players.sandbox.fails(&join), &["the match has begun"]);
}

#[test]
fn a_game_with_one_seat_cannot_be_hosted() {
    let complaint = Sandbox::empty().fails("host pacman --headless --bind 127.0.0.1:0");
    assert_says(complaint, &["pacman seats 1"]);
}

#[test]
fn a_desync_stops_both_sides_and_leaves_each_a_replay() {
    // Each rollback counts again, and the two sides do not roll back alike.
    let main = "local runs = 0 on('tick', function() runs = runs + 1 state.runs = runs end)";
    let mut players = Players::host(Sandbox::new(main, &[]), "t", 2, 100_000);
    let relay = Relay::new(players.address, Conditions::PoorAndFiltered);
    players.join(relay.address, 1);
    for process in &mut players.processes {
        let (status, log) = process.finish();
        assert_eq!(status, 1, "{log}");
        assert_says(&log, &["the players' matches differ at tick"]);
        let (_, replay) = log.split_once("a replay of it is in ").unwrap();
        assert!(Path::new(replay.trim()).exists(), "{log}");
    }
}

#[test]
fn the_wheel_of_one_player_reaches_the_other() {
    let game = r#"Game(gridwright: "0.2", title: "T", players: 2, ticks_per_second: 240)"#;
    let main = "on('tick', function()
        state.turns = (state.turns or 0) + math.abs(input.wheel(1))
        if world.tick() == 500 then print('turned', state.turns > 0) end
    end)";
    let sandbox = Sandbox::new(main, &[(crate::support::GAME_RON, game)]);
    let mut players = Players::host(sandbox, "t", 2, 600);
    players.join(players.address, 1);
    for ending in players.finish() {
        assert_says(ending.log, &["turned\ttrue"]);
    }
}

#[test]
fn a_match_over_the_network_has_no_slots_and_says_so() {
    let main = "on('tick', function()
        if world.tick() == 20 then saves.write('run') end
        if world.tick() == 30 then print('slots', #saves.list()) end
    end)";
    let mut players = Players::host(Sandbox::new(main, &[]), "t", 2, 60);
    players.join(players.address, 1);
    for ending in players.finish() {
        assert_says(ending.log, &["slots\t0", "over the network is not saved"]);
    }
}
