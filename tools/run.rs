//! `gridwright run`.

use crate::{
    Outcome,
    options::{Keeping, Players, Shared, catch_interrupt},
    say, warn,
};
use clap::Args;
use gridwright::{
    Fault,
    internal::{Driver, Effect, Reloader, Replay, Rules, Save, Session, Start, VmOptions},
};
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use std::{
    ops::RangeInclusive,
    path::Path,
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

/// Play a game without a window
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright run bomberman --bots --ticks 20000 --record match.gwreplay
  gridwright run pacman --bots --ticks 20000 --seeds 1..1000 --json")]
pub struct Run {
    game: String,
    /// Stop after this many more ticks, if the game has declared no outcome by then
    #[arg(long, value_name = "N", required_unless_present = "watch")]
    ticks: Option<u64>,
    /// Do not stop at an outcome, or when the game closes itself
    #[arg(long)]
    play_on: bool,
    /// Run at playing speed, and reload files when they change
    #[arg(long)]
    watch: bool,
    /// End with a line of JSON
    #[arg(long)]
    json: bool,
    /// Play each of these seeds, both ends included, on all cores
    #[arg(long, value_name = "A..B", value_parser = seed_range, conflicts_with_all = ["seed", "watch", "record", "save", "load"])]
    seeds: Option<RangeInclusive<u64>>,
    #[command(flatten)]
    players: Players,
    #[command(flatten)]
    keeping: Keeping,
}

pub fn seed_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = first
        .parse()
        .ok()
        .zip(last.trim_start_matches('=').parse().ok())
        .map(|(first, last)| first..=last);
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "write it as 1..100".into())
}

pub fn build() -> VmOptions {
    VmOptions {
        never_native: std::env::var_os("GRIDWRIGHT_INTERPRET").is_some(),
        ..VmOptions::default()
    }
}

pub fn begin(
    rules: &Arc<Rules>,
    seed: u64,
    driver: Driver,
    build: VmOptions,
) -> Result<Session, Fault> {
    let input = driver.seating().input(&rules.content.game);
    Session::new(
        rules.clone(),
        Start::New {
            seed,
            profile: Default::default(),
            input,
        },
        build,
    )
}

pub fn load(path: &Path, rules: &Arc<Rules>) -> Result<Session, Fault> {
    let (session, warning) = Save::open(path, &rules.sources, |saved| {
        Session::new(rules.clone(), Start::Saved(saved), build())
    })?;
    warning.inspect(warn);
    Ok(session)
}

pub fn is_over(session: &Session) -> bool {
    let facts = session.current().status();
    facts.outcome.is_some() || facts.is_closed
}

pub fn print_effects(session: &mut Session, mut print: impl FnMut(String)) {
    for effect in session.take_effects() {
        match effect {
            Effect::Print(line) => print(line),
            Effect::Warning(fault) => warn(&fault),
            _ => {}
        }
    }
}

/// What a match came to, as `--json` prints it.
pub fn summary(session: &mut Session) -> Result<Json, Fault> {
    let (hash, tick, facts) = (
        format!("{:016x}", session.hash()?),
        session.tick_count(),
        session.current().status(),
    );
    let details = facts
        .outcome
        .as_ref()
        .and_then(|outcome| serde_json::from_str::<Json>(&outcome.details).ok());
    let (seed, outcome) = (
        session.current().world().streams.seed(),
        facts.outcome.as_ref().map(|outcome| &outcome.name),
    );
    Ok(
        json!({ "tick": tick, "hash": hash, "outcome": outcome, "details": details, "seed": seed, "closed": facts.is_closed }),
    )
}

pub fn closing_line(summary: &Json, as_json: bool) -> String {
    let text = |name| summary[name].as_str().unwrap_or("none");
    let details = Some(&summary["details"])
        .filter(|details| !details.is_null())
        .map(|details| format!(" {details}"))
        .unwrap_or_default();
    match as_json {
        true => summary.to_string(),
        false => format!(
            "seed {}, tick {}, hash {}, outcome {}{details}",
            summary["seed"],
            summary["tick"],
            text("hash"),
            text("outcome")
        ),
    }
}

pub fn with_replay(shared: &Shared, session: &mut Session, fault: Fault) -> Fault {
    let replay = Replay::of(session);
    shared
        .scratch()
        .keep_failure(fault, session.rules().sources.game(), &replay)
}

