//! `gridwright check`.

mod reading;
mod report;
mod trial;

use crate::{Outcome, options::Shared, run::seed_range, say, test, warn};
use clap::Args;
use gridwright::{
    Fault,
    internal::{Driver, Match, Rules, Selection, Suite, VmOptions},
};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::ops::RangeInclusive;
use trial::Trial;

const INSTRUMENTED: VmOptions = VmOptions {
    instrumented: true,
    never_native: true,
};

/// Vet a game and its mods: content, tests, and play with reloads and rewinds
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright check bomberman --mod diseases
  gridwright check pacman --seeds 1..100 --ticks 20000")]
pub struct Check {
    game: String,
    /// Each is played by bots and by random input
    #[arg(long, value_name = "A..B", value_parser = seed_range, default_value = "1..8")]
    seeds: RangeInclusive<u64>,
    /// The length of each match
    #[arg(long, value_name = "N", default_value_t = 2000)]
    ticks: u64,
}

impl Check {
    pub fn run(self, shared: &Shared) -> Outcome {
        let (project, selection) = (shared.project()?, shared.selection(&self.game));
        let rules = Rules::new(project.load(&selection)?)?;
        let handlers = Match::new(rules.clone(), VmOptions::default())?.handlers();
        let mut plain = Selection {
            mods: Vec::new(),
            ..selection
        };
        plain.overrides.retain(|path, _| !path.starts_with("mods."));
        let plain = rules
            .sources
            .mods()
            .next()
            .and_then(|_| project.load(&plain).and_then(Rules::new).ok());

        // A game's tests state its own rules, which mods are free to change.
        let mut suites = Suite::all_of(&project, project.game(&self.game)?, &Selection::default())?;
        for name in rules.sources.mods() {
            suites.extend(Suite::all_of(
                &project,
                project.find_mod(name)?,
                &Selection::new(&self.game),
            )?);
        }
        let plans: Vec<_> = self
            .seeds
            .clone()
            .take(1 << 20)
            .flat_map(|seed| [(seed, Driver::Bots), (seed, Driver::Random)])
            .collect();
        let style = ProgressStyle::with_template("{msg:7} {wide_bar} {pos}/{len}")
            .unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::new(plans.len() as u64 + 1)
            .with_style(style)
            .with_message("testing");
        bar.tick();
        let reports = Suite::run_all(&suites, &project, "", INSTRUMENTED);
        bar.set_message("playing");
        bar.inc(1);
        let trials = plans.into_par_iter().with_max_len(1).map(|(seed, driver)| {
            Trial::run(shared, &rules, plain.as_ref(), seed, driver, self.ticks)
        });
        let trials: Vec<_> = trials.inspect(|_| bar.inc(1)).collect();
        bar.finish_and_clear();

        let [passed, failed, pending] = test::print(&reports, false);
        say(format!(
            "tests: {passed} passed, {failed} failed, {pending} pending"
        ));
        report::outcomes(&trials, self.ticks);
        report::times(&trials);
        report::unrun_lines(
            &rules,
            reports
                .iter()
                .map(|report| &report.coverage)
                .chain(trials.iter().map(|trial| &trial.coverage)),
        );

        let mut faults: Vec<Fault> = rules.warnings.clone();
        faults.extend(reading::quarrels(&rules));
        faults.extend(reading::idle_handlers(
            &rules,
            &handlers,
            trials.iter().flat_map(|trial| &trial.emitted),
        ));
        // One fault shows in many matches. The first of them speaks for all, and errors before warnings.
        let mut found: Vec<_> = trials.iter().flat_map(|trial| &trial.faults).collect();
        found.sort_by_key(|fault| fault.is_warning());
        for fault in found {
            let is_alike = |other: &Fault| {
                (other.file(), other.line()) == (fault.file(), fault.line())
                    && (fault.line().is_some() || other.message() == fault.message())
            };
            if !faults.iter().any(is_alike) {
                faults.push(fault.clone());
            }
        }
        faults.iter().for_each(warn);
        let warnings = faults.iter().filter(|fault| fault.is_warning()).count();
        let errors = faults.len() - warnings + failed;
        say(format!(
            "{}: {errors} errors, {warnings} warnings",
            if errors == 0 { "passed" } else { "FAILED" }
        ));
        Ok(errors == 0)
    }
}
