//! Giving names to the functions and tables that modules export.
//!
//! The search is breadth first and in key order, so each value gets its shortest name, and the same
//! one in every VM.

use crate::{
    content::Key,
    format::current::NameRoot,
    luau::{Table, Type, Value},
    script::{
        convert::values::key_operand,
        host::{Export, ExportId, ExportLink, ExportRoot, ExportStep, Exports, Lua},
    },
};
use std::mem;

/// Names what has been exported since the last call, and notes what the scripts keep to themselves.
///
/// A module's name for a value comes before that of `storable`, and that before one of `others`.
pub fn name_new_exports(lua: &mut Lua, others: Vec<ExportRoot>) {
    let exports = &mut lua.host().modules.borrow_mut().exports;
    let first_new = exports.all.len();
    let modules = mem::take(&mut exports.new_modules);
    let storables = mem::take(&mut exports.new_storables);
    lua.outside_budget(|lua| {
        for roots in [modules, storables, others] {
            add_all_below(lua, exports, roots);
        }
        find_private(lua, exports, first_new);
    });
    exports.is_ready = true;
}

/// Notes that `override` has put a wrapper in the place of a function.
pub fn note_override(lua: &Lua, wrapper: Value, previous: Value) {
    let exports = &mut lua.host().modules.borrow_mut().exports;
    // A test overrides what has its name already.
    if let Some(id) = exports.find(previous.address()) {
        exports.by_address.insert(wrapper.address(), id);
    }
    // This keeps the wrapper alive, so that nothing else can come to have its address.
    exports.private.insert(wrapper.address(), lua.keep(wrapper));
    exports
        .overridden
        .insert(wrapper.address(), lua.keep(previous));
}

/// Whether a value is a function, or a table other than `state`, content and settings.
fn belongs_to_scripts(lua: &mut Lua, value: Value) -> bool {
    let host = lua.host();
    match value.type_of() {
        Type::Function => true,
        Type::Table => {
            let is_state = lua.scope(|lua| lua.push(host.state()).equals(value));
            !is_state && !host.content_index.borrow().contains(value.address())
        }
        _ => false,
    }
}

fn add_all_below(lua: &mut Lua, exports: &mut Exports, roots: Vec<ExportRoot>) {
    let mut next = exports.all.len();
    for ExportRoot { name, value } in roots {
        lua.scope(|lua| {
            let value = lua.push(&value);
            if let Some(id) = add(lua, exports, value, ExportLink::Root(name.clone())) {
                exports.all[id].is_code |= matches!(name, NameRoot::Given { .. });
                exports.roots.push((name, id));
            }
        });
    }
    while next < exports.all.len() {
        lua.scope(|lua| add_children(lua, exports, next));
        next += 1;
    }
}

/// A value that has a name keeps it. Gives `None` for a value that cannot have one.
fn add(lua: &mut Lua, exports: &mut Exports, value: Value, link: ExportLink) -> Option<ExportId> {
    if !belongs_to_scripts(lua, value) {
        return None;
    }
    if let Some(id) = exports.find(value.address()) {
        return Some(id);
    }
    let id = exports.all.len();
    let is_code = value.as_table().is_none_or(|table| is_class(lua, table));
    exports.all.push(Export { link, is_code });
    exports.values.set(lua, id, value);
    exports.by_address.insert(value.address(), id);
    Some(id)
}

/// A class has a function or an `__index` of its own. Some libraries keep those in another table,
/// and then the class has a metatable and a field such as `__methods`.
fn is_class(lua: &mut Lua, table: Table) -> bool {
    let has_metatable = lua.scope(|lua| lua.metatable(table.value()).is_some());
    let mut is_class = false;
    lua.for_each(table, |_, key, value| {
        let name = key.as_bytes().unwrap_or_default();
        let is_special = name == b"__index" || (has_metatable && name.starts_with(b"__"));
        is_class |= value.is_function() || (is_special && value.as_table().is_some());
    });
    is_class
}

fn add_children(lua: &mut Lua, exports: &mut Exports, parent: ExportId) {
    let value = lua.push(exports.values.get(parent));
    let Some(table) = value.as_table() else {
        let previous = lua.push(exports.overridden.get(&value.address()));
        add_child(lua, exports, parent, ExportStep::Overridden, previous);
        return;
    };
    for key in keys_of_objects(lua, table) {
        lua.scope(|lua| {
            let child = lua.get(table, key_operand(&key));
            add_child(lua, exports, parent, ExportStep::Key(key), child);
        });
    }
    if let Some(metatable) = lua.metatable(value) {
        let step = ExportStep::Metatable;
        add_child(lua, exports, parent, step, metatable.value());
    }
}

fn add_child(
    lua: &mut Lua,
    exports: &mut Exports,
    parent: ExportId,
    step: ExportStep,
    child: Value,
) {
    let link = ExportLink::Child {
        parent,
        step: step.clone(),
    };
    if let Some(id) = add(lua, exports, child, link) {
        exports.children.insert((parent, step), id);
    }
}

/// The keys that can be part of a name, and that hold a table or a function. They are sorted.
fn keys_of_objects(lua: &mut Lua, table: Table) -> Vec<Key> {
    let mut keys = Vec::new();
    lua.for_each(table, |_, key, value| {
        if matches!(value.type_of(), Type::Table | Type::Function) {
            keys.extend(as_key(key));
        }
    });
    keys.sort_unstable();
    keys
}

fn as_key(key: Value) -> Option<Key> {
    match key.type_of() {
        Type::Boolean => Some(Key::Bool(key.is_truthy())),
        Type::Number => {
            let number = key.coerced_number();
            (number as i64 as f64 == number).then_some(Key::Number(number as i64))
        }
        _ => Some(Key::Text(key.as_str()?.into())),
    }
}

/// Follows the handlers and the new exports to every table and function that has no name.
fn find_private(lua: &mut Lua, exports: &mut Exports, first_new: ExportId) {
    let mut search = PrivateSearch {
        unvisited: exports.overridden.keys().copied().collect(),
        exports,
    };
    for handler in lua.host().handlers.borrow().active() {
        lua.scope(|lua| search.note(lua, lua.push(&*handler.function)));
    }
    for id in first_new..search.exports.all.len() {
        lua.scope(|lua| search.note_parts(lua, lua.push(search.exports.values.get(id))));
    }
    while let Some(address) = search.unvisited.pop() {
        lua.scope(|lua| search.note_parts(lua, lua.push(search.exports.private.get(&address))));
    }
}

struct PrivateSearch<'e> {
    exports: &'e mut Exports,
    /// The addresses of private values whose parts have not been looked at.
    unvisited: Vec<usize>,
}

impl PrivateSearch<'_> {
    fn note(&mut self, lua: &mut Lua, value: Value) {
        let address = value.address();
        if belongs_to_scripts(lua, value)
            && self.exports.find(address).is_none()
            && !self.exports.private.contains_key(&address)
        {
            self.exports.private.insert(address, lua.keep(value));
            self.unvisited.push(address);
        }
    }

    fn note_parts(&mut self, lua: &mut Lua, value: Value) {
        let Some(table) = value.as_table() else {
            for number in 1..=u8::MAX {
                let Some((_, upvalue)) = lua.upvalue_of(value, number) else {
                    break;
                };
                self.note(lua, upvalue);
            }
            return;
        };
        lua.for_each(table, |lua, key, value| {
            self.note(lua, key);
            self.note(lua, value);
        });
        if let Some(metatable) = lua.metatable(value) {
            self.note(lua, metatable.value());
        }
    }
}