impl Run {
    pub fn run(self, shared: &Shared) -> Outcome {
        self.keeping.check()?;
        let (project, selection) = (shared.project()?, shared.selection(&self.game));
        let mut reloader = self
            .watch
            .then(|| Reloader::new(project.clone(), selection.clone()));
        let rules = Rules::new(
            reloader
                .as_mut()
                .map_or_else(|| project.load(&selection), Reloader::load)?,
        )?;
        rules.warnings.iter().for_each(warn);
        if let Some(seeds) = self.seeds.clone() {
            return Ok(self.run_seeds(shared, &rules, seeds));
        }
        let mut session = match &self.keeping.load {
            Some(path) => load(path, &rules)?,
            None => begin(
                &rules,
                shared.seed.unwrap_or(1),
                self.players.driver(),
                build(),
            )?,
        };
        session.keeps_everything = self.keeping.record.is_some();
        let result = self
            .play(shared, &mut session, reloader)
            .and_then(|()| summary(&mut session));
        print_effects(&mut session, say);
        let result = result.map_err(|fault| with_replay(shared, &mut session, fault));
        let is_kept = self.keeping.write(&mut session);
        say(closing_line(&result?, self.json));
        Ok(is_kept)
    }

    fn play(
        &self,
        shared: &Shared,
        session: &mut Session,
        mut reloader: Option<Reloader>,
    ) -> Result<(), Fault> {
        let (is_interrupted, mut due) = (catch_interrupt(), Instant::now());
        while self.ticks.is_none_or(|ticks| session.position() < ticks)
            && (self.play_on || !is_over(session))
            && !is_interrupted.load(Ordering::Relaxed)
        {
            print_effects(session, say);
            let Some(reloader) = &mut reloader else {
                session.step(self.players.driver())?;
                continue;
            };
            reload(session, reloader);
            if Instant::now() < due || session.failure().is_some() {
                std::thread::sleep(Duration::from_millis(2));
                continue;
            }
            let period = Duration::from_secs(1) / session.rules().content.game.ticks_per_second;
            due = (due + period).max(Instant::now() - period);
            if let Err(fault) = session.step(self.players.driver()) {
                warn(
                    &with_replay(shared, session, fault)
                        .note("the match waits, and runs this tick again once it is mended"),
                );
            }
        }
        session.failure().cloned().map_or(Ok(()), Err)
    }

    fn run_seeds(
        &self,
        shared: &Shared,
        rules: &Arc<Rules>,
        mut seeds: RangeInclusive<u64>,
    ) -> bool {
        let play = |seed, lines: &mut Vec<String>| {
            let mut session = begin(rules, seed, self.players.driver(), build())?;
            let mut result = Ok(());
            while result.is_ok()
                && Some(session.position()) < self.ticks
                && (self.play_on || !is_over(&session))
            {
                result = session.step(self.players.driver());
                print_effects(&mut session, |line| lines.push(line));
            }
            result
                .and_then(|()| summary(&mut session))
                .map_err(|fault| with_replay(shared, &mut session, fault))
        };
        let mut is_clean = true;
        while !seeds.is_empty() {
            let batch: Vec<_> = seeds
                .by_ref()
                .take(16 * rayon::current_num_threads())
                .collect();
            let results = batch.into_par_iter().with_max_len(1).map(|seed| {
                let mut lines = Vec::new();
                (seed, play(seed, &mut lines), lines)
            });
            for (seed, result, lines) in results.collect::<Vec<_>>() {
                lines.into_iter().for_each(say);
                is_clean &= result.is_ok();
                say(
                    match result
                        .inspect_err(|fault| warn(&fault.clone().note(format!("with seed {seed}"))))
                    {
                        Ok(summary) => closing_line(&summary, self.json),
                        Err(fault) if self.json => {
                            json!({ "seed": seed, "error": fault.message() }).to_string()
                        }
                        Err(fault) => format!("seed {seed}, error: {}", fault.message()),
                    },
                );
            }
        }
        is_clean
    }
}

fn reload(session: &mut Session, reloader: &mut Reloader) {
    reloader.watcher.take_notice().inspect(warn);
    let Some(sources) = reloader.poll() else {
        return;
    };
    match sources
        .and_then(|sources| session.prepare(sources))
        .and_then(|rules| session.reload(rules))
    {
        Ok(()) => {
            eprintln!("reloaded at tick {}", session.tick_count());
            session.rules().warnings.iter().for_each(warn);
        }
        Err(fault) => warn(&fault.note("the old rules play on")),
    }
}
