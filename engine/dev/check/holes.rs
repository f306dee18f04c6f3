//! Finding lists with holes.
//!
//! The length of such a list depends on the order in which it was filled. A snapshot does not hold
//! that, so `#` can give another answer after a reload or a rewind.

use super::paths::lookups;
use super::playthrough::{INSTRUMENTED, Playthrough};
use crate::Fault;
use crate::packs::Sources;
use crate::script::Listing;
use indexmap::IndexMap;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The code that takes the length of the list that follows it.
const LENGTH_TAKERS: [&str; 6] = [
    "#",
    "table.insert(",
    "table.remove(",
    "table.concat(",
    "table.sort(",
    "unpack(",
];

/// A line of a script.
struct ScriptLine {
    file: String,
    line: usize,
}

/// A table in the match that lacks a position below its highest.
pub struct ListWithHoles {
    /// Its path, with its entity's kind if it has one.
    name: String,
    first_hole: u64,
    /// The first line that seems to take its length.
    measured_at: Option<ScriptLine>,
}

impl ListWithHoles {
    /// Returns whether a script takes the length of something by this list's name.
    pub fn is_measured(&self) -> bool {
        self.measured_at.is_some()
    }

    /// Names the list as the likely cause of a difference.
    pub fn fault(&self, sources: &Sources) -> Fault {
        let message = format!(
            "the list {} has a hole at [{}], which is the likely cause of a difference",
            self.name, self.first_hole
        );
        let fault = match &self.measured_at {
            Some(place) => sources.fault_at(&place.file, place.line, &message),
            None => Fault::new(message),
        };
        fault
            .note("a reload, save or rewind can change what # and table.insert take as its end")
            .note("take items out with table.remove, or fill the holes with false")
    }
}

/// Plays a match, and returns the lists that have holes at any of some ticks. Fails if a script
/// does.
pub fn lists_with_holes(
    play: &Playthrough,
    ticks: RangeInclusive<u64>,
) -> Result<Vec<ListWithHoles>, Fault> {
    let mut session = play.start(INSTRUMENTED)?;
    // Many entities may have such a list in the same field. The first speaks for all.
    let mut by_field = IndexMap::new();
    for tick in ticks {
        play.play_to(&mut session, tick)?;
        let listing = session.snapshot()?.listing();
        for (path, indices) in indices_by_table(&listing) {
            let Some(first_hole) = first_hole(&indices) else {
                continue;
            };
            let field = last_name(path);
            by_field
                .entry(field.to_owned())
                .or_insert_with(|| ListWithHoles {
                    name: listing.spell(path),
                    first_hole,
                    measured_at: find_measuring_line(&play.rules.sources, field),
                });
        }
    }
    Ok(by_field.into_values().collect())
}

fn indices_by_table(listing: &Listing) -> IndexMap<&str, BTreeSet<u64>> {
    let mut tables: IndexMap<&str, BTreeSet<u64>> = IndexMap::new();
    for lookup in listing.0.keys().flat_map(|path| lookups(path)) {
        if let Some(index) = lookup.index() {
            tables.entry(lookup.table).or_default().insert(index);
        }
    }
    tables
}

fn first_hole(indices: &BTreeSet<u64>) -> Option<u64> {
    let highest = *indices.last()?;
    (1..highest).find(|index| !indices.contains(index))
}

/// The `rows` of `state.rows[3]`.
fn last_name(path: &str) -> &str {
    let steps = lookups(path);
    let mut names = steps.iter().filter_map(|step| step.key.strip_prefix('.'));
    names.next_back().unwrap_or(path)
}

/// Mods are searched before the game, and the game before the library.
fn find_measuring_line(sources: &Sources, name: &str) -> Option<ScriptLine> {
    for pack in sources.packs.iter().rev() {
        for file in pack.files.keys().filter(|file| file.ends_with(".lua")) {
            if let Some(Ok(source)) = pack.source(file)
                && let Some(index) = source.text.lines().position(|line| measures(line, name))
            {
                return Some(ScriptLine {
                    file: pack.path(file),
                    line: index + 1,
                });
            }
        }
    }
    None
}

/// Returns whether a line takes the length of a variable or a field with this name.
fn measures(line: &str, name: &str) -> bool {
    let code = line.split("--").next().unwrap_or(line);
    let is_in_name = |character: char| character.is_alphanumeric() || "_.".contains(character);
    let mut operands = LENGTH_TAKERS
        .iter()
        .flat_map(|taker| code.split(taker).skip(1));
    operands.any(|operand| {
        let operand = operand.trim_start();
        let dotted_name = operand.split(|character| !is_in_name(character)).next();
        dotted_name.and_then(|dotted| dotted.rsplit('.').next()) == Some(name)
    })
}
