//! A value in one line.

use super::entries::{for_each_entry, literal, step_to};
use crate::{
    luau::{Table, Value},
    script::{host::Lua, store::spelling},
};

/// A table's line ends after the entry that takes it past so many bytes.
const ENOUGH_BYTES: usize = 70;
/// A table within so many others is shown as `{…}`.
const DEEPEST: usize = 2;
const LONGEST_TEXT_IN_A_TABLE: usize = 40;

/// Returns the name under which a module exports a function or a class.
fn exported_name(lua: &Lua, value: Value) -> Option<String> {
    let exports = &lua.host().modules.borrow().exports;
    let id = exports.find_code(value.address())?;
    Some(spelling::name(&exports.name(id)))
}

/// Returns a plain value whole, as Lua code, and of a table its first entries.
pub fn preview(lua: &mut Lua, value: Value) -> String {
    preview_within(lua, value, 0)
}

fn preview_within(lua: &mut Lua, value: Value, depth: usize) -> String {
    if let Some(code) = literal(value) {
        return match code.char_indices().nth(LONGEST_TEXT_IN_A_TABLE) {
            Some((end, _)) if depth > 0 => format!("{}…", &code[..end]),
            _ => code,
        };
    }
    if let Some(table) = value.as_table() {
        let class = lua.metatable(value);
        let entries = preview_table(lua, table, depth);
        return match class.and_then(|class| exported_name(lua, class.value())) {
            Some(class) => format!("{class} {entries}"),
            None => entries,
        };
    }
    if let Some([x, y, z]) = value.as_vector() {
        return format!("vector.create({x}, {y}, {z})");
    }
    if value.is_function() {
        if let Some(name) = exported_name(lua, value) {
            return format!("function {name}");
        }
        if let Some(place) = lua.definition(value).filter(|_| depth == 0) {
            return format!("function at {place}");
        }
    }
    lua.describe(value)
}

fn preview_table(lua: &mut Lua, table: Table, depth: usize) -> String {
    if lua.is_empty(table) {
        return "{}".into();
    }
    if depth >= DEEPEST {
        return "{…}".into();
    }
    let mut entries: Vec<String> = Vec::new();
    let count = for_each_entry(lua, table, |lua, key, value| {
        let shown = preview_within(lua, value, depth + 1);
        if key.as_number() == Some((entries.len() + 1) as f64) {
            entries.push(shown);
        } else {
            let step = step_to(lua, key);
            entries.push(format!("{} = {shown}", step.trim_start_matches('.')));
        }
        entries.iter().map(|entry| entry.len() + 2).sum::<usize>() < ENOUGH_BYTES
    });
    if count > entries.len() {
        entries.push(format!("… {} more", count - entries.len()));
    }
    format!("{{ {} }}", entries.join(", "))
}
