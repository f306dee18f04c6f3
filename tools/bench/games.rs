//! The bundled games.

use crate::matches::{REPOSITORY, play, start};
use crate::measure::{median, megabytes, megabytes_in_use, run_apart, seconds, sorted_samples};
use gridwright::internal::{Driver, Project, Reloader, Rules, Selection, Session, Sources, Start};
use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

const BINARY: &str = env!("CARGO_BIN_EXE_gridwright");

fn games() -> BTreeSet<String> {
    Project::new(REPOSITORY).games()
}

fn load(selection: &Selection) -> Arc<Rules> {
    Rules::new(Project::new(REPOSITORY).load(selection).unwrap()).unwrap()
}

fn with_all_its_mods(game: &str) -> Selection {
    let project = Project::new(REPOSITORY);
    let mut selection = Selection::new(game);
    for name in project.mods() {
        let manifest = project.find_mod(&name).unwrap().manifest().unwrap();
        if manifest.suits(game) {
            selection.mods.push(name);
        }
    }
    selection
}

fn match_of_bots(game: &str) -> Session {
    start(&load(&Selection::new(game)), Driver::Bots)
}

fn run_binary(command: &mut Command) {
    let output = command.output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{messages}");
}

/// Plays so many ticks, and starts another match whenever bots have finished one.
fn play_on(session: &mut Session, driver: Driver, ticks: u64) {
    for _ in 0..ticks {
        play(session, driver, 1);
        if session.current().status().outcome.is_some() && driver == Driver::Bots {
            restart(session, driver);
        }
    }
}

fn restart(session: &mut Session, driver: Driver) {
    let rules = session.rules().clone();
    let start = Start::New {
        seed: session.position(),
        profile: Default::default(),
        input: driver.seating().input(&rules.content.game),
    };
    session.restart(rules, start).unwrap();
}

/// Measures each game's ticks, its snapshots and its frames.
pub fn speed() {
    const TICKS: u64 = 20_000;
    for game in games() {
        let mut session = match_of_bots(&game);
        let ticks_per_second = session.rules().content.game.ticks_per_second;
        let playing_time = TICKS as f64 / f64::from(ticks_per_second);
        let time = median(3, || seconds(|| play_on(&mut session, Driver::Bots, TICKS)));
        let pace = playing_time / time;
        let restoring = milliseconds_during_play(&mut session, |session| {
            let game = session.current();
            game.restore(&game.snapshot().unwrap()).unwrap();
        });
        let drawing = milliseconds_during_play(&mut session, |session| {
            session.draw(0.5).unwrap();
        });
        println!(
            "{game:>9}: {pace:5.0} times playing speed, snapshot and restore {restoring:.2} ms, \
             a frame's scripts and scene {drawing:.2} ms"
        );
    }
}

/// The median time of some work, which is done at many different moments of a match.
fn milliseconds_during_play(session: &mut Session, work: fn(&mut Session)) -> f64 {
    median(101, || {
        play_on(session, Driver::Bots, 37);
        seconds(|| work(session)) * 1e3
    })
}

/// Measures the time from saving a script to the first tick under it.
pub fn reload() {
    for game in games() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let mut export = Command::new(BINARY);
        run_binary(export.args(["export", &game, "--root"]).arg(root));
        let project = Project::new(root).or(Project::new(REPOSITORY));
        let mut reloader = Reloader::new(project, Selection::new(&game));
        let mut session = start(&Rules::new(reloader.load().unwrap()).unwrap(), Driver::Bots);
        play(&mut session, Driver::Bots, 300);

        let path = root.join(format!("scripts/{game}/main.lua"));
        let mut edit = || {
            fs::write(&path, fs::read_to_string(&path).unwrap() + "-- edited\n").unwrap();
            let rules = session.prepare(wait_for_change(&mut reloader)).unwrap();
            session.reload(rules).unwrap();
            play(&mut session, Driver::Bots, 1);
        };
        let milliseconds = median(9, || seconds(&mut edit)) * 1e3;
        println!("{game:>9}: {milliseconds:.0} ms from the save to the first tick under it");
    }
}

