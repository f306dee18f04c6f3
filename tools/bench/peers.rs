//! The workloads that other engines can run too.

use super::{REPOSITORY, median, scripted, seconds, tick_time};
use std::process::Command;

/// Nanoseconds, or NaN if the peers are not installed.
fn peer(workload: &str, size: usize) -> f64 {
    let script = format!("{REPOSITORY}/tools/bench/peers/measure.py");
    let output = std::env::var_os("PEER_PYTHON").and_then(|python| {
        Command::new(python)
            .args([&script, workload, &size.to_string()])
            .output()
            .ok()
    });
    output
        .and_then(|output| String::from_utf8_lossy(&output.stdout).trim().parse().ok())
        .unwrap_or(f64::NAN)
}

/// Takes turns with the peer, and prints the round whose ratio is the median.
fn compare(workload: &str, size: usize, name: &str, mut ours: impl FnMut() -> f64) {
    let mut rounds: Vec<_> = (0..5)
        .map(|_| (ours() * 1e9, peer(workload, size)))
        .collect();
    rounds.sort_by(|a, b| {
        (a.1 / a.0)
            .total_cmp(&(b.1 / b.0))
            .then(a.0.total_cmp(&b.0))
    });
    let (ours, theirs) = rounds[2];
    print!(
        "{size:>9}: {ours:6.1} ns, {name} {theirs:6.1} ns, {:4.1} times as fast",
        theirs / ours
    );
}

pub fn swarm() {
    for walkers in [100, 1000, 10_000, 100_000, 1_000_000] {
        let mut session = scripted(include_str!("workloads/swarm.lua"), walkers, 0);
        for up_to in (0..walkers)
            .step_by(100_000)
            .map(|placed| walkers.min(placed + 100_000))
        {
            session
                .evaluate(&format!("emit('grow', {{ up_to = {up_to} }})"))
                .unwrap();
        }
        compare("swarm", walkers, "Lab2D", || {
            tick_time(&mut session, (200_000 / walkers).max(5)) / walkers as f64
        });
        let rates = format!(
            "('%.2f bumps and %.2f coins a step'):format(state.bumps / world.tick() / {walkers}, state.coins / world.tick() / {walkers})"
        );
        println!("; {}", session.evaluate(&rates).unwrap().trim_matches('"'));
    }
}

pub fn flood() {
    const SCRIPT: &str = "local side = content.size
        on('start', function() world.reset(side, side) end)
        on('tick', function()
            if world.tick() <= side then
                for x = 0, side - 1 do if random() < 0.2 then world.spawn('wall', x, world.tick() - 1) end end
            else
                assert(world.sound_map(side // 2, side // 2, 4 * side):at(0, 0) > 0)
            end
        end)";
    for side in [64, 256, 1024, 3072] {
        let mut session = scripted(SCRIPT, side, 0);
        super::ticks(&mut session, Default::default(), side);
        compare("flood", side, "libtcod", || {
            tick_time(&mut session, 1 + 200_000 / (side * side)) / (side * side) as f64
        });
        println!();
    }
    let quiet = |side| {
        let mut session = scripted(
            "on('start', function() world.reset(content.size, content.size) end) on('tick', function() world.sound_map(16, 16, 8) end)",
            side,
            0,
        );
        median(5, || {
            seconds(|| super::ticks(&mut session, Default::default(), 2000))
        }) / 2000.0
            * 1e6
    };
    println!(
        "a quiet sound: {:.1} µs on a side of 32, {:.1} µs on one of 4096",
        quiet(32),
        quiet(4096)
    );
}
