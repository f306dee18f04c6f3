//! The benchmarks. `tools/bench/run` runs them beside their peers, and `docs/benchmarks.md` explains them.

mod games;
mod growth;
mod peers;

use gridwright::internal::{Driver, Project, Rules, Selection, Session, Start, VmOptions};
use std::{process::Command, sync::Arc, time::Instant};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
const WORKLOADS: [(&str, fn()); 11] = [
    ("swarm", peers::swarm),
    ("flood", peers::flood),
    ("chain", growth::chain),
    ("idle", growth::idle),
    ("growth", growth::tenfold),
    ("games", games::speed),
    ("reload", games::reload),
    ("suites", games::suites),
    ("rollback", games::rollback),
    ("history", games::history),
    ("soak", games::soak),
];

fn start(rules: &Arc<Rules>, seed: u64, driver: Driver) -> Session {
    let start = Start::New {
        seed,
        profile: Default::default(),
        input: driver.seating().input(&rules.content.game),
    };
    Session::new(rules.clone(), start, VmOptions::default()).unwrap()
}

/// A game of one script, with `content.size`, and so many copies of a mod's script.
fn scripted(script: &str, size: usize, mods: usize) -> Session {
    let own = [
        (
            "content/b/game.ron",
            "(title: \"B\", legend: { '#': [\"wall\"] })",
        ),
        ("content/b/kinds.ron", include_str!("workloads/kinds.ron")),
        ("content/b/size.ron", &size.to_string()),
        ("scripts/b/main.lua", script),
    ];
    let mut files = Vec::from(own.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec())));
    for number in 0..mods {
        let script = format!("on('tick', function() state.mods.m{number}.roll = random() end)");
        files.extend(
            [("mod.ron", "Mod()".into()), ("scripts/main.lua", script)]
                .map(|(path, text)| (format!("mods/m{number}/{path}"), text.into())),
        );
    }
    let project = Project::from_files(files);
    let selection = Selection {
        mods: project.mods().into_iter().collect(),
        ..Selection::new("b")
    };
    start(
        &Rules::new(project.load(&selection).unwrap()).unwrap(),
        1,
        Driver::People,
    )
}

fn ticks(session: &mut Session, driver: Driver, count: usize) {
    for _ in 0..count {
        session
            .step(driver)
            .unwrap_or_else(|fault| panic!("{fault}"));
        session.take_effects();
    }
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed().as_secs_f64()
}

fn median(count: usize, sample: impl FnMut() -> f64) -> f64 {
    let mut samples: Vec<_> = std::iter::repeat_with(sample).take(count).collect();
    samples.sort_by(f64::total_cmp);
    samples[count / 2]
}

/// Seconds for each tick.
fn tick_time(session: &mut Session, count: usize) -> f64 {
    ticks(session, Driver::People, count);
    median(5, || seconds(|| ticks(session, Driver::People, count))) / count as f64
}

/// Resident megabytes. Only Linux tells.
fn megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status
        .split("VmRSS:")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) * 1024.0 / 1e6
}

/// Runs part of a workload in a process of its own, so that no other's memory counts.
fn apart(name: &str) {
    assert!(
        Command::new(std::env::current_exe().unwrap())
            .args(["--part", name])
            .status()
            .unwrap()
            .success()
    );
}

fn main() {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    if let [flag, part] = &words[..]
        && flag == "--part"
    {
        return match part.split_once(' ') {
            Some(("history", game)) => games::history_of(game),
            Some((_, game)) => games::soak_of(game),
            None => WORKLOADS
                .iter()
                .filter(|workload| workload.0 == part)
                .for_each(|workload| workload.1()),
        };
    }
    for (name, _) in WORKLOADS.iter().filter(|(name, _)| {
        words.iter().any(|word| word == name) || (words.is_empty() && *name != "soak")
    }) {
        println!("\n{name}");
        apart(name);
    }
}
