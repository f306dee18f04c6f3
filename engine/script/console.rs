//! Running a line that was typed into the console.

use super::{
    convert::{Read, order::OrderedKeys},
    host::{GAME, Lua},
    load::{compile, modules},
    run::tick::{begin_era, run_and_settle},
};
use crate::{content::Source, luau::Value};
use std::sync::Arc;

const ENTRIES_SHOWN: usize = 40;

/// The line may be an expression or statements. Returns its values as text.
pub fn evaluate(lua: &mut Lua, code: &str) -> Read<String> {
    let host = lua.host();
    let source_of = |text| {
        Arc::new(Source {
            path: "console".into(),
            pack: String::new(),
            text,
        })
    };
    let mut source = source_of(format!("return {code}"));
    if compile(&source, false).is_err() {
        source = source_of(code.into());
    }
    {
        // A restored match has no presses, so the line must not see any in a live one.
        let status = &mut *host.status.borrow_mut();
        status.input.settle();
        status.previous_input = status.input.clone();
    }
    begin_era(lua, false);
    run_and_settle(lua, |lua| {
        let globals = lua.fetch_table(&host.modules.borrow().globals[GAME]);
        let line = modules::load_chunk(lua, source, GAME, globals)?;
        let mut shown = Vec::new();
        let mut kept = Vec::new();
        for value in lua.call_for_all(line) {
            kept.push(lua.keep(value));
            shown.push(lua.scope(|lua| show(lua, value)));
        }
        host.modules.borrow_mut().line_values = kept;
        Ok(shown.join(", "))
    })
}

fn show(lua: &mut Lua, value: Value) -> String {
    let Some(table) = value.as_table() else {
        return lua.describe(value);
    };
    let keys = OrderedKeys::of(lua, table);
    let mut entries = Vec::new();
    for key in (1..=ENTRIES_SHOWN).map_while(|position| keys.key(lua, position)) {
        let name = lua.describe(key);
        entries.push(format!(
            "{} = {}",
            name.trim_matches('"'),
            lua.describe(lua.get(table, key))
        ));
    }
    format!("{{ {} }}", entries.join(", "))
}
