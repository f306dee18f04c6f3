//! From a finding to a file among the project's tests.
//!
//! Each list of steps is tried as the very test that would be written. So that test is sure to
//! fail, and for the same reason.

use super::passes::shrink;
use super::text::{DEFAULT_SEED, DRAWING_CHANGES, TestOutline};
use crate::Fault;
use crate::dev::check::findings::{Finding, Symptom};
use crate::dev::check::invariants::InvariantFile;
use crate::dev::check::playthrough::STRIDE;
use crate::dev::check::steps::{TestStep, split_at_tick};
use crate::dev::suites::Suite;
use crate::dev::testing::{DOES_NOT_REPEAT, Invariant, Verdict};
use crate::packs::{Pack, Project, Role};
use crate::runtime::Driver;
use crate::script::{Rules, VmOptions, quote};
use rayon::prelude::*;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The name of a test while it is being tried.
const DRAFT: &str = "tests/found_by_check_test.lua";
/// A difference is looked for at so many of the last reloads and rewinds, and then at the start.
const DISTURBANCES_TRIED: usize = 4;
/// A test of up to so many lines is shown with its error.
const LINES_SHOWN: usize = 20;
const LONGEST_TITLE: usize = 70;

/// Writes the tests of one check.
pub struct TestWriter<'a> {
    project: &'a Project,
    root: &'a Path,
    rules: &'a Arc<Rules>,
    invariants: &'a [InvariantFile],
}

/// A test that fails as a finding did.
struct FoundTest {
    text: String,
    /// The lines of its function.
    body: Vec<String>,
    /// The mod among whose tests it belongs, if it is not the game.
    home: Option<String>,
}

impl<'a> TestWriter<'a> {
    /// `root` is the project's own folder.
    pub fn new(
        project: &'a Project,
        root: &'a Path,
        rules: &'a Arc<Rules>,
        invariants: &'a [InvariantFile],
    ) -> Self {
        Self {
            project,
            root,
            rules,
            invariants,
        }
    }

    /// Shrinks findings on all cores, and writes their tests. Returns their faults, with notes that
    /// say where each test went, or why there is none.
    pub fn write_all(&self, findings: Vec<Finding>) -> Vec<Fault> {
        let jobs = findings.par_iter().with_max_len(1);
        let tests: Vec<_> = jobs.map(|finding| self.make_test(finding)).collect();
        let mut faults = Vec::new();
        for (mut finding, test) in findings.into_iter().zip(tests) {
            let first = finding.faults.remove(0);
            faults.push(match test {
                Some(test) => self.keep(&test, first),
                None => first.note("a test would not show this, so none was written"),
            });
            faults.append(&mut finding.faults);
        }
        faults
    }

    /// Returns `None` if no test fails as the finding did.
    fn make_test(&self, finding: &Finding) -> Option<FoundTest> {
        let home = self.home_of(finding);
        let packs = self.packs_of(home.as_deref()).ok()?;
        let fails = |outline: &TestOutline, steps: &[TestStep]| {
            let fault = self.run(&packs, &outline.file(steps));
            fault.is_some_and(|fault| is_same_failure(finding, &fault))
        };
        let mut outline = self.outline_of(finding);
        let mut beginnings = first_attempts(finding).into_iter();
        let steps = beginnings.find(|steps| fails(&outline, steps))?;
        let mut steps = shrink(steps, |steps| fails(&outline, steps));

        // A test that needs neither bots nor a particular seed needs no restart.
        for seed in [DEFAULT_SEED, finding.seed] {
            let plain = TestOutline {
                seed,
                driver: Driver::Random,
                ..outline.clone()
            };
            if plain.body(&[]) == outline.body(&[]) {
                break;
            }
            if fails(&plain, &steps) {
                outline = plain;
                steps = shrink(steps, |steps| fails(&outline, steps));
                break;
            }
        }
        Some(FoundTest {
            text: outline.file(&steps),
            body: outline.body(&steps),
            home,
        })
    }

    /// A test can reach only its own mod's invariants and the game's. Any other goes to the last
    /// mod that is being written in the project.
    fn home_of(&self, finding: &Finding) -> Option<String> {
        if let Symptom::Breach { file, .. } = finding.symptom {
            let owner = &self.invariants[file].suite.packs[0];
            if owner.role == Role::Mod {
                return Some(owner.name.clone());
            }
        }
        let folders = Project::new(self.root).mod_folders();
        let mods = self.rules.sources.mods();
        let last = mods.filter(|&name| folders.contains_key(name)).last();
        last.map(str::to_owned)
    }

    /// Returns the packs whose tests a test sees, with its own first.
    fn packs_of(&self, home: Option<&str>) -> Result<Vec<Pack>, Fault> {
        let mut packs = Vec::new();
        if let Some(name) = home {
            packs.push(self.project.find_mod(name)?);
        }
        packs.push(self.project.game(self.rules.sources.game())?);
        for pack in &mut packs {
            // They are copied for each try.
            pack.files.retain(|file, _| file.starts_with("tests/"));
        }
        Ok(packs)
    }

