//! `require`.

pub use super::resolve::Requirer;
use super::{
    compile::compile,
    resolve::{ModuleFile, resolve},
};
use crate::{
    content::Source,
    luau::{Returns, Table, Value},
    script::{
        api::Namespace,
        convert::Read,
        host::{Chunk, Lua, Phase},
        run::failure::blame,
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
    let module = require(lua, requirer, lua.string(1, "the module's name")?)?;
    lua.give(module.map(|module| module.value))
}

/// Runs a module unless it has run. Gives `None` for one of an optional dependency that is off.
pub fn require<'s>(lua: &Lua<'s>, requirer: Requirer, name: &str) -> Read<Option<Module<'s>>> {
    let host = lua.host();
    let Some(found) = resolve(host, requirer, name)? else {
        return Ok(None);
    };
    let known = host
        .modules
        .borrow()
        .loaded
        .get(&found.full_name)
        .map(|value| lua.push(value));
    let value = match known {
        Some(value) => value,
        None => run_module(lua, &found, name)?,
    };
    Ok(Some(Module {
        full_name: found.full_name,
        value,
    }))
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
    let [returned] = lua.call(chunk, &[name.into()]);
    let value = if returned.is_nil() {
        lua.push(true)
    } else {
        returned
    };
    host.modules
        .borrow_mut()
        .loaded
        .insert(found.full_name.clone(), lua.keep(value));
    Ok(value)
}

fn source_and_globals<'s>(lua: &Lua<'s>, found: &ModuleFile) -> Read<(Arc<Source>, Table<'s>)> {
    let host = lua.host();
    let modules = host.modules.borrow();
    let (pack, globals) = match (found.test_folder, &modules.tests) {
        (Some(folder), Some(tests)) => (&tests.folders[folder], &tests.globals),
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
    let bytecode = compile(&source, host.is_instrumented).map_err(|fault| blame(host, fault))?;
    let function = lua.load(&source.path, &bytecode, globals)?;
    host.modules.borrow_mut().add_chunk(Chunk {
        source,
        function: lua.keep(function),
        pack,
    });
    Ok(function)
}
