//! `print`, which shows what is in a table.

use super::Namespace;
use crate::{
    limits,
    luau::{NOTHING, Returns, Table, Type, Value},
    script::{
        convert::{Read, order::OrderedKeys},
        host::{Effect, Lua},
        run::failure::check_budget,
        store::spelling,
    },
};

/// A table within so many others is shown as `{...}`.
const DEEPEST: usize = 5;
const MOST_ENTRIES_OF_A_TABLE: usize = 100;
const MOST_ENTRIES_OF_AN_ARGUMENT: usize = 2000;
const LONGEST_TEXT_IN_A_TABLE: usize = 1000;

pub(super) fn install(globals: Namespace) {
    globals.add(c"print", print);
}

fn print(lua: &mut Lua) -> Returns {
    let mut line = String::new();
    for number in 1..=lua.argument_count() {
        if line.len() > limits::EFFECT_BYTES {
            break;
        }
        if number > 1 {
            line.push('\t');
        }
        line += &lua.scope(|lua| show(lua, lua.argument(number)))?;
    }
    lua.host().effects.borrow_mut().add(Effect::Print(line))?;
    NOTHING
}

fn show(lua: &mut Lua, value: Value) -> Read<String> {
    // This gives a table its serial number, which the order of keys in a match may depend on.
    let text = lua.stringify(value);
    let Some(table) = value.as_table().filter(|_| !shows_itself(lua, value)) else {
        return Ok(text);
    };
    let mut printer = Printer::default();
    printer.add_table(lua, table)?;
    Ok(printer.text)
}

fn shows_itself(lua: &Lua, value: Value) -> bool {
    let metatable = lua.metatable(value);
    metatable.is_some_and(|metatable| lua.find(metatable, "__tostring").is_some())
}

/// The name under which a module exports a function or a class.
fn exported_name(lua: &Lua, value: Value) -> Option<String> {
    let exports = &lua.host().modules.borrow().exports;
    let id = exports.find_code(value.address())?;
    Some(spelling::name(&exports.name(id)))
}

#[derive(Default)]
struct Printer {
    text: String,
    /// The addresses of the tables that are being shown, outermost first.
    open_tables: Vec<usize>,
    entries_shown: usize,
}

impl Printer {
    fn add_value(&mut self, lua: &mut Lua, value: Value) -> Read<()> {
        if let Some(text) = value.as_bytes() {
            let start = &text[..text.len().min(LONGEST_TEXT_IN_A_TABLE)];
            self.text += &spelling::quote(start);
            if start.len() < text.len() {
                self.text += "...";
            }
        } else if let Some(name) = exported_name(lua, value) {
            self.text += &format!("<{name}>");
        } else if shows_itself(lua, value) {
            let text = lua.stringify(value);
            self.text.extend(text.chars().take(LONGEST_TEXT_IN_A_TABLE));
        } else if let Some(table) = value.as_table() {
            self.add_table(lua, table)?;
        } else {
            self.text += &match value.type_of() {
                Type::Function => "<function>".into(),
                Type::Coroutine => "<coroutine>".into(),
                Type::Userdata if lua.map(value).is_some() => "<map>".into(),
                Type::Userdata => "<board>".into(),
                _ => lua.stringify(value),
            };
        }
        Ok(())
    }

    fn add_table(&mut self, lua: &mut Lua, table: Table) -> Read<()> {
        check_budget(lua)?;
        let address = table.value().address();
        if self.open_tables.contains(&address) {
            self.text += "<cycle>";
            return Ok(());
        }
        let metatable = lua.metatable(table.value());
        if let Some(class) = metatable.and_then(|class| exported_name(lua, class.value())) {
            self.text += &format!("{class} ");
        }
        if lua.is_empty(table) {
            self.text += "{}";
        } else if self.open_tables.len() >= DEEPEST {
            self.text += "{...}";
        } else {
            self.open_tables.push(address);
            self.text += "{ ";
            self.add_entries(lua, table)?;
            self.text += " }";
            self.open_tables.pop();
        }
        Ok(())
    }

    fn add_entries(&mut self, lua: &mut Lua, table: Table) -> Read<()> {
        let keys = OrderedKeys::within_budget(lua, table)?;
        for position in 1..=keys.count() {
            if position > 1 {
                self.text += ", ";
            }
            let is_full = self.entries_shown >= MOST_ENTRIES_OF_AN_ARGUMENT;
            if is_full || position > MOST_ENTRIES_OF_A_TABLE {
                self.text += &format!("... {} more", keys.count() - position + 1);
                break;
            }
            self.entries_shown += 1;
            lua.scope(|lua| {
                let key = lua.push(keys.key(lua, position));
                if position > keys.list_length {
                    self.add_key(lua, key)?;
                }
                self.add_value(lua, lua.get(table, key))
            })?;
        }
        Ok(())
    }

    fn add_key(&mut self, lua: &mut Lua, key: Value) -> Read<()> {
        let is_short_name = |name: &&str| {
            name.len() <= LONGEST_TEXT_IN_A_TABLE && spelling::is_name(name.as_bytes())
        };
        if let Some(name) = key.as_str().filter(is_short_name) {
            self.text += name;
        } else {
            self.text += "[";
            self.add_value(lua, key)?;
            self.text += "]";
        }
        self.text += " = ";
        Ok(())
    }
}
