//! The bundled games.

use super::{REPOSITORY, apart, median, megabytes, seconds, start, ticks};
use gridwright::internal::{Driver, Project, Reloader, Rules, Selection, Session, Start};
use std::{fs, process::Command, sync::Arc, time::Duration};

const BINARY: &str = env!("CARGO_BIN_EXE_gridwright");

fn games() -> impl Iterator<Item = String> {
    Project::new(REPOSITORY).games().into_iter()
}

fn rules(game: &str, has_mods: bool) -> Arc<Rules> {
    let project = Project::new(REPOSITORY);
    let suits = |name: &String| {
        has_mods
            && project
                .find_mod(name)
                .unwrap()
                .manifest()
                .unwrap()
                .suits(game)
    };
    Rules::new(
        project
            .load(&Selection {
                mods: project.mods().into_iter().filter(suits).collect(),
                ..Selection::new(game)
            })
            .unwrap(),
    )
    .unwrap()
}

/// Plays so many ticks, and starts another match whenever one is over.
fn play_on(session: &mut Session, driver: Driver, count: u64) {
    for _ in 0..count {
        ticks(session, driver, 1);
        if session.current().status().outcome.is_some() && driver == Driver::Bots {
            restart(session, driver);
        }
    }
}

fn restart(session: &mut Session, driver: Driver) {
    let (rules, seed) = (session.rules().clone(), session.position());
    let input = driver.seating().input(&rules.content.game);
    session
        .restart(
            rules,
            Start::New {
                seed,
                profile: Default::default(),
                input,
            },
        )
        .unwrap();
}

pub fn speed() {
    for game in games() {
        let mut session = start(&rules(&game, false), 1, Driver::Bots);
        let rate = f64::from(session.rules().content.game.ticks_per_second);
        let pace = 20_000.0
            / rate
            / median(3, || {
                seconds(|| play_on(&mut session, Driver::Bots, 20_000))
            });
        let mut sample = |work: fn(&mut Session)| {
            median(101, || {
                play_on(&mut session, Driver::Bots, 37);
                seconds(|| work(&mut session)) * 1e3
            })
        };
        let both = sample(|session| {
            session
                .current()
                .restore(&session.current().snapshot().unwrap())
                .unwrap()
        });
        let frame = sample(|session| drop(session.draw(0.5).unwrap()));
        println!(
            "{game:>9}: {pace:5.0} times playing speed, snapshot and restore {both:.2} ms, a frame's scripts and scene {frame:.2} ms"
        );
    }
}

pub fn reload() {
    for game in games() {
        let folder = tempfile::tempdir().unwrap();
        Command::new(BINARY)
            .args(["export", &game, "--root"])
            .arg(folder.path())
            .output()
            .unwrap();
        let mut reloader = Reloader::new(
            Project::new(folder.path()).or(Project::new(REPOSITORY)),
            Selection::new(&game),
        );
        let mut session = start(
            &Rules::new(reloader.load().unwrap()).unwrap(),
            1,
            Driver::Bots,
        );
        ticks(&mut session, Driver::Bots, 300);
        let path = folder.path().join(format!("scripts/{game}/main.lua"));
        let mut edit = || {
            fs::write(&path, fs::read_to_string(&path).unwrap() + "-- edited\n").unwrap();
            let sources = std::iter::repeat_with(|| {
                (
                    std::thread::sleep(Duration::from_millis(1)),
                    reloader.poll(),
                )
                    .1
            })
            .flatten()
            .next();
            session
                .reload(session.prepare(sources.unwrap().unwrap()).unwrap())
                .unwrap();
            ticks(&mut session, Driver::Bots, 1);
        };
        println!(
            "{game:>9}: {:.0} ms from the save to the first tick under it",
            median(9, || seconds(&mut edit)) * 1e3
        );
    }
}

pub fn suites() {
    let run = || {
        assert!(
            Command::new(BINARY)
                .args(["test", "--root", REPOSITORY])
                .output()
                .unwrap()
                .status
                .success()
        )
    };
    println!("all bundled suites: {:.2} s", median(3, || seconds(run)));
}

pub fn rollback() {
    let mut session = start(&rules("bomberman", false), 1, Driver::Bots);
    session.keyframe_ticks = 16;
    let mut times = Vec::from_iter((0..1000).map(|_| {
        ticks(&mut session, Driver::Bots, 9);
        seconds(|| {
            session
                .seek(session.position() - 8)
                .and_then(|()| session.take_over())
                .unwrap();
            ticks(&mut session, Driver::Bots, 8);
        })
    }));
    times.sort_by(f64::total_cmp);
    println!(
        "8 ticks of a battle of four bots: {:.2} ms, and {:.2} ms at the 99th percentile",
        times[500] * 1e3,
        times[990] * 1e3
    );
}

pub fn history() {
    games().for_each(|game| apart(&format!("history {game}")));
}

pub fn history_of(game: &str) {
    let mut session = start(&rules(game, false), 1, Driver::Bots);
    let minute = 60 * u64::from(session.rules().content.game.ticks_per_second);
    let [first, second] = [(); 2].map(|()| {
        (
            play_on(&mut session, Driver::Bots, 60 * minute),
            megabytes(),
        )
            .1
    });
    let end = session.position();
    let slowest = (1..=300)
        .map(|count| seconds(|| session.seek(end - count * 7919 % (10 * minute)).unwrap()))
        .fold(0.0, f64::max);
    println!(
        "{game:>9}: {first:.0} MB after an hour, {second:.0} MB after two, the slowest of 300 seeks {:.0} ms",
        slowest * 1e3
    );
}

pub fn soak() {
    games().for_each(|game| apart(&format!("soak {game}")));
}

/// Bots and random input take turns, with a reload and a frame every 1,000 ticks.
pub fn soak_of(game: &str) {
    let rules = rules(game, true);
    let (mut session, mut memory) = (start(&rules, 1, Driver::Bots), Vec::new());
    for thousand in 1..=1000 {
        let driver = if thousand / 20 % 2 == 0 {
            Driver::Bots
        } else {
            Driver::Random
        };
        (thousand % 20 == 0).then(|| restart(&mut session, driver));
        play_on(&mut session, driver, 1000);
        session
            .reload(rules.clone())
            .and_then(|()| session.draw(0.5))
            .unwrap_or_else(|fault| panic!("{fault}"));
        memory.extend((thousand % 250 == 0).then(|| format!("{:.0}", megabytes())));
    }
    println!(
        "{game:>9}: no error in 1,000,000 ticks; {} MB after each quarter",
        memory.join(", ")
    );
}