    fn outline_of(&self, finding: &Finding) -> TestOutline<'a> {
        let mut enforcement = None;
        let title = match &finding.symptom {
            Symptom::ScriptError => {
                let message = finding.faults[0].message().lines().next();
                let start = message.unwrap_or_default().chars().take(LONGEST_TITLE);
                format!("plays without the error: {}", String::from_iter(start))
            }
            Symptom::Breach { file, name } => {
                let file = &self.invariants[*file].suite.file;
                let file = file.strip_prefix("tests/").unwrap_or(file);
                let arguments = [file, name.as_str()].map(|text| quote(text.as_bytes()));
                enforcement = Some(format!("sim.enforce({})", arguments.join(", ")));
                format!("keeps the invariant: {name}")
            }
            Symptom::DrawingChanges => "draws without changing the match".into(),
            Symptom::Difference { .. } => "goes the same way after a reload and a rewind".into(),
        };
        TestOutline {
            rules: self.rules,
            title,
            seed: finding.seed,
            driver: finding.driver,
            enforcement,
            is_about_drawing: matches!(finding.symptom, Symptom::DrawingChanges),
        }
    }

    /// Returns the fault of a test, if it fails.
    fn run(&self, packs: &[Pack], text: &str) -> Option<Fault> {
        let mut packs = packs.to_vec();
        packs[0].files.insert(DRAFT.into(), text.as_bytes().into());
        let suite = Suite {
            pictures: Default::default(),
            packs,
            file: DRAFT.into(),
            selection: self.rules.sources.selection(),
        };
        let report = suite.run(self.rules, "", VmOptions::default());
        match report.tests.into_iter().next()?.verdict {
            Verdict::Failed(fault) => Some(fault),
            _ => None,
        }
    }

    /// Writes a test, and notes on its fault what it does and where it is.
    fn keep(&self, test: &FoundTest, mut fault: Fault) -> Fault {
        if (1..=LINES_SHOWN).contains(&test.body.len()) {
            fault = fault.note(format!("this shows it:\n{}", test.body.join("\n")));
        }
        let folder = match &test.home {
            None => Path::new("tests").join(self.rules.sources.game()),
            Some(name) => match Project::new(self.root).mod_folders().get(name) {
                Some(folder) => Path::new(folder).join("tests"),
                None => {
                    let cause = format!("the mod {name} has no folder in the project");
                    return fault.note(format!("no test was written, since {cause}"));
                }
            },
        };
        fault.note(match write_new_file(self.root, &folder, &test.text) {
            Ok(path) => format!("a test of it is in {}", path.display()),
            Err(cause) => format!("no test was written to {}: {cause}", folder.display()),
        })
    }
}

/// Returns the lists of steps that may show a finding in a test, with the likeliest first.
fn first_attempts(finding: &Finding) -> Vec<Vec<TestStep>> {
    let until = |tick| {
        let [before, _] = split_at_tick(&finding.steps, tick);
        before
    };
    let played = until(finding.position);
    let with_failed_tick = until(finding.position + 1);
    let with_frames = add_frames(&with_failed_tick);
    match &finding.symptom {
        Symptom::ScriptError => vec![
            with_failed_tick,
            [&played[..], &[TestStep::Draw]].concat(),
            [&played[..], &[TestStep::Close]].concat(),
            with_frames,
        ],
        Symptom::Breach { .. } => vec![played, with_frames],
        Symptom::DrawingChanges => vec![played],
        Symptom::Difference { disturbances } => {
            let latest = disturbances.iter().rev().take(DISTURBANCES_TRIED);
            let mut attempts = Vec::new();
            for steps in [with_failed_tick, with_frames] {
                for &tick in latest.clone().chain(&[0]) {
                    attempts.push(split_at_tick(&steps, tick).join(&TestStep::Reload));
                }
            }
            attempts
        }
    }
}

/// Adds the frames that `check` draws as it plays.
fn add_frames(steps: &[TestStep]) -> Vec<TestStep> {
    let mut with_frames = Vec::new();
    let mut rest = steps.to_vec();
    while !rest.is_empty() {
        let [stride, after] = split_at_tick(&rest, STRIDE);
        with_frames.extend(stride);
        with_frames.push(TestStep::Draw);
        rest = after;
    }
    with_frames
}

fn is_same_failure(finding: &Finding, fault: &Fault) -> bool {
    let original = &finding.faults[0];
    let message = fault.message();
    match &finding.symptom {
        Symptom::ScriptError if original.line().is_some() && fault.file() == original.file() => {
            fault.line() == original.line()
        }
        // Some errors, such as a value that cannot be stored, have no line in a test.
        Symptom::ScriptError => message.ends_with(original.message()),
        Symptom::Breach { name, .. } => message.contains(&Invariant::heading(name)),
        Symptom::DrawingChanges => message.contains(DRAWING_CHANGES),
        Symptom::Difference { .. } => message.contains(DOES_NOT_REPEAT),
    }
}

/// Writes a test under the first free name in a folder, unless an earlier check has written the
/// same. Returns its path from the root.
fn write_new_file(root: &Path, folder: &Path, text: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(root.join(folder))?;
    let mut number = 1;
    loop {
        let path = folder.join(format!("found_{number}_test.lua"));
        match File::create_new(root.join(&path)) {
            Ok(mut file) => {
                file.write_all(text.as_bytes())?;
                return Ok(path);
            }
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => return Err(cause),
            Err(_) if has_lines_of(&root.join(&path), text) => return Ok(path),
            Err(_) => number += 1,
        }
    }
}

/// A checkout may have changed the file's line ends.
fn has_lines_of(path: &Path, text: &str) -> bool {
    path.is_file() && fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines()))
}
