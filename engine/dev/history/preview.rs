//! Values as short text, without running a script.

use crate::{
    content::Key,
    fault::Variable,
    luau::{Table, Value},
    script::{
        convert::{entities, order::OrderedKeys},
        host::Lua,
        store::spelling,
    },
};

/// A preview ends soon after so many bytes.
const LONGEST: usize = 80;
const DEEPEST: usize = 3;
/// What ends a preview that has been cut short.
pub const MORE: &str = "…";

/// A variable unfolds to so many members of each table, and to so many in all.
const MEMBERS_OF_A_TABLE: usize = 50;
const MEMBERS_OF_A_VARIABLE: usize = 300;

/// Returns a value as it would be written in Lua, cut to about a line.
pub fn preview(lua: &mut Lua, value: Value) -> String {
    let mut text = String::new();
    add_value(lua, &mut text, value, 0);
    text
}

/// Describes a value, and nothing that it holds.
pub fn describe(lua: &Lua, value: Value) -> String {
    let exports = &lua.host().modules.borrow().exports;
    if value.is_function()
        && let Some(id) = exports.find_code(value.address())
    {
        return format!("<{}>", spelling::name(&exports.name(id)));
    }
    match value.as_bytes() {
        Some(text) if text.len() > LONGEST => spelling::quote(&text[..LONGEST]) + MORE,
        Some(text) => spelling::quote(text),
        None => lua.describe(value),
    }
}

/// Returns the words that follow an entity's name, or none for any other value.
pub fn position_of(lua: &Lua, value: Value) -> String {
    let Some(handle) = lua.entity(value) else {
        return String::new();
    };
    let ((x, y), _) = entities::stance(lua.host(), handle);
    format!(" at ({x}, {y})")
}

/// Returns a key as it reads in a table's braces, such as `level` or `[3]`.
pub fn key_name(lua: &Lua, key: Value) -> String {
    match key.as_str() {
        Some(name) if spelling::is_name(name.as_bytes()) => name.into(),
        _ => format!("[{}]", describe(lua, key)),
    }
}

fn add_value(lua: &mut Lua, text: &mut String, value: Value, depth: usize) {
    let Some(table) = value.as_table() else {
        *text += &describe(lua, value);
        return;
    };
    let content_index = &lua.host().content_index;
    let path = content_index.borrow().content_path(value.address());
    if let Some(path) = path.filter(|_| depth > 0) {
        *text += &format!("content.{}", Key::join(&path));
    } else if lua.is_empty(table) {
        *text += "{}";
    } else if depth >= DEEPEST {
        *text += &format!("{{{MORE}}}");
    } else {
        *text += "{ ";
        lua.scope(|lua| add_entries(lua, text, table, depth));
        *text += " }";
    }
}

fn add_entries(lua: &mut Lua, text: &mut String, table: Table, depth: usize) {
    let keys = OrderedKeys::of(lua, table);
    for position in 1..=keys.count() {
        if position > 1 {
            *text += ", ";
        }
        if text.len() > LONGEST {
            *text += MORE;
            return;
        }
        let key = lua.push(keys.key(lua, position));
        if position > keys.list_length {
            *text += &format!("{} = ", key_name(lua, key));
        }
        let value = lua.get(table, key);
        add_value(lua, text, value, depth + 1);
    }
}

/// Copies a value with the first of what it holds, so that it can be unfolded later.
pub fn variable(lua: &mut Lua, name: String, value: Value) -> Variable {
    let mut room = MEMBERS_OF_A_VARIABLE;
    unfold(lua, name, value, 0, &mut room)
}

fn unfold(lua: &mut Lua, name: String, value: Value, depth: usize, room: &mut usize) -> Variable {
    let mut variable = Variable {
        name,
        value: lua.scope(|lua| preview(lua, value)),
        members: Vec::new(),
    };
    let mut table = value.as_table();
    if let Some(handle) = lua.entity(value) {
        variable.value += &position_of(lua, value);
        table = entities::own_fields(lua, value, handle);
    }
    let Some(table) = table.filter(|_| depth < DEEPEST) else {
        return variable;
    };
    let keys = OrderedKeys::of(lua, table);
    let count = keys.count().min(MEMBERS_OF_A_TABLE).min(*room);
    *room -= count;
    for position in 1..=count {
        variable.members.push(lua.scope(|lua| {
            let key = lua.push(keys.key(lua, position));
            let (name, value) = (key_name(lua, key), lua.get(table, key));
            unfold(lua, name, value, depth + 1, room)
        }));
    }
    if count < keys.count() {
        variable.members.push(Variable {
            name: MORE.into(),
            value: format!("{} more", keys.count() - count),
            members: Vec::new(),
        });
    }
    variable
}
