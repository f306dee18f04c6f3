//! Going through a table in an order for reading.
//!
//! The order that scripts see would give numbers to the tables among the keys, and the match's own
//! later numbers depend on those.

use crate::{
    luau::{Table, Type, Value},
    script::{
        host::Lua,
        store::spelling::{is_name, quote},
    },
};

/// A key that is not of the table's list. They are sorted by their numbers, and then by their text.
struct OtherKey {
    number: f64,
    text: Vec<u8>,
    /// Its place in the list that keeps it.
    position: usize,
}

/// Returns a plain value as Lua code.
pub fn literal(value: Value) -> Option<String> {
    Some(match value.type_of() {
        Type::Nil => "nil".into(),
        Type::Boolean => value.is_truthy().to_string(),
        Type::Text => quote(value.as_bytes()?),
        Type::Number => match value.as_number()? {
            number if number.is_nan() => "0 / 0".into(),
            f64::INFINITY => "math.huge".into(),
            f64::NEG_INFINITY => "-math.huge".into(),
            number if number.abs() >= 1e21 => format!("{number:e}"),
            number => number.to_string(),
        },
        _ => return None,
    })
}

/// Returns a key as it reads after a table's name: `.level`, `[3]`, `[#12]` for an entity, and
/// `[<a table>]` for what has no spelling.
pub fn step_to(lua: &Lua, key: Value) -> String {
    if let Some(name) = key.as_str().filter(|name| is_name(name.as_bytes())) {
        return format!(".{name}");
    }
    if let Some(entity) = lua.entity(key) {
        return format!("[#{}]", entity.id);
    }
    match literal(key) {
        Some(code) => format!("[{code}]"),
        None => format!("[<{} {:x}>]", lua.describe(key), key.address()),
    }
}

fn is_in_list(key: Value, length: usize) -> bool {
    let is_position =
        |number: f64| number.fract() == 0.0 && (1.0..=length as f64).contains(&number);
    key.as_number().is_some_and(is_position)
}

/// Visits a table's list and then its other entries, until `visit` returns `false`. It returns how
/// many entries the table has.
pub fn for_each_entry(
    lua: &mut Lua,
    table: Table,
    mut visit: impl for<'i> FnMut(&mut Lua<'i>, Value<'i>, Value<'i>) -> bool,
) -> usize {
    let length = table.length();
    let kept = lua.new_table(0, 0);
    let mut others = Vec::new();
    let mut count = 0;
    lua.for_each(table, |lua, key, _| {
        count += 1;
        if !is_in_list(key, length) {
            let position = others.len() + 1;
            lua.set_item(kept, position, key);
            let id = lua.entity(key).map(|entity| f64::from(entity.id));
            others.push(OtherKey {
                number: key.as_number().or(id).unwrap_or(f64::INFINITY),
                text: key.as_bytes().unwrap_or_default().into(),
                position,
            });
        }
    });
    others.sort_by(|a, b| a.number.total_cmp(&b.number).then(a.text.cmp(&b.text)));
    for index in 0..length + others.len() {
        let goes_on = lua.scope(|lua| {
            let key = match index.checked_sub(length) {
                None => lua.push((index + 1) as f64),
                Some(other) => lua.get_item(kept, others[other].position),
            };
            let value = lua.get(table, key);
            value.is_nil() || visit(lua, key, value)
        });
        if !goes_on {
            break;
        }
    }
    count
}
