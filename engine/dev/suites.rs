//! Files of script tests, and running them on all cores.

use super::inspect::Coverage;
use super::testing::{SolverProgress, TestResult, Verdict, report_progress_to};
use crate::Fault;
use crate::dev::testing::{PictureStore, SuitePictures};
use crate::packs::{Pack, Project, Role, Selection};
use crate::runtime::Save;
use crate::script::{Match, Rules, VmOptions};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// One file of tests, and what it runs with.
#[derive(Clone)]
pub struct Suite {
    /// What its tests may do with pictures.
    pub(super) pictures: SuitePictures,
    /// The game or mod that has the file, then those whose test helpers it can require.
    pub(super) packs: Vec<Pack>,
    /// The file's path within its game or mod.
    pub(super) file: String,
    pub(super) selection: Selection,
}

/// The results of one file of tests.
pub struct SuiteReport {
    /// The file's path in the project.
    pub path: String,
    /// Its tests, in order. A file that does not load counts as one failed test.
    pub tests: Vec<TestResult>,
    /// The lines that ran, if the VM was instrumented.
    pub coverage: Coverage,
}

/// How many tests came to each verdict.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The tests that passed.
    pub passed: usize,
    /// The tests that failed.
    pub failed: usize,
    /// The tests that are not written yet.
    pub pending: usize,
}

impl Tally {
    /// Counts the tests of several files.
    pub fn of(reports: &[SuiteReport]) -> Self {
        let mut tally = Self::default();
        for test in reports.iter().flat_map(|report| &report.tests) {
            match test.verdict {
                Verdict::Passed => tally.passed += 1,
                Verdict::Failed(_) => tally.failed += 1,
                Verdict::Pending => tally.pending += 1,
            }
        }
        tally
    }

    /// Returns how many tests there were.
    pub fn total(&self) -> usize {
        self.passed + self.failed + self.pending
    }
}

impl Suite {
    /// Returns the test files of a game or a mod. `extra` adds mods and values to what they run
    /// with. Fails if a mod's manifest is faulty.
    pub(super) fn all_of(
        project: &Project,
        pack: &Pack,
        extra: &Selection,
    ) -> Result<Vec<Self>, Fault> {
        let is_suite = |file: &&String| file.starts_with("tests/") && file.ends_with("_test.lua");
        let files = pack.files.keys().filter(is_suite);
        files
            .map(|file| Self::new(project, pack.clone(), file, extra))
            .collect()
    }

    /// Prepares one file of a game or a mod. Fails if a mod's manifest is faulty.
    pub(super) fn new(
        project: &Project,
        pack: Pack,
        file: &str,
        extra: &Selection,
    ) -> Result<Self, Fault> {
        let mut selection = default_selection(project, &pack, extra)?;
        // A file that is not text is reported when it is run.
        if let Some(Ok(source)) = pack.source(file) {
            selection = apply_header(selection, &source.text);
        }
        let is_mod = pack.role == Role::Mod;
        let mut packs = vec![pack];
        if is_mod && let Ok(game) = project.game(&selection.game) {
            packs.push(game);
        }
        Ok(Self {
            pictures: SuitePictures::default(),
            packs,
            file: file.into(),
            selection,
        })
    }

    /// Names the function that every `sim.solve` of this process reports to, from the thread of its
    /// test. Only the first call counts.
    pub fn show_solver_progress(show: fn(&SolverProgress)) {
        report_progress_to(show);
    }

    /// Returns the file's path in the project.
    pub(super) fn path(&self) -> String {
        self.packs[0].path(&self.file)
    }

    /// Lets its tests write pictures. Otherwise they only compare them.
    pub fn keep_pictures_in(&mut self, store: &Arc<PictureStore>) {
        self.pictures.store = Some(store.clone());
    }

    /// Runs the tests whose names contain `filter`, in any letter case, on all cores. The reports
    /// come in the suites' order.
    pub fn run_all(
        suites: &[Self],
        project: &Project,
        filter: &str,
        options: VmOptions,
    ) -> Vec<SuiteReport> {
        // Many files run with the same selection, whose rules are loaded once.
        let mut selections: Vec<&Selection> = Vec::new();
        let mut rules_indices = Vec::new();
        for suite in suites {
            let known = selections.iter().position(|&it| *it == suite.selection);
            rules_indices.push(known.unwrap_or(selections.len()));
            if known.is_none() {
                selections.push(&suite.selection);
            }
        }
        let rules: Vec<_> = selections
            .par_iter()
            .map(|selection| project.load(selection).and_then(Rules::new))
            .collect();
        let jobs = suites.par_iter().zip(rules_indices).with_max_len(1);
        jobs.map(|(suite, index)| match &rules[index] {
            Ok(rules) => suite.run(rules, filter, options),
            Err(fault) => suite.failed_to_load(fault.clone()),
        })
        .collect()
    }

    /// Runs the tests whose names contain `filter` under the given rules.
    pub(super) fn run(&self, rules: &Arc<Rules>, filter: &str, options: VmOptions) -> SuiteReport {
        let game = match Match::new(rules.clone(), options) {
            Ok(game) => game,
            Err(fault) => return self.failed_to_load(fault),
        };
        let filter = filter.to_lowercase();
        let is_wanted = |name: &str| name.to_lowercase().contains(&filter);
        let (packs, pictures) = (self.packs.clone(), self.pictures.clone());
        let tests = game.run_tests(packs, &self.file, is_wanted, Save::decode, pictures);
        let mut report = match tests {
            Ok(tests) => self.report(tests),
            Err(fault) => self.failed_to_load(fault),
        };
        if options.instrumented {
            report.coverage = game.coverage();
        }
        report
    }

    fn report(&self, tests: Vec<TestResult>) -> SuiteReport {
        SuiteReport {
            path: self.path(),
            tests,
            coverage: Coverage::new(),
        }
    }

    fn failed_to_load(&self, fault: Fault) -> SuiteReport {
        self.report(vec![TestResult {
            name: "loads".into(),
            line: 1,
            verdict: Verdict::Failed(fault),
            output: Vec::new(),
            time: Duration::ZERO,
        }])
    }
}

/// What the tests of a game or mod run with, unless a file says otherwise.
fn default_selection(
    project: &Project,
    pack: &Pack,
    extra: &Selection,
) -> Result<Selection, Fault> {
    let mut selection = extra.clone();
    if pack.role != Role::Mod {
        selection.game = pack.name.clone();
        return Ok(selection);
    }
    if let Some((game, _)) = pack.manifest()?.game {
        selection.game = game;
    } else if selection.game.is_empty() {
        // The mod suits any game.
        selection.game = project.games().pop_first().unwrap_or_default();
    }
    Ok(selection.with_mod(&pack.name))
}

/// Comments at the very top of a file can name its game, and add mods and values.
fn apply_header(mut selection: Selection, text: &str) -> Selection {
    for comment in text.lines().map_while(|line| line.strip_prefix("--")) {
        let comment = comment.trim();
        if let Some(game) = comment.strip_prefix("With game: ") {
            selection.game = game.into();
        } else if let Some(name) = comment.strip_prefix("With mod: ") {
            selection = selection.with_mod(name);
        } else if let Some(assignment) = comment.strip_prefix("With value: ")
            && let Some((path, value)) = assignment.split_once('=')
        {
            selection = selection.with_value(path.trim(), value.trim());
        }
    }
    selection
}
