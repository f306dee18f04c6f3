//! The workloads that other engines can run too.

use crate::matches::{REPOSITORY, play, scripted, seconds_per_tick, time_ticks};
use crate::measure::median;
use crate::rounds::{Rounds, printed_number};
use gridwright::internal::Driver;
use std::process::Command;

/// About so many cells are flooded in one sample.
const WORK_PER_SAMPLE: usize = 200_000;
/// A round of the swarm is ten seconds of play, so that what the history costs counts too.
const SWARM_TICKS: usize = 600;
/// A round of the largest swarm is cut short after so many steps, which take about half a minute.
const MOST_STEPS: usize = 60_000_000;
/// More would take longer than a script may.
const WALKERS_PLACED_AT_ONCE: usize = 100_000;

/// Returns the peer's nanoseconds, or NaN if it is not installed.
fn measure_peer(workload: &str, size: usize) -> f64 {
    let Some(python) = std::env::var_os("PEER_PYTHON") else {
        return f64::NAN;
    };
    let script = format!("{REPOSITORY}/tools/bench/peers/measure.py");
    printed_number(Command::new(python).args([&script, workload, &size.to_string()]))
}

/// Takes turns with a peer, and describes the result.
fn compare(workload: &str, size: usize, peer: &str, mut seconds: impl FnMut() -> f64) -> String {
    let rounds = Rounds::play(|| seconds() * 1e9, || measure_peer(workload, size));
    format!("{size:>9}: {}", rounds.describe(peer))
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
        let ticks = SWARM_TICKS.min(MOST_STEPS / walkers);
        let comparison = compare("swarm", walkers, "Lab2D", || {
            time_ticks(&mut session, ticks) / (ticks * walkers) as f64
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
    let quiet_sound = "world.sound_map(16, 16, 8)";
    let small = call_microseconds(quiet_sound, 32);
    let large = call_microseconds(quiet_sound, 4096);
    println!("a quiet sound: {small:.1} µs on a side of 32, {large:.1} µs on one of 4096");
}

/// Measures a tick that makes one call on an empty board.
fn call_microseconds(call: &str, side: usize) -> f64 {
    const TICKS: usize = 2000;
    let script = format!(
        "on('start', function() world.reset(content.size, content.size) end)
        on('tick', function() {call} end)"
    );
    let mut session = scripted(&script, side, 0);
    median(5, || time_ticks(&mut session, TICKS)) / TICKS as f64 * 1e6
}

/// Measures a route between random cells among walls, and then a route of three steps.
pub fn path() {
    const SIDE: usize = 256;
    const ROUTES: usize = 600;
    const SCRIPT: &str = "local side, walk = content.size, { blocked_by = { 'wall' } }
        local function free_cell()
            local x, y = random(0, side - 1), random(0, side - 1)
            if world.at(x, y) then return free_cell() end
            return x, y
        end
        on('start', function()
            world.reset(side, side)
            for cell = 0, side * side - 1 do
                if random() < 0.2 then world.spawn('wall', cell % side, cell // side) end
            end
        end)
        on('tick', function()
            local x, y = free_cell()
            local to_x, to_y = free_cell()
            world.path(x, y, to_x, to_y, walk)
        end)";
    let mut session = scripted(SCRIPT, SIDE, 0);
    let comparison = compare("path", SIDE, "libtcod", || {
        time_ticks(&mut session, ROUTES) / ROUTES as f64
    });
    println!("{comparison}");

    let short_route = "world.path(16, 16, 19, 16, { blocked_by = { 'wall' } })";
    let small = call_microseconds(short_route, 100);
    let large = call_microseconds(short_route, 1000);
    println!("three steps: {small:.1} µs on a side of 100, {large:.1} µs on one of 1000");
}
