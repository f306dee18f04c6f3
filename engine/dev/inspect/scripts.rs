//! What a match's scripts define, which of their lines have run, and the API that they see.

use crate::{
    dev::testing::Harness,
    luau::{Location, Table},
    script::{
        Match,
        api::maps,
        convert::order::text_keys,
        host::{GAME, Lua, atoms},
        load::overrides::function_names,
    },
};
use std::collections::{BTreeMap, BTreeSet};

/// For each file, and each of its lines that has code, how often it ran.
pub type Coverage = BTreeMap<String, BTreeMap<usize, u64>>;

impl Match {
    /// Looks into the VM. It finds nothing in one that the engine has failed in.
    pub(super) fn inspect<T: Default>(&self, look: impl FnOnce(&mut Lua, &mut T)) -> T {
        let found = self.run_engine(|lua| {
            let mut found = T::default();
            look(lua, &mut found);
            Ok(found)
        });
        found.unwrap_or_default()
    }

    /// Every function of a module by its full name, with the places of its overrides, newest first,
    /// and then its own.
    pub fn functions(&self) -> BTreeMap<String, Vec<Location>> {
        self.inspect(|lua, functions: &mut BTreeMap<_, _>| {
            for (module_name, module) in &lua.host().modules.borrow().loaded {
                lua.scope(|lua| {
                    let Some(module) = lua.push(module).as_table() else {
                        return;
                    };
                    for name in function_names(lua, module) {
                        if let Some(places) = places_of_function(lua, module_name, module, &name) {
                            functions.insert(format!("{module_name}.{name}"), places);
                        }
                    }
                });
            }
        })
    }

    /// It is empty unless the match was built instrumented.
    pub fn coverage(&self) -> Coverage {
        self.inspect(|lua, coverage: &mut Coverage| {
            for chunk in &lua.host().modules.borrow().chunks {
                let lines = lua.scope(|lua| lua.coverage(lua.push(&chunk.function)));
                coverage.insert(chunk.source.path.clone(), lines);
            }
        })
    }

    /// Where each letter outside ASCII was first drawn in `mono`, if the match is instrumented.
    pub fn mono_letters(&self) -> BTreeMap<char, crate::Fault> {
        self.inspect(|lua, letters: &mut BTreeMap<_, _>| {
            letters.clone_from(&lua.host().drawing.borrow().mono_letters);
        })
    }

    /// The names that a test can use, such as `world.spawn` and `Entity:step`.
    pub fn api(&self) -> BTreeSet<String> {
        self.inspect(|lua, names: &mut BTreeSet<_>| {
            let Ok(harness) = Harness::new(lua, GAME) else {
                return;
            };
            let globals = lua.fetch_table(&harness.globals);
            for name in text_keys(lua, globals) {
                let value = lua.get(globals, &name);
                // The API's own tables are told from Lua's by their metatables.
                let is_sealed = lua.metatable(value).is_some_and(Table::is_frozen);
                if let Some(table) = value.as_table()
                    && is_sealed
                {
                    names.extend(
                        text_keys(lua, table)
                            .iter()
                            .map(|member| format!("{name}.{member}")),
                    );
                }
                names.insert(name);
            }
            names.extend(atoms::METHODS.map(|method| format!("Entity:{method}")));
            names.extend(
                text_keys(lua, maps::methods(lua))
                    .iter()
                    .map(|method| format!("Map:{method}")),
            );
        })
    }
}

/// `None` for a function that is not written in Lua.
fn places_of_function(
    lua: &Lua,
    module_name: &str,
    module: Table,
    name: &str,
) -> Option<Vec<Location>> {
    let modules = lua.host().modules.borrow();
    let overrides = modules
        .overrides
        .iter()
        .filter(|other| &*other.module_name == module_name && other.function_name == name);
    let original = match overrides.clone().next() {
        Some(first) => lua.push(&first.previous),
        None => lua.get(module, name),
    };
    let own_place = lua.definition(original)?;
    Some(
        overrides
            .rev()
            .map(|other| other.location.clone())
            .chain([own_place])
            .collect(),
    )
}
