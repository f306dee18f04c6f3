//! Choosing what a recorded test asserts. A test stops at its first failure, so what a person would
//! ask comes first: who lived, what scored and how the board ended. A sample of the rest follows.

use super::stretch::Stretch;
use crate::script::{Listing, quote};
use indexmap::IndexMap;
use std::collections::BTreeSet;

const MOST_CHARACTERS: usize = 8;
const MOST_SCORES: usize = 8;
const MOST_COUNTED_KINDS: usize = 6;
/// The entities of a more numerous kind are only counted.
const MOST_ENTITIES_OF_A_KIND: usize = 8;
const MOST_FIELDS_OF_AN_ENTITY: usize = 3;
const MOST_FIELDS: usize = 12;
const MOST_STATE_VALUES: usize = 6;
const MOST_EVENTS: usize = 5;
const VALUE_BYTES_LIMIT: usize = 60;

/// A number whose name has one of these words says how well the play went.
const SCORE_WORDS: &str = "score scores points lives life health hp wins kills level coins gold";

/// The paths of the entities, such as `#12`, by their kind as Lua code.
type EntitiesByKind<'a> = IndexMap<&'a str, Vec<&'a str>>;

/// A value in `state` or in an entity, as it is at the end.
struct FinalValue<'a> {
    /// The path after its owner's, such as `.score`.
    field: &'a str,
    /// As Lua code.
    value: &'a str,
    is_changed: bool,
    assertion: String,
}

impl FinalValue<'_> {
    fn depth(&self) -> usize {
        self.field.matches(['.', '[']).count()
    }

    fn is_score(&self) -> bool {
        let mut words = self.field.split(|letter: char| !letter.is_alphabetic());
        let is_named_so = words.any(|word| SCORE_WORDS.split(' ').any(|known| known == word));
        is_named_so && self.value.parse::<f64>().is_ok() && (self.is_changed || self.depth() == 1)
    }
}

/// The lines of a test, with no assertion twice.
#[derive(Default)]
struct AssertionList {
    lines: Vec<String>,
    written: BTreeSet<String>,
}

impl AssertionList {
    /// Adds up to so many of the assertions that are new.
    fn add(&mut self, assertions: impl IntoIterator<Item = String>, most: usize) {
        let end = self.lines.len() + most;
        for assertion in assertions {
            if self.lines.len() < end && self.written.insert(assertion.clone()) {
                self.lines.push(assertion);
            }
        }
    }
}

/// Returns the lines that end a test of a stretch.
pub fn assertions(stretch: &Stretch) -> Vec<String> {
    let (at_start, at_end) = (
        entities_by_kind(&stretch.start),
        entities_by_kind(&stretch.end),
    );
    let characters: Vec<_> = (stretch.characters.iter())
        .map(|kind| quote(kind.as_bytes()))
        .collect();
    let mut state = final_values(stretch, "state", "state");
    // The values nearest the top of `state` say the most.
    state.sort_by_key(FinalValue::depth);
    let entities = values_of_entities(stretch, &at_end, &characters);

    let mut list = AssertionList::default();
    let survivors = characters.iter().map(|kind| about_count(&at_end, kind));
    list.add(survivors, MOST_CHARACTERS);
    list.lines.push(about_outcome(stretch));
    list.add(about_scores(&state, &entities), MOST_SCORES);
    if let Some(rows) = &stretch.board {
        list.lines.extend(about_board(rows));
    }
    list.add(about_counts(&at_start, &at_end), MOST_COUNTED_KINDS);

    list.lines.push(String::new());
    let fields = (entities.iter()).flat_map(|it| changes(it).take(MOST_FIELDS_OF_AN_ENTITY));
    list.add(fields, MOST_FIELDS);
    list.add(changes(&state), MOST_STATE_VALUES);
    list.lines.extend(about_events(stretch));
    (list.lines).push(assert_equal(stretch.ticks.end, "world.tick()"));
    list.lines
}

fn assert_equal(expected: impl std::fmt::Display, expression: &str) -> String {
    format!("assert.equal({expected}, {expression})")
}

fn count(entities: &EntitiesByKind, kind: &str) -> usize {
    entities.get(kind).map_or(0, Vec::len)
}

fn about_count(at_end: &EntitiesByKind, kind: &str) -> String {
    assert_equal(count(at_end, kind), &format!("world.count({kind})"))
}

fn about_outcome(stretch: &Stretch) -> String {
    match stretch.end.0.get("world.outcome()") {
        Some(outcome) => assert_equal(outcome, "world.outcome()"),
        None => "assert.is_nil(world.outcome())".into(),
    }
}

