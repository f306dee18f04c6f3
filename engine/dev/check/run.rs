//! The whole of `check`, from a plan to a report.

use super::findings::{Finding, Symptom};
use super::invariants::InvariantFile;
use super::lints::{conflicts_between_mods, damaged_recordings, idle_handlers};
use super::playthrough::{INSTRUMENTED, InputRecording, Playthrough};
use super::shrink::TestWriter;
use super::statistics::BotStatistics;
use super::translations::translation_warnings;
use super::trial::Trial;
use crate::Fault;
use crate::dev::coverage::CoverageReport;
use crate::dev::suites::{Suite, SuiteReport, Tally};
use crate::packs::{Project, Role, Selection};
use crate::runtime::{DataFolder, Driver};
use crate::script::{Match, Rules, VmOptions};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

/// Every trial is kept until the end, so seeds past this many are not played.
const MOST_SEEDS: usize = 1 << 20;

/// What to check.
pub struct CheckPlan {
    /// The game, with its mods and values.
    pub selection: Selection,
    /// Each seed is played by bots and by random input.
    pub seeds: RangeInclusive<u64>,
    /// The length of each match.
    pub ticks: u64,
    /// The one language to draw in. With `None`, the frames take turns at all of the game's.
    pub language: Option<String>,
    /// Where the replays of faults are written.
    pub failures: DataFolder,
    /// The project's own folder, among whose tests those that show faults are written.
    pub root: PathBuf,
}

/// How far a check has come.
pub enum CheckProgress {
    /// The tests are about to run.
    Testing,
    /// The tests have run, and so many matches are about to be played.
    Playing(usize),
    /// One more match has been played.
    Played,
    /// The matches have been played, and the input behind their errors is about to be cut down.
    Shrinking,
}

/// What a check has found.
pub struct CheckReport {
    /// The results of the game's tests and the mods'.
    pub suites: Vec<SuiteReport>,
    /// How the bots fared.
    pub bots: BotStatistics,
    /// How they fared in the game alone. It counts no matches unless a mod is on.
    pub bots_without_mods: BotStatistics,
    /// How many invariants were tried.
    pub invariants: usize,
    /// What tests and play ran of the mods' scripts, or with no mods of the game's.
    pub coverage: CoverageReport,
    /// The errors and warnings, each once. Failed tests are not among them.
    pub faults: Vec<Fault>,
}

impl CheckReport {
    /// Counts the warnings.
    pub fn warnings(&self) -> usize {
        let warnings = self.faults.iter().filter(|fault| fault.is_warning());
        warnings.count()
    }

    /// Counts the errors, failed tests included.
    pub fn errors(&self) -> usize {
        self.faults.len() - self.warnings() + Tally::of(&self.suites).failed
    }
}

/// Checks a game and its mods on all cores, and calls `on_progress` from any of them.
///
/// Fails if the content or the scripts do not load. Every other fault is in the report.
pub fn check(
    project: &Project,
    plan: &CheckPlan,
    on_progress: impl Fn(CheckProgress) + Sync,
) -> Result<CheckReport, Fault> {
    let rules = Rules::new(project.load(&plan.selection)?)?;
    let handlers = Match::new(rules.clone(), VmOptions::default())?.handlers();
    let languages = languages_to_draw(plan, &rules)?;
    let unmodded = rules_without_mods(project, &plan.selection);
    let suites = suites_of(project, &rules)?;
    let mut faults = rules.warnings.clone();

    on_progress(CheckProgress::Testing);
    let invariants = InvariantFile::find_all(&suites, &rules, &mut faults);
    let suites = Suite::run_all(&suites, project, "", INSTRUMENTED);

    let first = Playthrough {
        rules: &rules,
        seed: *plan.seeds.start(),
        driver: Driver::Bots,
        recording: &InputRecording::default(),
        ticks: plan.ticks,
        languages: &languages,
        invariants: &invariants,
        failures: &plan.failures,
    };
    let playthroughs = playthroughs(plan, first);
    on_progress(CheckProgress::Playing(playthroughs.len()));
    let run_trial = |playthrough: &Playthrough| {
        let trial = Trial::run(playthrough, unmodded.as_ref());
        on_progress(CheckProgress::Played);
        trial
    };
    let jobs = playthroughs.par_iter().with_max_len(1);
    let trials: Vec<Trial> = jobs.map(run_trial).collect();

    let mut bots = BotStatistics::default();
    let mut bots_without_mods = BotStatistics::default();
    let mut emitted = BTreeSet::new();
    for trial in &trials {
        bots.add(&trial.bots);
        bots_without_mods.add(&trial.bots_without_mods);
        emitted.extend(trial.emitted.iter().map(String::as_str));
    }
    faults.extend(conflicts_between_mods(&rules));
    faults.extend(damaged_recordings(&rules));
    faults.extend(translation_warnings(&rules));
    faults.extend(idle_handlers(&rules, &handlers, &emitted));
    on_progress(CheckProgress::Shrinking);
    let writer = TestWriter::new(project, &plan.root, &rules, &invariants);
    faults.extend(writer.write_all(distinct_findings(&trials)));
    add_distinct_faults(&mut faults, &trials);

    Ok(CheckReport {
        coverage: coverage_of(&rules, &suites, &trials),
        invariants: invariants.iter().map(InvariantFile::count).sum(),
        suites,
        bots,
        bots_without_mods,
        faults,
    })
}

