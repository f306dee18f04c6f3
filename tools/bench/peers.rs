//! The workloads that other engines can run too.

use crate::matches::{REPOSITORY, play, scripted, seconds_per_tick, time_ticks};
use crate::measure::median;
use gridwright::internal::Driver;
use std::process::Command;

const ROUNDS: usize = 5;
/// About so many walkers or cells are worked on in one sample.
const WORK_PER_SAMPLE: usize = 200_000;
/// More would take longer than a script may.
const WALKERS_PLACED_AT_ONCE: usize = 100_000;

/// Nanoseconds for one unit of work, here and in the peer.
struct Round {
    ours: f64,
    theirs: f64,
}

impl Round {
    fn ratio(&self) -> f64 {
        self.theirs / self.ours
    }
}

/// Returns the peer's nanoseconds, or NaN if it is not installed.
fn measure_peer(workload: &str, size: usize) -> f64 {
    let Some(python) = std::env::var_os("PEER_PYTHON") else {
        return f64::NAN;
    };
    let script = format!("{REPOSITORY}/tools/bench/peers/measure.py");
    let mut command = Command::new(python);
    let Ok(output) = command
        .args([&script, workload, &size.to_string()])
        .output()
    else {
        return f64::NAN;
    };
    let text = String::from_utf8_lossy(&output.stdout);
    text.trim().parse().unwrap_or(f64::NAN)
}

/// Takes turns with a peer, and describes the round whose ratio is the median.
fn compare(workload: &str, size: usize, peer: &str, mut seconds: impl FnMut() -> f64) -> String {
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push(Round {
            ours: seconds() * 1e9,
            theirs: measure_peer(workload, size),
        });
    }
    // With no peer every ratio is NaN, and our own times decide.
    rounds.sort_by(|a, b| {
        let by_ratio = a.ratio().total_cmp(&b.ratio());
        by_ratio.then(a.ours.total_cmp(&b.ours))
    });
    let middle = &rounds[ROUNDS / 2];
    let Round { ours, theirs } = middle;
    let ratio = middle.ratio();
    format!("{size:>9}: {ours:6.1} ns, {peer} {theirs:6.1} ns, {ratio:4.1} times as fast")
}

/// Measures one walker's tick, among walls, coins and other walkers.
pub fn swarm() {
    for walkers in [100, 1000, 10_000, 100_000, 1_000_000] {
        let mut session = scripted(include_str!("workloads/swarm.lua"), walkers, 0);
        for placed in (0..walkers).step_by(WALKERS_PLACED_AT_ONCE) {
            let up_to = walkers.min(placed + WALKERS_PLACED_AT_ONCE);
            let grow = format!("emit('grow', {{ up_to = {up_to} }})");
            session.evaluate(&grow).unwrap();
        }
        let ticks = (WORK_PER_SAMPLE / walkers).max(5);
        let comparison = compare("swarm", walkers, "Lab2D", || {
            seconds_per_tick(&mut session, ticks) / walkers as f64
        });
        let mut per_step = |counter: &str| -> f64 {
            let code = format!("state.{counter} / world.tick() / {walkers}");
            session.evaluate(&code).unwrap().parse().unwrap()
        };
        let bumps = per_step("bumps");
        let coins = per_step("coins");
        println!("{comparison}; {bumps:.2} bumps and {coins:.2} coins a step");
    }
}

/// Measures one cell of a sound that fills the board, and then a sound that stays near its source.
pub fn flood() {
    // It builds one row of walls a tick, and floods the board on every tick after that.
    const SCRIPT: &str = "local side = content.size
        on('start', function() world.reset(side, side) end)
        on('tick', function()
            if world.tick() <= side then
                for x = 0, side - 1 do
                    if random() < 0.2 then world.spawn('wall', x, world.tick() - 1) end
                end
            else
                assert(world.sound_map(side // 2, side // 2, 4 * side):at(0, 0) > 0)
            end
        end)";
    for side in [64, 256, 1024, 3072] {
        let mut session = scripted(SCRIPT, side, 0);
        play(&mut session, Driver::People, side);
        let cells = side * side;
        let comparison = compare("flood", side, "libtcod", || {
            seconds_per_tick(&mut session, 1 + WORK_PER_SAMPLE / cells) / cells as f64
        });
        println!("{comparison}");
    }
    let small = quiet_sound_microseconds(32);
    let large = quiet_sound_microseconds(4096);
    println!("a quiet sound: {small:.1} µs on a side of 32, {large:.1} µs on one of 4096");
}

fn quiet_sound_microseconds(side: usize) -> f64 {
    const SCRIPT: &str = "on('start', function() world.reset(content.size, content.size) end)
        on('tick', function() world.sound_map(16, 16, 8) end)";
    const TICKS: usize = 2000;
    let mut session = scripted(SCRIPT, side, 0);
    median(5, || time_ticks(&mut session, TICKS)) / TICKS as f64 * 1e6
}
