//! The benchmarks. `tools/bench/run` runs them beside their peers, and `docs/benchmarks.md`
//! explains them.

mod games;
mod growth;
mod matches;
mod measure;
mod peers;
mod plain;
mod rounds;
mod solver;
mod travel;

use measure::{PART_FLAG, run_apart};

/// Each has a name, by which the command line chooses it.
const WORKLOADS: [(&str, fn()); 15] = [
    ("plain", plain::all),
    ("swarm", peers::swarm),
    ("flood", peers::flood),
    ("path", peers::path),
    ("chain", growth::chain),
    ("idle", growth::idle),
    ("growth", growth::tenfold),
    ("travel", travel::all),
    ("games", games::speed),
    ("reload", games::reload),
    ("suites", games::suites),
    ("solver", solver::sokoban),
    ("rollback", games::rollback),
    ("history", games::history),
    ("soak", games::soak),
];
/// It takes so long that it runs only when it is named.
const LONG_WORKLOAD: &str = "soak";

fn find_workload(name: &str) -> fn() {
    let Some(&(_, workload)) = WORKLOADS.iter().find(|(known, _)| *known == name) else {
        let names = WORKLOADS.map(|(name, _)| name).join(", ");
        panic!("there is no workload {name:?}; there are {names}");
    };
    workload
}

/// Runs what [`run_apart`] has asked for: a workload, or a workload's share for one game.
fn run_part(part: &str) {
    match part.split_once(' ') {
        Some(("history", game)) => games::history_of(game),
        Some(("soak", game)) => games::soak_of(game),
        _ => find_workload(part)(),
    }
}

fn main() {
    let mut words: Vec<String> = std::env::args().skip(1).collect();
    // Cargo adds it.
    words.retain(|word| word != "--bench");
    if let [flag, part] = words.as_slice()
        && flag == PART_FLAG
    {
        return run_part(part);
    }
    if words.is_empty() {
        words.extend(WORKLOADS.map(|(name, _)| name.to_owned()));
        words.retain(|name| name != LONG_WORKLOAD);
    }
    for name in words {
        println!("\n{name}");
        run_apart(&name);
    }
}
