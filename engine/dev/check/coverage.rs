//! Finding the lines that nothing ran.

use crate::dev::inspect::Coverage;
use crate::packs::{Role, Sources, VENDOR_FOLDER};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// A script with code that never ran.
pub struct UnrunFile {
    /// Its path in the project.
    pub path: String,
    /// Which of its code that is.
    pub lines: UnrunLines,
}

/// The code of a script that never ran.
pub enum UnrunLines {
    /// Nothing required the script.
    NeverLoaded,
    /// Each range of lines has code at both ends, and none that ran.
    Ranges(Vec<RangeInclusive<usize>>),
}

/// Lists the mods' scripts with code that none of the coverages ran, or with no mods the game's.
pub fn unrun_files<'a>(
    sources: &Sources,
    coverages: impl Iterator<Item = &'a Coverage>,
) -> Vec<UnrunFile> {
    let coverage = merge(coverages);
    let role = match sources.mods().next() {
        Some(_) => Role::Mod,
        None => Role::Game,
    };
    let mut unrun = Vec::new();
    for pack in sources.packs.iter().filter(|pack| pack.role == role) {
        for file in pack.files.keys().filter(|file| runs_in_a_match(file)) {
            let path = pack.path(file);
            let lines = match coverage.get(&path).map(unrun_ranges) {
                None => UnrunLines::NeverLoaded,
                Some(ranges) if ranges.is_empty() => continue,
                Some(ranges) => UnrunLines::Ranges(ranges),
            };
            unrun.push(UnrunFile { path, lines });
        }
    }
    unrun
}

/// `content.lua` runs while the content is merged, where no lines are counted. Libraries are not
/// the author's to test.
fn runs_in_a_match(file: &str) -> bool {
    file.starts_with("scripts/")
        && !file.starts_with(VENDOR_FOLDER)
        && file.ends_with(".lua")
        && file != "scripts/content.lua"
}

fn merge<'a>(coverages: impl Iterator<Item = &'a Coverage>) -> Coverage {
    let mut merged = Coverage::new();
    for (file, lines) in coverages.flatten() {
        let known = merged.entry(file.clone()).or_default();
        for (&line, &has_run) in lines {
            *known.entry(line).or_default() |= has_run;
        }
    }
    merged
}

fn unrun_ranges(lines: &BTreeMap<usize, bool>) -> Vec<RangeInclusive<usize>> {
    let mut ranges: Vec<RangeInclusive<usize>> = Vec::new();
    let mut has_previous_run = true;
    for (&line, &has_run) in lines {
        if !has_run {
            match ranges.last_mut() {
                Some(range) if !has_previous_run => *range = *range.start()..=line,
                _ => ranges.push(line..=line),
            }
        }
        has_previous_run = has_run;
    }
    ranges
}