/// A score that has stayed as it was counts too, since a changed rule may raise it.
fn about_scores(state: &[FinalValue], entities: &[Vec<FinalValue>]) -> Vec<String> {
    let values = state.iter().chain(entities.iter().flatten());
    let mut scores: Vec<_> = values.filter(|value| value.is_score()).collect();
    scores.sort_by_key(|score| !score.is_changed);
    scores.iter().map(|it| it.assertion.clone()).collect()
}

fn about_board(rows: &[String]) -> Vec<String> {
    let mut level = String::new();
    while rows.iter().any(|row| row.contains(&format!("]{level}]"))) {
        level.push('=');
    }
    let mut lines = vec![format!("assert.board([{level}[")];
    lines.extend(rows.iter().map(|row| format!("    {row}")));
    lines.push(format!("]{level}])"));
    lines
}

fn about_counts(at_start: &EntitiesByKind, at_end: &EntitiesByKind) -> Vec<String> {
    let kinds = at_start.keys().chain(at_end.keys());
    kinds
        .filter(|kind| count(at_start, kind) != count(at_end, kind))
        .map(|kind| about_count(at_end, kind))
        .collect()
}

/// The rarest events say the most. One that comes in most ticks is only the game's pulse.
fn about_events(stretch: &Stretch) -> Vec<String> {
    let most_often = (stretch.inputs.len() / 2).max(1);
    let mut events: Vec<_> = stretch.events.iter().collect();
    events.retain(|(_, ticks)| ticks.len() <= most_often);
    events.sort_by_key(|(_, ticks)| ticks.len());
    let mut lines = Vec::new();
    for (name, ticks) in events.into_iter().take(MOST_EVENTS) {
        let list = format!("sim.events({})", quote(name.as_bytes()));
        lines.push(assert_equal(ticks.len(), &format!("#{list}")));
        lines.push(assert_equal(ticks[0], &format!("{list}[1].tick")));
    }
    lines
}

fn changes(values: &[FinalValue]) -> impl Iterator<Item = String> {
    let changed = values.iter().filter(|value| value.is_changed);
    changed.map(|value| value.assertion.clone())
}

/// Returns the values of each entity whose kind is not numerous, the characters' first.
fn values_of_entities<'a>(
    stretch: &'a Stretch,
    at_end: &EntitiesByKind,
    characters: &[String],
) -> Vec<Vec<FinalValue<'a>>> {
    let rank = |kind: &str| characters.iter().position(|it| it == kind);
    let mut kinds: Vec<_> = at_end.iter().collect();
    kinds.retain(|(_, entities)| entities.len() <= MOST_ENTITIES_OF_A_KIND);
    kinds.sort_by_key(|(kind, _)| rank(kind).unwrap_or(usize::MAX));
    let mut all = Vec::new();
    for (kind, entities) in kinds {
        for (number, path) in (1..).zip(entities) {
            let entity = if entities.len() == 1 {
                format!("world.first({kind})")
            } else {
                format!("world.all({kind})[{number}]")
            };
            let mut values = final_values(stretch, path, &entity);
            values.retain(|value| value.field != ".kind" && value.field != ".facing");
            values.sort_by_key(FinalValue::depth);
            all.push(values);
        }
    }
    all
}

fn entities_by_kind(listing: &Listing) -> EntitiesByKind<'_> {
    let mut kinds = EntitiesByKind::new();
    for (path, kind) in &listing.0 {
        if let Some(entity) = path.strip_suffix(".kind")
            && let Some(id) = entity.strip_prefix('#')
            && id.parse::<u32>().is_ok()
        {
            kinds.entry(kind).or_default().push(entity);
        }
    }
    kinds
}

/// The values within `state` or an entity that a test can spell. `owner` is its path in the
/// listing, and `expression` is the same as Lua code.
fn final_values<'a>(stretch: &'a Stretch, owner: &str, expression: &str) -> Vec<FinalValue<'a>> {
    let mut values = Vec::new();
    for (path, value) in &stretch.end.0 {
        if let Some(field) = path.strip_prefix(owner)
            && is_lua_field(field)
            && is_short_literal(value)
        {
            values.push(FinalValue {
                field,
                value,
                is_changed: stretch.start.0.get(path) != Some(value),
                assertion: assert_equal(value, &format!("{expression}{field}")),
            });
        }
    }
    values
}

/// A listing writes a key that is a table or an entity with `#`.
fn is_lua_field(field: &str) -> bool {
    field.starts_with(['.', '[']) && !field.contains(['#', ' '])
}

/// A listing describes other values in brackets, and NaN equals nothing.
fn is_short_literal(value: &str) -> bool {
    !value.starts_with('(') && value != "0 / 0" && value.len() < VALUE_BYTES_LIMIT
}