fn wait_for_change(reloader: &mut Reloader) -> Sources {
    loop {
        std::thread::sleep(Duration::from_millis(1));
        if let Some(sources) = reloader.poll() {
            return sources.unwrap();
        }
    }
}

/// Measures `gridwright test` on all the bundled games and mods.
pub fn suites() {
    let run = || run_binary(Command::new(BINARY).args(["test", "--root", REPOSITORY]));
    println!("all bundled suites: {:.2} s", median(3, || seconds(run)));
}

/// Measures going back eight ticks and playing them again, as a network match does.
pub fn rollback() {
    let mut session = match_of_bots("bomberman");
    session.keyframe_ticks = 16;
    let times = sorted_samples(1000, || {
        play(&mut session, Driver::Bots, 9);
        seconds(|| {
            session.seek(session.position() - 8).unwrap();
            session.take_over().unwrap();
            play(&mut session, Driver::Bots, 8);
        })
    });
    let usual = times[500] * 1e3;
    let slow = times[990] * 1e3;
    println!(
        "8 ticks of a battle of four bots: {usual:.2} ms, and {slow:.2} ms at the 99th percentile"
    );
}

/// Runs [`history_of`] for each game.
pub fn history() {
    for game in games() {
        run_apart(&format!("history {game}"));
    }
}

/// Measures the memory after one hour of play and after two, and seeking in the last ten minutes.
pub fn history_of(game: &str) {
    /// Multiples of a prime scatter the seeks.
    const PRIME: u64 = 7919;
    let mut session = match_of_bots(game);
    let minute = 60 * u64::from(session.rules().content.game.ticks_per_second);
    play_on(&mut session, Driver::Bots, 60 * minute);
    let first = megabytes();
    play_on(&mut session, Driver::Bots, 60 * minute);
    let second = megabytes();

    let end = session.position();
    let mut slowest: f64 = 0.0;
    for count in 1..=300 {
        let position = end - count * PRIME % (10 * minute);
        slowest = slowest.max(seconds(|| session.seek(position).unwrap()) * 1e3);
    }
    println!(
        "{game:>9}: {first:.0} MB after an hour, {second:.0} MB after two, \
         the slowest of 300 seeks {slowest:.0} ms"
    );
}

/// Runs [`soak_of`] for each game.
pub fn soak() {
    for game in games() {
        run_apart(&format!("soak {game}"));
    }
}

/// Plays a million ticks with all of a game's mods. Bots and random input take turns, and there is
/// a reload and a frame after each round of 1,000 ticks. It prints the memory of each quarter.
pub fn soak_of(game: &str) {
    const ROUNDS: u64 = 1000;
    const ROUNDS_PER_TURN: u64 = 20;
    let rules = load(&with_all_its_mods(game));
    let mut session = start(&rules, Driver::Bots);
    let mut driver = Driver::Bots;
    let mut in_use = Vec::new();
    for round in 1..=ROUNDS {
        if round.is_multiple_of(ROUNDS_PER_TURN) {
            driver = match driver {
                Driver::Bots => Driver::Random,
                _ => Driver::Bots,
            };
            restart(&mut session, driver);
        }
        play_on(&mut session, driver, 1000);
        let reloaded = session.reload(rules.clone());
        if let Err(fault) = reloaded.and_then(|()| session.draw(0.5)) {
            panic!("{fault}");
        }
        in_use.push(megabytes_in_use());
        if round.is_multiple_of(ROUNDS / 4) {
            in_use.sort_by(f64::total_cmp);
            let (usual, most) = (in_use[in_use.len() / 2], in_use[in_use.len() - 1]);
            let resident = megabytes();
            println!(
                "{game:>9}: no error in {round} rounds; {usual:.0} MB in use, \
                 {most:.0} MB at most, and {resident:.0} MB resident"
            );
            in_use.clear();
        }
    }
}