fn coverage_of(rules: &Rules, suites: &[SuiteReport], trials: &[Trial]) -> CoverageReport {
    let role = match rules.sources.mods().next() {
        Some(_) => Role::Mod,
        None => Role::Game,
    };
    let packs = rules.sources.packs.iter().filter(|pack| pack.role == role);
    let of_tests = suites.iter().map(|suite| &suite.coverage);
    let of_play = trials.iter().flat_map(|trial| &trial.coverages);
    CoverageReport::new(packs, of_tests.chain(of_play))
}

/// Fails if the plan names a language that the game lacks.
fn languages_to_draw(plan: &CheckPlan, rules: &Rules) -> Result<Vec<String>, Fault> {
    let languages = &rules.content.languages;
    Ok(match &plan.language {
        Some(code) => vec![languages.find(code).map_err(Fault::new)?.code.clone()],
        None => languages.list.iter().map(|it| it.code.clone()).collect(),
    })
}

/// Returns `None` if no mod is on, or if the game does not load without its mods.
fn rules_without_mods(project: &Project, selection: &Selection) -> Option<Arc<Rules>> {
    if selection.mods.is_empty() {
        return None;
    }
    let mut alone = selection.clone();
    alone.mods.clear();
    alone.overrides.retain(|path, _| !path.starts_with("mods."));
    project.load(&alone).and_then(Rules::new).ok()
}

/// A game's tests state its own rules, which mods are free to change, so they run without them.
fn suites_of(project: &Project, rules: &Rules) -> Result<Vec<Suite>, Fault> {
    let game = rules.sources.game();
    let selection = Selection::new(game);
    let mut suites = Suite::all_of(project, &project.game(game)?, &selection)?;
    for name in rules.sources.mods() {
        let pack = project.find_mod(name)?;
        suites.extend(Suite::all_of(project, &pack, &selection)?);
    }
    Ok(suites)
}

fn playthroughs<'a>(plan: &CheckPlan, first: Playthrough<'a>) -> Vec<Playthrough<'a>> {
    let mut playthroughs = Vec::new();
    for seed in plan.seeds.clone().take(MOST_SEEDS) {
        for driver in [Driver::Bots, Driver::Random] {
            playthroughs.push(Playthrough {
                seed,
                driver,
                ..first
            });
        }
    }
    playthroughs
}

/// Returns the findings, each with only the faults that no shorter one has.
fn distinct_findings(trials: &[Trial]) -> Vec<Finding> {
    let mut found: Vec<&Finding> = trials.iter().flat_map(|trial| &trial.finding).collect();
    // When a difference shows depends on the reloads, and not on how much input it takes.
    found.sort_by_key(|finding| match finding.symptom {
        Symptom::Difference { .. } => u64::MAX,
        _ => finding.position,
    });
    let mut distinct: Vec<Finding> = Vec::new();
    for finding in found {
        let mut finding = finding.clone();
        for known in distinct.iter().flat_map(|other| &other.faults) {
            finding.faults.retain(|fault| !stands_for(known, fault));
        }
        if !finding.faults.is_empty() {
            distinct.push(finding);
        }
    }
    distinct
}

/// One fault shows in many matches. The first speaks for all, and an error before a warning.
fn add_distinct_faults(faults: &mut Vec<Fault>, trials: &[Trial]) {
    let mut found: Vec<&Fault> = trials.iter().flat_map(|trial| &trial.faults).collect();
    found.sort_by_key(|fault| fault.is_warning());
    for fault in found {
        if !faults.iter().any(|known| stands_for(known, fault)) {
            faults.push(fault.clone());
        }
    }
}

fn stands_for(known: &Fault, fault: &Fault) -> bool {
    let is_as_grave = fault.is_warning() || !known.is_warning();
    let has_same_place = known.file() == fault.file() && known.line() == fault.line();
    is_as_grave && has_same_place && (fault.line().is_some() || known.message() == fault.message())
}
