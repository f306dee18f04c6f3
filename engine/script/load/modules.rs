//! `require`.

pub use super::resolve::Requirer;
use super::{
    compile::compile,
    resolve::{ModuleFile, resolve},
    zero_bytes,
};
use crate::{
    content::Source,
    format::current::NameRoot,
    luau::{Returns, Table, Value},
    script::{
        api::Namespace,
        convert::Read,
        host::{Chunk, ExportRoot, Lua, Phase},
        run::failure::blame,
        store::naming,
    },
};
use std::{rc::Rc, sync::Arc};

pub struct Module<'s> {
    pub full_name: Rc<str>,
    /// What it returned, or `true`.
    pub value: Value<'s>,
}

pub(super) fn install_require(globals: Namespace, owner: Requirer) {
    globals.add_closure(
        c"require",
        [owner.pack.into(), owner.is_test.into()],
        require_binding,
    );
}

fn require_binding(lua: &mut Lua) -> Returns {
    let requirer = Requirer {
        pack: lua.upvalue(1).coerced_number() as usize,
        is_test: lua.upvalue(2).is_truthy(),
    };
    let name = lua.string(1, "the module's name")?;
    let module = require(lua, requirer, name)?;
    lua.give(module.map(|module| module.value))
}

/// Runs a module unless it has run. Gives `None` for one of an optional dependency that is off.
pub fn require<'s>(lua: &mut Lua<'s>, requirer: Requirer, name: &str) -> Read<Option<Module<'s>>> {
    match resolve(lua.host(), requirer, name)? {
        Some(found) => load_module(lua, found, name).map(Some),
        None => Ok(None),
    }
}

/// Runs a module unless it has run. `name` is what it was required by.
pub fn load_module<'s>(lua: &mut Lua<'s>, found: ModuleFile, name: &str) -> Read<Module<'s>> {
    let modules = &lua.host().modules;
    let full_name = found.full_name.clone();
    if let Some(known) = modules.borrow().loaded.get(&full_name) {
        let value = lua.push(known);
        return Ok(Module { full_name, value });
    }
    let value = run_module(lua, &found, name)?;
    let is_late = {
        let modules = &mut *modules.borrow_mut();
        modules.loaded.insert(full_name.clone(), lua.keep(value));
        modules.exports.new_modules.push(ExportRoot {
            name: NameRoot::Module(full_name.to_string()),
            value: lua.keep(value),
        });
        modules.exports.is_ready
    };
    if is_late {
        naming::name_new_exports(lua, Vec::new());
    }
    Ok(Module { full_name, value })
}

/// A module that returns nothing loads as `true`.
pub fn or_true<'s>(lua: &Lua<'s>, returned: Value<'s>) -> Value<'s> {
    if returned.is_nil() {
        lua.push(true)
    } else {
        returned
    }
}

/// Marks a module as being loaded, until it is dropped, also by an error.
struct Loading<'a, 's> {
    lua: &'a Lua<'s>,
    were_identities_lasting: bool,
}

impl<'a, 's> Loading<'a, 's> {
    /// Fails if the module is being loaded already.
    fn begin(lua: &'a Lua<'s>, name: &Rc<str>) -> Read<Self> {
        let loading = &mut lua.host().modules.borrow_mut().loading;
        if let Some(start) = loading.iter().position(|other| other == name) {
            let circle = loading[start..].join(" → ");
            return Err(format!(
                "these modules require each other: {circle} → {name}"
            ));
        }
        loading.push(name.clone());
        // A module's own tables outlive the tick, and so must the order of their keys.
        Ok(Self {
            lua,
            were_identities_lasting: lua.set_identities_lasting(true),
        })
    }
}

impl Drop for Loading<'_, '_> {
    fn drop(&mut self) {
        self.lua.host().modules.borrow_mut().loading.pop();
        self.lua
            .set_identities_lasting(self.were_identities_lasting);
    }
}

/// The module gets the name that it was required by.
fn run_module<'s>(lua: &Lua<'s>, found: &ModuleFile, name: &str) -> Read<Value<'s>> {
    let host = lua.host();
    let _loading = Loading::begin(lua, &found.full_name)?;
    let is_at_start = host.phase.get() == Phase::Loading;
    let _phase = host.enter(if is_at_start {
        Phase::Loading
    } else {
        Phase::Requiring
    });
    let (source, globals) = source_and_globals(lua, found)?;
    let chunk = load_chunk(lua, source, found.pack, globals)?;
    if host.rules.packs[found.pack].is_vendor_file(&found.file) {
        return Ok(run_library(lua, chunk, found));
    }
    let [returned] = lua.call(chunk, &[name.into()]);
    Ok(or_true(lua, returned))
}

/// A library finds its other files by its own name, so it always gets the one with dots. In place
/// of returning its value, it may put it into `package.loaded`.
fn run_library<'s>(lua: &Lua<'s>, chunk: Value, found: &ModuleFile) -> Value<'s> {
    let [mut returned] = lua.call(chunk, &[found.name().into()]);
    let loaded = lua.fetch_table(&lua.host().modules.borrow().vendors[&found.pack].loaded);
    if returned.is_nil() {
        returned = lua.get(loaded, found.name());
    }
    let value = or_true(lua, returned);
    lua.set(loaded, found.name(), value);
    value
}

fn source_and_globals<'s>(lua: &Lua<'s>, found: &ModuleFile) -> Read<(Arc<Source>, Table<'s>)> {
    let host = lua.host();
    let modules = host.modules.borrow();
    let (pack, globals) = match (found.test_folder, &modules.tests) {
        (Some(folder), Some(tests)) => (&tests.folders[folder], &tests.globals),
        _ if host.rules.packs[found.pack].is_vendor_file(&found.file) => (
            &host.rules.sources.packs[found.pack],
            &modules.vendors[&found.pack].globals,
        ),
        _ => (
            &host.rules.sources.packs[found.pack],
            &modules.globals[found.pack],
        ),
    };
    let source = pack.source(&found.file).ok_or("the module has gone")?;
    Ok((
        source.map_err(|fault| blame(host, fault))?,
        lua.fetch_table(globals),
    ))
}

/// Makes a function of a script.
pub fn load_chunk<'s>(
    lua: &Lua<'s>,
    source: Arc<Source>,
    pack: usize,
    globals: Table,
) -> Read<Value<'s>> {
    let host = lua.host();
    zero_bytes::check_script(host, &source, pack)?;
    let bytecode = compile(&source, host.is_instrumented).map_err(|fault| blame(host, fault))?;
    let function = lua.load(&source.path, &bytecode, globals)?;
    let mut modules = host.modules.borrow_mut();
    let vendor = modules.vendors.get(&pack);
    let is_vendor = vendor.is_some_and(|vendor| lua.push(&vendor.globals).equals(globals.value()));
    modules.add_chunk(Chunk {
        is_vendor,
        source,
        function: lua.keep(function),
        pack,
    });
    Ok(function)
}
