//! `storable`, which names a value that no module exports.

use crate::{
    format::current::NameRoot,
    limits,
    luau::Returns,
    script::{
        api::Namespace,
        host::{ExportRoot, GAME, Lua, Phase},
        store::naming,
    },
};

const LONGEST_NAME: usize = 1000;

pub(super) fn install(globals: Namespace) {
    globals.add(c"storable", storable);
}

fn storable(lua: &mut Lua) -> Returns {
    let host = lua.host();
    if host.phase.get() != Phase::Loading {
        return Err(
            "names are given while scripts load; call it at the top of a module \
                    that main.lua requires"
                .into(),
        );
    }
    let (given, value) = (lua.string(1, "the name")?, lua.argument(2));
    if given.is_empty() || given.len() > LONGEST_NAME {
        return Err(format!("a name is from 1 to {LONGEST_NAME} bytes long"));
    }
    if !value.is_function() && value.as_table().is_none() {
        return Err(lua.wanted(value, "the value", "a table or a function"));
    }
    let mut modules = host.modules.borrow_mut();
    let pack = modules.calling_pack(lua.calls()).unwrap_or(GAME);
    let name = NameRoot::Given {
        pack: host.rules.packs[pack].name.clone(),
        name: given.into(),
    };
    let is_late = modules.exports.is_ready && modules.loading.is_empty();
    let exports = &mut modules.exports;
    let is_new_name = exports.new_storables.iter().all(|root| root.name != name);
    if !is_new_name || exports.root(&name).is_some() {
        return Err(format!("the name {given:?} has been given already"));
    }
    if exports.new_storables.len() + exports.roots.len() >= limits::NAMES {
        return Err(format!("this is past the limit of {} names", limits::NAMES));
    }
    exports.new_storables.push(ExportRoot {
        name,
        value: lua.keep(value),
    });
    drop(modules);
    // A file of tests is no module, and runs after the game has loaded.
    if is_late {
        naming::name_new_exports(lua, Vec::new());
    }
    lua.give(value)
}
