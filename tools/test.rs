//! `gridwright test`.

use crate::coverage::print_coverage;
use crate::ending::{self, Status};
use crate::options::{SharedArgs, vm_options};
use crate::output;
use anyhow::{Result, bail};
use clap::Args;
use gridwright::internal::{
    CoverageReport, DataFolder, PictureStore, Project, Suite, SuiteFinder, SuiteReport, Tally,
    Verdict, VmOptions, Watcher, write_junit, write_lcov,
};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How long `--watch` sleeps between looks at the watcher.
const IDLE: Duration = Duration::from_millis(10);
/// The name under which editors look for coverage.
const USUAL_LCOV_FILE: &str = "lcov.info";

/// Run script tests
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright test
  gridwright test bomberman --filter kick --watch
  gridwright test pacman --coverage
  gridwright test tests/pacman/house_test.lua --junit report.xml")]
pub struct TestCommand {
    /// Games, mods, test files or folders [default: all in the project]
    #[arg(value_name = "GAME|MOD|PATH")]
    targets: Vec<String>,
    /// Run only the tests whose names contain this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Write each picture that assert.picture finds missing or different
    #[arg(long, conflicts_with = "watch")]
    accept: bool,
    /// Run again whenever a file changes
    #[arg(long)]
    watch: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Report the lines of the rules that no test ran, and write an lcov file
    #[arg(long)]
    coverage: bool,
    /// Do as --coverage does, with this file [default: lcov.info in the project]
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
    /// Name every test, and not only those that fail
    #[arg(long, short)]
    verbose: bool,
}

impl TestCommand {
    /// Runs the tests once, or after each change. Fails if there are none to run.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        let mut shared = shared.clone();
        if shared.root.is_none() {
            shared.root = self.root_of_first_path();
        }
        let finder = SuiteFinder {
            project: &shared.project()?,
            root: &std::path::absolute(shared.root()?)?,
            extra: shared.selection(""),
        };
        if self.watch {
            Ok(self.run_after_each_change(&finder, &shared.scratch()))
        } else {
            self.run_once(&finder, &shared.scratch())
        }
    }

    /// A test that is named by its path runs in its own project, wherever the command is run.
    fn root_of_first_path(&self) -> Option<PathBuf> {
        let mut paths = self.targets.iter().filter(|it| it.contains(['/', '\\']));
        let path = paths.find_map(|path| std::fs::canonicalize(path).ok())?;
        Some(Project::find_root(&path)?.into())
    }

    /// Returns the last run's status, once the output is closed.
    fn run_after_each_change(&self, finder: &SuiteFinder, failures: &DataFolder) -> Status {
        let mut watcher = Watcher::new(finder.project);
        loop {
            let status = match self.run_once(finder, failures) {
                Ok(status) => status,
                Err(error) => {
                    output::report_error(&error);
                    Status::Failure
                }
            };
            if let Some(notice) = watcher.take_notice() {
                output::tell(notice);
            }
            output::tell("waiting for a change");
            if ending::is_stopping() {
                return status;
            }
            while !watcher.has_changed() {
                std::thread::sleep(IDLE);
            }
        }
    }

    fn run_once(&self, finder: &SuiteFinder, failures: &DataFolder) -> Result<Status> {
        let began = Instant::now();
        let filter = self.filter.as_deref().unwrap_or_default();
        let mut suites = finder.find(&self.targets)?;
        let pictures = PictureStore::new(finder.project, failures.clone(), self.accept);
        for suite in &mut suites {
            suite.keep_pictures_in(&pictures);
        }
        let options = VmOptions {
            instrumented: self.coverage || self.lcov.is_some(),
            ..vm_options()
        };
        let reports = Suite::run_all(&suites, finder.project, filter, options);
        print_tests(&reports, self.verbose);
        if options.instrumented && !suites.is_empty() {
            let coverage = CoverageReport::of_tests(finder.project, &suites, &reports)?;
            print_coverage(&coverage);
            let usual = finder.root.join(USUAL_LCOV_FILE);
            let path = self.lcov.as_ref().unwrap_or(&usual);
            write_lcov(&coverage, finder.project, path)?;
            output::print(format!("wrote {}", path.display()));
        }
        let tally = Tally::of(&reports);
        let seconds = began.elapsed().as_secs_f32();
        output::print(format!("{} in {seconds:.2} s", describe_tally(tally)));
        if let Some(path) = &self.junit {
            write_junit(&reports, path)?;
        }
        if tally.total() == 0 && filter.is_empty() {
            bail!("there are no tests; their files end in _test.lua");
        }
        if tally.total() == 0 {
            bail!("no test's name contains {filter:?}");
        }
        Ok(Status::success_if(tally.failed == 0))
    }
}

/// Says how many tests passed, failed and are pending.
pub fn describe_tally(tally: Tally) -> String {
    format!(
        "{} passed, {} failed, {} pending",
        tally.passed, tally.failed, tally.pending
    )
}

/// Prints what the tests printed, and names those that did not pass, or with `is_verbose` all.
pub fn print_tests(reports: &[SuiteReport], is_verbose: bool) {
    let mut last_fault = None;
    for report in reports {
        for test in &report.tests {
            let label = match test.verdict {
                Verdict::Passed => "ok",
                Verdict::Failed(_) => "FAILED",
                Verdict::Pending => "pending",
            };
            if is_verbose || !matches!(test.verdict, Verdict::Passed) {
                let place = format!("{}:{}", report.path, test.line);
                output::print(format!("{label}: {} ({place})", test.name));
            }
            for line in &test.output {
                output::print(line);
            }
            // A game that does not load fails every file in the same way.
            if let Verdict::Failed(fault) = &test.verdict
                && last_fault != Some(fault)
            {
                output::tell(format!("{fault}\n"));
                last_fault = Some(fault);
            }
        }
    }
}
