//! `gridwright run`.

use crate::ending::{self, Status};
use crate::options::{
    DEFAULT_SEED, FileArgs, PlayerArgs, SharedArgs, check_ending, parse_seeds, vm_options,
};
use crate::output;
use anyhow::Result;
use clap::Args;
use gridwright::Fault;
use gridwright::internal::{
    DataFolder, Effect, PictureStyle, PostMortem, Reloader, Rules, RunPlan, SeedResult, Session,
    Summary, attach_replay, new_match, play_seeds, save_screenshot,
};
use serde_json::json;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How long `--watch` sleeps when no tick is due.
const IDLE: Duration = Duration::from_millis(2);

/// Play a game without a window
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright run bomberman --bots --ticks 20000 --record match.gwreplay
  gridwright run bomberman --bots --ticks 900 --screenshot battle.png
  gridwright run pacman --bots --ticks 20000 --seeds 1..1000 --json")]
pub struct RunCommand {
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
    /// Show the game's texts in this one of its languages
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Write the last frame as a PNG file, at the game's own screen size
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Make the screenshot so many times as large, from 1 to 16
    #[arg(long, value_name = "N", default_value_t = 1, requires = "screenshot")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: u32,
    /// End with a line of JSON
    #[arg(long)]
    json: bool,
    /// Play each of these seeds, both ends included, on all cores
    #[arg(long, value_name = "A..B", value_parser = parse_seeds)]
    #[arg(conflicts_with_all = ["seed", "watch", "record", "save", "load", "screenshot"])]
    seeds: Option<RangeInclusive<u64>>,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    files: FileArgs,
}

impl RunCommand {
    /// Plays one match, or one for each seed.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        let plan = RunPlan {
            driver: self.players.driver(),
            ticks: self.ticks,
            plays_on: self.play_on,
        };
        match self.seeds.clone() {
            Some(seeds) => self.run_seeds(shared, plan, seeds),
            None => self.run_match(shared, plan),
        }
    }

    fn run_match(&self, shared: &SharedArgs, plan: RunPlan) -> Result<Status> {
        ending::catch_signals()?;
        self.files.check_replaceable()?;
        if let Some(path) = &self.screenshot {
            check_ending(path, "png")?;
        }
        let mut reloader = None;
        let rules = if self.watch {
            let watching = Reloader::new(shared.project()?, shared.selection(&self.game));
            Rules::new(reloader.insert(watching).load()?)?
        } else {
            shared.rules(&self.game)?
        };
        self.check_language(&rules)?;
        print_warnings(&rules);
        let seed = shared.seed.unwrap_or(DEFAULT_SEED);
        let mut session = match self.files.load(&rules)? {
            Some(session) => session,
            None => new_match(&rules, seed, plan.driver, vm_options()).map_err(|fault| {
                PostMortem::of_new_match(&rules, seed, plan.driver, fault).examine_quickly()
            })?,
        };
        session.keeps_everything = self.files.record.is_some();

        let failures = shared.scratch();
        let languages = self.language.as_slice();
        let played = match &mut reloader {
            Some(reloader) => play_and_reload(&mut session, plan, reloader, &failures, languages),
            None => play_at_full_speed(&mut session, plan, languages),
        };
        let summary = played.and_then(|()| Summary::of(&mut session));
        let summary = self.take_screenshot(&mut session, summary);
        print_effects(&mut session, languages);
        let summary = summary.map_err(|fault| attach_replay(fault, &mut session, &failures));
        let status = self.files.write(&mut session);
        output::print_summary(&summary?, self.json);
        Ok(status)
    }

    /// A match that has failed is shown as it was before that tick, and its failure comes first.
    fn take_screenshot(
        &self,
        session: &mut Session,
        summary: Result<Summary, Fault>,
    ) -> Result<Summary, Fault> {
        let Some(path) = &self.screenshot else {
            return summary;
        };
        let style = PictureStyle::new(self.scale, self.language.clone());
        let saved = save_screenshot(session, &style, path);
        let summary = summary?;
        saved?;
        Ok(summary)
    }

    fn run_seeds(
        &self,
        shared: &SharedArgs,
        plan: RunPlan,
        seeds: RangeInclusive<u64>,
    ) -> Result<Status> {
        let rules = shared.rules(&self.game)?;
        self.check_language(&rules)?;
        print_warnings(&rules);
        let mut status = Status::Success;
        for result in play_seeds(&rules, seeds, plan, vm_options(), &shared.scratch()) {
            if result.summary.is_err() {
                status = Status::Failure;
            }
            self.print_seed(&rules, result);
            if ending::is_stopping() {
                break;
            }
        }
        Ok(status)
    }

    fn check_language(&self, rules: &Rules) -> Result<(), Fault> {
        if let Some(code) = &self.language {
            rules.content.languages.find(code).map_err(Fault::new)?;
        }
        Ok(())
    }

    fn print_seed(&self, rules: &Rules, result: SeedResult) {
        print_in(self.language.as_slice(), rules, result.output);
        let fault = match result.summary {
            Ok(summary) => return output::print_summary(&summary, self.json),
            Err(fault) => fault,
        };
        let seed = result.seed;
        output::tell(fault.clone().note(format!("with seed {seed}")));
        if self.json {
            output::print(json!({ "seed": seed, "error": fault.message() }));
        } else {
            output::print(format!("seed {seed}, error: {}", fault.message()));
        }
    }
}

