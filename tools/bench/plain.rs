//! Ordinary Lua, beside Lua 5.4 and LuaJIT.

use crate::matches::{scripted, time_ticks};
use crate::rounds::{Rounds, printed_number};
use std::process::Command;

const WORKLOADS: &str = include_str!("workloads/plain.lua");
const TICKS: usize = 600;

/// Returns our nanoseconds for an item, in a new match, so that compiling it counts too.
fn ours(choice: &str) -> f64 {
    let script = format!(
        "{choice}
        on('start', function() state.data, state.items = workload.begin(), workload.items end)
        on('tick', function() workload.step(state.data) end)"
    );
    let mut session = scripted(&script, 0, 0);
    let seconds = time_ticks(&mut session, TICKS);
    let items: f64 = session.evaluate("state.items").unwrap().parse().unwrap();
    seconds / TICKS as f64 / items * 1e9
}

fn in_interpreter(program: &str, choice: &str) -> f64 {
    let script = format!(
        "{choice}
        local data, began = workload.begin(), os.clock()
        for _ = 1, {TICKS} do workload.step(data) end
        print((os.clock() - began) / {TICKS} / workload.items * 1e9)"
    );
    printed_number(Command::new(program).args(["-e", &script]))
}

/// Measures one item of each workload.
pub fn all() {
    for name in ["life", "list", "names", "records", "sort"] {
        let choice = format!("local workload = (function() {WORKLOADS} end)().{name}");
        for peer in ["lua5.4", "luajit"] {
            let rounds = Rounds::play(|| ours(&choice), || in_interpreter(peer, &choice));
            println!("{name:>9}: {}", rounds.describe(peer));
        }
    }
}
