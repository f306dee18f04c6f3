//! Finding what a stored name stands for under the present scripts.

use super::spelling;
use crate::{
    format::current::{Name, NameRoot},
    luau::Value,
    packs::Pack,
    script::{
        convert::Read,
        host::{ExportId, Exports, Lua},
    },
};

/// Returns the function or table of a name. Fails if the scripts no longer have it.
pub fn find_named<'s>(lua: &Lua<'s>, name: &Name) -> Read<Value<'s>> {
    if let NameRoot::Module(module) = &name.root {
        load_if_needed(lua, module);
    }
    let exports = &lua.host().modules.borrow().exports;
    let found = exports
        .root(&name.root)
        .and_then(|root| exports.follow(root, &name.path))
        .or_else(|| find_renamed(exports, name));
    match found {
        Some(id) => Ok(lua.push(exports.values.get(id))),
        None => Err(lost(name)),
    }
}

/// A module may first have been required during the match.
fn load_if_needed(lua: &Lua, full_name: &str) {
    let host = lua.host();
    if host.modules.borrow().loaded.contains_key(full_name) {
        return;
    }
    let has_it = |pack: &Pack| {
        let module = pack.own_module(full_name);
        module.is_some_and(|module| pack.module_file("scripts", module).is_some())
    };
    if let Some(pack) = host.rules.sources.packs.iter().position(has_it) {
        let globals = lua.fetch_table(&host.modules.borrow().globals[pack]);
        lua.allow(host.budget.get());
        let [] = lua.call(lua.get(globals, "require"), &[full_name.into()]);
    }
}

/// `storable` can give a value the name that it had before, or that a table above it had.
fn find_renamed(exports: &Exports, name: &Name) -> Option<ExportId> {
    for length in (0..=name.path.len().min(spelling::LONGEST_NAME)).rev() {
        let (above, rest) = name.path.split_at(length);
        let old_name = spelling::name(&Name {
            root: name.root.clone(),
            path: above.to_vec(),
        });
        for (root, id) in &exports.roots {
            if matches!(root, NameRoot::Given { name, .. } if *name == old_name) {
                return exports.follow(*id, rest);
            }
        }
    }
    None
}

/// The error for a name that stands for nothing, or no longer for a table.
pub fn lost(name: &Name) -> String {
    let spelt = spelling::name(name);
    let old_name = match &name.root {
        NameRoot::Given { name: given, .. } if name.path.is_empty() => given,
        _ => &spelt,
    };
    format!(
        "the match holds {spelt}, which has been deleted or renamed; \
         put it back, or call storable({}, its_successor)",
        spelling::quote(old_name.as_bytes())
    )
}