fn print_in(languages: &[String], rules: &Rules, mut effects: Vec<Effect>) {
    for effect in &mut effects {
        effect.resolve_texts(&rules.content.languages, languages);
    }
    output::print_effects(effects);
}

fn print_effects(session: &mut Session, languages: &[String]) {
    let effects = session.take_effects();
    print_in(languages, session.rules(), effects);
}

fn print_warnings(rules: &Rules) {
    for warning in &rules.warnings {
        output::tell(warning);
    }
}

fn play_at_full_speed(
    session: &mut Session,
    plan: RunPlan,
    languages: &[String],
) -> Result<(), Fault> {
    while !plan.is_done(session) && !ending::is_stopping() {
        print_effects(session, languages);
        session.step(plan.driver)?;
    }
    Ok(())
}

/// Fails if the match is still waiting at a failed tick when it is asked to stop.
fn play_and_reload(
    session: &mut Session,
    plan: RunPlan,
    reloader: &mut Reloader,
    failures: &DataFolder,
    languages: &[String],
) -> Result<(), Fault> {
    let mut next_tick = Instant::now();
    while !plan.is_done(session) && !ending::is_stopping() {
        print_effects(session, languages);
        reload_if_changed(session, reloader);
        if Instant::now() < next_tick || session.failure().is_some() {
            std::thread::sleep(IDLE);
            continue;
        }
        // After a stall, the match makes up for one tick at most.
        let period = Duration::from_secs(1) / session.rules().content.game.ticks_per_second;
        next_tick = (next_tick + period).max(Instant::now() - period);
        if let Err(fault) = session.step(plan.driver) {
            let fault = attach_replay(fault, session, failures);
            output::tell(fault.note("the match waits, and runs this tick again once it is mended"));
        }
    }
    match session.failure() {
        Some(fault) => Err(fault.clone()),
        None => Ok(()),
    }
}

fn reload_if_changed(session: &mut Session, reloader: &mut Reloader) {
    if let Some(notice) = reloader.watcher.take_notice() {
        output::tell(notice);
    }
    let Some(sources) = reloader.poll() else {
        return;
    };
    let rules = sources.and_then(|sources| session.prepare(sources));
    let earlier = session.rules().clone();
    match rules.and_then(|rules| session.reload(rules)) {
        Ok(()) => {
            let changes = session.rules().sources.describe_changes(&earlier.sources);
            output::tell(format!(
                "reloaded at tick {}: {changes}",
                session.tick_count()
            ));
            print_warnings(session.rules());
        }
        Err(fault) => output::tell(fault.note("the old rules play on")),
    }
}
