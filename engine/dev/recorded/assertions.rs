//! Choosing what a recorded test asserts: a readable sample of what the stretch changed.

use super::stretch::Stretch;
use crate::script::{Listing, quote};
use indexmap::IndexMap;

const MOST_EVENTS: usize = 8;
const MOST_STATE_VALUES: usize = 10;
const MOST_COUNTED_KINDS: usize = 8;
/// The entities of a more numerous kind are only counted.
const MOST_ENTITIES_OF_A_KIND: usize = 8;
const MOST_FIELDS_OF_AN_ENTITY: usize = 4;
const MOST_FIELDS: usize = 16;
const VALUE_BYTES_LIMIT: usize = 60;

/// The paths of the entities, such as `#12`, by their kind as Lua code.
type EntitiesByKind<'a> = IndexMap<&'a str, Vec<&'a str>>;

/// A value that is not as it was at the start.
struct ChangedValue<'a> {
    /// The path after its owner's, such as `.score`.
    field: &'a str,
    /// As Lua code.
    value: &'a str,
}

/// Returns the lines that end a test of a stretch.
pub fn assertions(stretch: &Stretch) -> Vec<String> {
    let at_start = entities_by_kind(&stretch.start);
    let at_end = entities_by_kind(&stretch.end);
    let mut lines = about_events(stretch);
    if let Some(outcome) = stretch.end.0.get("world.outcome()") {
        lines.push(assert_equal(outcome, "world.outcome()"));
    }
    lines.extend(about_state(stretch));
    lines.extend(about_counts(&at_start, &at_end));
    lines.extend(about_fields(stretch, &at_end));
    lines.push(assert_equal(stretch.ticks.end, "world.tick()"));
    lines
}

fn assert_equal(expected: impl std::fmt::Display, expression: &str) -> String {
    format!("assert.equal({expected}, {expression})")
}

fn about_events(stretch: &Stretch) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, ticks) in stretch.events.iter().take(MOST_EVENTS) {
        let list = format!("sim.events({})", quote(name.as_bytes()));
        lines.push(assert_equal(ticks.len(), &format!("#{list}")));
        lines.push(assert_equal(ticks[0], &format!("{list}[1].tick")));
    }
    lines
}

/// The values nearest the top of `state` say the most.
fn about_state(stretch: &Stretch) -> Vec<String> {
    let mut values = changed_values(stretch, "state");
    values.sort_by_key(|changed| changed.field.matches(['.', '[']).count());
    values.truncate(MOST_STATE_VALUES);
    values
        .iter()
        .map(|changed| assert_equal(changed.value, &format!("state{}", changed.field)))
        .collect()
}

fn about_counts(at_start: &EntitiesByKind, at_end: &EntitiesByKind) -> Vec<String> {
    let count = |entities: &EntitiesByKind, kind: &str| entities.get(kind).map_or(0, Vec::len);
    let extinct = at_start.keys().filter(|kind| !at_end.contains_key(*kind));
    let kinds = at_end.keys().chain(extinct);
    kinds
        .filter(|kind| count(at_start, kind) != count(at_end, kind))
        .take(MOST_COUNTED_KINDS)
        .map(|kind| assert_equal(count(at_end, kind), &format!("world.count({kind})")))
        .collect()
}

fn about_fields(stretch: &Stretch, at_end: &EntitiesByKind) -> Vec<String> {
    let mut lines = Vec::new();
    for (kind, entities) in at_end {
        if entities.len() > MOST_ENTITIES_OF_A_KIND {
            continue;
        }
        for (index, path) in entities.iter().enumerate() {
            let entity = if entities.len() == 1 {
                format!("world.first({kind})")
            } else {
                format!("world.all({kind})[{}]", index + 1)
            };
            let mut fields = changed_values(stretch, path);
            fields.retain(|changed| changed.field != ".kind" && changed.field != ".facing");
            fields.truncate(MOST_FIELDS_OF_AN_ENTITY);
            if lines.len() + fields.len() > MOST_FIELDS {
                return lines;
            }
            for ChangedValue { field, value } in fields {
                lines.push(assert_equal(value, &format!("{entity}{field}")));
            }
        }
    }
    lines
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

/// The values within `state` or an entity that have changed, and that a test can spell.
fn changed_values<'a>(stretch: &'a Stretch, owner: &str) -> Vec<ChangedValue<'a>> {
    let mut values = Vec::new();
    for (path, value) in &stretch.end.0 {
        if let Some(field) = path.strip_prefix(owner)
            && is_lua_field(field)
            && is_short_literal(value)
            && stretch.start.0.get(path) != Some(value)
        {
            values.push(ChangedValue { field, value });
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
