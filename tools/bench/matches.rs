//! Starting and playing the matches that are measured.

use crate::measure::{median, seconds};
use gridwright::internal::{Driver, Project, Rules, Selection, Session, VmOptions, new_match};
use std::sync::Arc;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// Starts a match with seed 1.
pub fn start(rules: &Arc<Rules>, driver: Driver) -> Session {
    new_match(rules, 1, driver, VmOptions::default()).unwrap()
}

/// Starts a game of one script, which finds its size in `content.size`, with so many small mods.
pub fn scripted(script: &str, size: usize, mods: usize) -> Session {
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    let mut add = |path: &str, text: &str| files.push((path.into(), text.into()));
    let game = r#"(title: "B", legend: { '#': ["wall"] })"#;
    add("content/b/game.ron", game);
    add("content/b/kinds.ron", include_str!("workloads/kinds.ron"));
    add("content/b/size.ron", &size.to_string());
    add("scripts/b/main.lua", script);
    for number in 0..mods {
        let script = format!("on('tick', function() state.mods.m{number}.roll = random() end)");
        add(&format!("mods/m{number}/mod.ron"), "Mod()");
        add(&format!("mods/m{number}/scripts/main.lua"), &script);
    }
    let project = Project::from_files(files);
    let mut selection = Selection::new("b");
    selection.mods.extend(project.mods());
    let rules = Rules::new(project.load(&selection).unwrap()).unwrap();
    start(&rules, Driver::People)
}

/// Plays so many ticks.
pub fn play(session: &mut Session, driver: Driver, ticks: usize) {
    for _ in 0..ticks {
        if let Err(fault) = session.step(driver) {
            panic!("{fault}");
        }
        session.take_effects();
    }
}

/// Returns how many seconds so many ticks take, with no input.
pub fn time_ticks(session: &mut Session, ticks: usize) -> f64 {
    seconds(|| play(session, Driver::People, ticks))
}

/// Returns the seconds for one tick: the median of five runs of so many, after one to warm up.
pub fn seconds_per_tick(session: &mut Session, ticks: usize) -> f64 {
    play(session, Driver::People, ticks);
    median(5, || time_ticks(session, ticks)) / ticks as f64
}
