//! Adding up the lines that ran, and finding those that did not.

use crate::Fault;
use crate::dev::inspect::Coverage;
use crate::dev::suites::{Suite, SuiteReport};
use crate::luau::{Calls, Lua, Overrun, Vm, VmHost};
use crate::packs::{Pack, Project, Role, VENDOR_FOLDER};
use crate::script::compile;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// What has run of one script.
pub struct ScriptCoverage {
    /// Its path in the project.
    pub path: String,
    /// Whether anything required it.
    pub is_loaded: bool,
    /// How often each line that has code has run.
    pub lines: BTreeMap<usize, u64>,
}

impl ScriptCoverage {
    /// Counts the lines that have run.
    pub fn lines_run(&self) -> usize {
        self.lines.values().filter(|&&runs| runs > 0).count()
    }

    /// Returns the ranges of lines that have code at both ends, and none that ran.
    pub fn unrun_ranges(&self) -> Vec<RangeInclusive<usize>> {
        let mut ranges: Vec<RangeInclusive<usize>> = Vec::new();
        let mut has_previous_run = true;
        for (&line, &runs) in &self.lines {
            if runs == 0 {
                match ranges.last_mut() {
                    Some(range) if !has_previous_run => *range = *range.start()..=line,
                    _ => ranges.push(line..=line),
                }
            }
            has_previous_run = runs > 0;
        }
        ranges
    }
}

/// What has run of the scripts of some games and mods.
pub struct CoverageReport {
    /// Pack by pack, in the order of their paths.
    pub scripts: Vec<ScriptCoverage>,
}

impl CoverageReport {
    /// Reports on the games and mods that have these files of tests, which were run instrumented.
    /// Fails if one of them cannot be read.
    pub fn of_tests(
        project: &Project,
        suites: &[Suite],
        reports: &[SuiteReport],
    ) -> Result<Self, Fault> {
        let mut packs: Vec<Pack> = Vec::new();
        for owner in suites.iter().map(|suite| &suite.packs[0]) {
            let is_owner = |pack: &Pack| pack.name == owner.name && pack.role == owner.role;
            if packs.iter().any(is_owner) {
                continue;
            }
            // A test outside its game's folder comes without the game's scripts.
            packs.push(match owner.role {
                Role::Game => project.game(&owner.name)?,
                Role::Library | Role::Mod => owner.clone(),
            });
        }
        let coverages = reports.iter().map(|report| &report.coverage);
        Ok(Self::new(packs.iter(), coverages))
    }

    /// Adds up what several VMs have run of some packs' scripts.
    pub(in crate::dev) fn new<'a>(
        packs: impl Iterator<Item = &'a Pack>,
        coverages: impl Iterator<Item = &'a Coverage>,
    ) -> Self {
        let mut totals = Coverage::new();
        for (path, lines) in coverages.flatten() {
            let total = totals.entry(path.clone()).or_default();
            for (&line, &runs) in lines {
                *total.entry(line).or_default() += runs;
            }
        }
        let mut scripts = Vec::new();
        for pack in packs {
            for file in pack.files.keys().filter(|file| runs_in_a_match(file)) {
                let path = pack.path(file);
                let counted = totals.remove(&path);
                scripts.push(ScriptCoverage {
                    path,
                    is_loaded: counted.is_some(),
                    lines: counted.or_else(|| lines_of(pack, file)).unwrap_or_default(),
                });
            }
        }
        Self { scripts }
    }

    /// Counts the lines that have code.
    pub fn lines(&self) -> usize {
        self.scripts.iter().map(|script| script.lines.len()).sum()
    }

    /// Counts the lines that have run.
    pub fn lines_run(&self) -> usize {
        self.scripts.iter().map(ScriptCoverage::lines_run).sum()
    }
}

/// `content.lua` runs while the content is merged, where no lines are counted. Libraries are not
/// the author's to test.
fn runs_in_a_match(file: &str) -> bool {
    file.starts_with("scripts/")
        && !file.starts_with(VENDOR_FOLDER)
        && file.ends_with(".lua")
        && file != "scripts/content.lua"
}

/// The host of a VM that loads a script, and never runs it.
struct IdleHost;

impl VmHost for IdleHost {
    fn atom(_: &[u8]) -> Option<u8> {
        None
    }

    fn on_interrupt(&self, _: Calls, _: Option<Overrun>) -> Result<(), String> {
        Ok(())
    }

    fn on_error(_: &mut Lua<Self>) {}
}

/// Returns a script's lines that have code, each with no runs, or `None` if it does not compile.
fn lines_of(pack: &Pack, file: &str) -> Option<BTreeMap<usize, u64>> {
    let source = pack.source(file)?.ok()?;
    let bytecode = compile(&source, true).ok()?;
    let lines = Vm::new(IdleHost).run(|lua| {
        let chunk = lua.load(&source.path, &bytecode, lua.standard_globals());
        Some(lua.coverage(chunk.ok()?))
    });
    lines.ok()?
}
