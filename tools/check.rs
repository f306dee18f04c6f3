//! `gridwright check`.

use crate::coverage::describe_unrun_lines;
use crate::ending::Status;
use crate::options::{SharedArgs, parse_seeds};
use crate::output;
use crate::test::{describe_tally, print_tests};
use anyhow::Result;
use clap::Args;
use gridwright::internal::{BotStatistics, CheckPlan, CheckProgress, CheckReport, Tally, check};
use indicatif::{ProgressBar, ProgressStyle};
use std::ops::RangeInclusive;
use std::time::Duration;

/// Vet a game and its mods: content, tests, invariants, and play with reloads and rewinds
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright check bomberman --mod diseases
  gridwright check pacman --seeds 1..100 --ticks 20000")]
pub struct CheckCommand {
    game: String,
    /// Each is played by bots and by random input
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, default_value = "1..8")]
    seeds: RangeInclusive<u64>,
    /// The length of each match
    #[arg(long, value_name = "N", default_value_t = 2000)]
    ticks: u64,
    /// Draw in this one of the game's languages, and not in each by turns
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
}

impl CheckCommand {
    /// Runs the check and prints its report. Warnings alone are no failure.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        let project = shared.project()?;
        let plan = CheckPlan {
            selection: shared.selection(&self.game),
            seeds: self.seeds,
            ticks: self.ticks,
            language: self.language,
            failures: shared.scratch(),
            root: shared.root()?,
        };
        let style = ProgressStyle::with_template("{msg:9} {wide_bar} {pos}/{len}")?;
        let bar = ProgressBar::new(1).with_style(style);
        let report = check(&project, &plan, |progress| show_progress(&bar, progress));
        bar.finish_and_clear();
        let report = report?;

        print_tests(&report.suites, false);
        let tally = Tally::of(&report.suites);
        output::print(format!("tests: {}", describe_tally(tally)));
        if report.invariants > 0 {
            output::print(format!("invariants: {} tried", report.invariants));
        }
        print_statistics(&report, self.ticks);
        print_unrun_lines(&report);
        for fault in &report.faults {
            output::tell(fault);
        }
        let errors = report.errors();
        let warnings = report.warnings();
        let verdict = if errors == 0 { "passed" } else { "FAILED" };
        output::print(format!("{verdict}: {errors} errors, {warnings} warnings"));
        Ok(Status::success_if(errors == 0))
    }
}

/// All the tests together count as one step, and each match as another.
fn show_progress(bar: &ProgressBar, progress: CheckProgress) {
    match progress {
        CheckProgress::Testing => bar.set_message("testing"),
        CheckProgress::Playing(matches) => {
            bar.inc_length(matches as u64);
            bar.set_message("playing");
            bar.inc(1);
        }
        CheckProgress::Played => bar.inc(1),
        CheckProgress::Shrinking => bar.set_message("shrinking"),
    }
}

fn print_statistics(report: &CheckReport, ticks: u64) {
    let mut sets = if report.bots_without_mods.is_empty() {
        vec![("", &report.bots)]
    } else {
        vec![
            (" with the mods", &report.bots),
            (" without them", &report.bots_without_mods),
        ]
    };
    sets.retain(|(_, statistics)| !statistics.is_empty());
    for (label, statistics) in &sets {
        let outcomes = describe_outcomes(statistics);
        output::print(format!(
            "outcomes of bots within {ticks} ticks{label}: {outcomes}"
        ));
    }
    for (label, statistics) in &sets {
        let time = describe_script_time(statistics);
        output::print(format!("script time a tick{label}: {time}"));
    }
}

fn describe_outcomes(statistics: &BotStatistics) -> String {
    let mut counts = Vec::new();
    for (outcome, count) in &statistics.outcomes {
        counts.push(format!("{count} {outcome}"));
    }
    counts.join(", ")
}

fn describe_script_time(statistics: &BotStatistics) -> String {
    let ticks = statistics.ticks.max(1) as f64;
    let per_tick = |time: Duration| format!("{:.1} µs", time.as_secs_f64() * 1e6 / ticks);
    let mut shares = Vec::new();
    for (pack, &time) in &statistics.script_time {
        shares.push(format!("{pack} {}", per_tick(time)));
    }
    let total = per_tick(statistics.script_time.values().sum());
    format!("{total} ({})", shares.join(", "))
}

fn print_unrun_lines(report: &CheckReport) {
    let mut lines = Vec::new();
    for script in &report.coverage.scripts {
        if let Some(unrun) = describe_unrun_lines(script) {
            lines.push(format!("  {}: {unrun}", script.path));
        }
    }
    if lines.is_empty() {
        output::print("lines that nothing ran: none");
    } else {
        output::print(format!("lines that nothing ran:\n{}", lines.join("\n")));
    }
}
