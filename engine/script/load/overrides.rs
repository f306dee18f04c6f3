//! `override` and `off`, by which a mod changes another pack's module.

use super::modules::{Module, Requirer, require};
use crate::{
    fault::unknown,
    luau::{NOTHING, Returns, Table, Value},
    script::{
        api::Namespace,
        convert::{Read, order::text_keys},
        host::{GAME, Handler, Lua, Override},
        store::naming,
    },
};
use std::{collections::BTreeSet, rc::Rc};

pub(super) fn install(globals: Namespace) {
    globals.add(c"override", replace_function);
    globals.add(c"off", drop_handlers);
}

/// The module that the first argument names, as the calling file sees it.
fn named_module<'s>(lua: &mut Lua<'s>) -> Read<Option<Module<'s>>> {
    let caller = lua
        .host()
        .modules
        .borrow()
        .calling_pack(lua.calls())
        .unwrap_or(GAME);
    let name = lua.string(1, "the module's name")?;
    require(lua, Requirer::script_of(caller), name)
}

fn replace_function(lua: &mut Lua) -> Returns {
    let host = lua.host();
    host.may_register()?;
    let name = lua.string(2, "the function's name")?;
    let replacement = lua.function(3, "the replacement")?;
    let Some(Module { full_name, value }) = named_module(lua)? else {
        return NOTHING;
    };
    let module = value
        .as_table()
        .ok_or_else(|| format!("{full_name} does not return a table of functions"))?;
    let previous = lua.get(module, name);
    if !previous.is_function() {
        let names = function_names(lua, module);
        return Err(unknown(
            &format!("function in {full_name} named"),
            name,
            names.iter().map(String::as_str),
        ));
    }
    let wrap = lua.push(&host.modules.borrow().prelude().wrap);
    let [wrapped] = lua.call(wrap, &[replacement.into(), previous.into()]);
    redirect_handlers(lua, previous, wrapped);
    lua.set(module, name, wrapped);
    naming::note_override(lua, wrapped, previous);
    host.modules.borrow_mut().overrides.push(Override {
        module_name: full_name,
        module: lua.keep_table(module),
        function_name: name.into(),
        previous: lua.keep(previous),
        location: lua.calls().locations().next().unwrap_or_default(),
    });
    NOTHING
}

/// The names of a module's functions, sorted.
pub fn function_names(lua: &mut Lua, module: Table) -> Vec<String> {
    let mut names = text_keys(lua, module);
    names.retain(|name| lua.scope(|lua| lua.get(module, name).is_function()));
    names
}

/// A module's function that is also a handler is replaced there too.
fn redirect_handlers(lua: &mut Lua, previous: Value, replacement: Value) {
    let mut handlers = lua.host().handlers.borrow_mut();
    let is_affected =
        |handler: &&Rc<Handler>| lua.scope(|lua| lua.push(&*handler.function).equals(previous));
    let affected: Vec<_> = handlers.active().filter(is_affected).cloned().collect();
    for handler in affected {
        let function = Rc::new(lua.keep(replacement));
        handlers.replace(Handler {
            function,
            takes_data: true,
            ..Handler::clone(&handler)
        });
    }
}

/// Takes back all but the first so many overrides, as after a test.
pub fn undo_all_but(lua: &mut Lua, kept: usize) {
    let undone = lua.host().modules.borrow_mut().overrides.split_off(kept);
    for undone in undone.iter().rev() {
        lua.scope(|lua| {
            lua.set(
                lua.fetch_table(&undone.module),
                &undone.function_name,
                &undone.previous,
            )
        });
    }
}

fn drop_handlers(lua: &mut Lua) -> Returns {
    let host = lua.host();
    host.may_register()?;
    let event = lua.event(2)?;
    let Some(Module { full_name, .. }) = named_module(lua)? else {
        return NOTHING;
    };
    let is_its = |handler: &Handler| handler.module.as_ref() == Some(&full_name);
    let names = &host.world.borrow().events.names;
    let mut handlers = host.handlers.borrow_mut();
    let its_handlers = handlers.all.iter().filter(|handler| is_its(handler));
    let its_events: BTreeSet<_> = its_handlers
        .map(|handler| names.name(handler.event))
        .collect();
    if !its_events.contains(names.name(event)) {
        return Err(unknown(
            &format!("handler in {full_name} for"),
            names.name(event),
            its_events,
        ));
    }
    handlers.list_mut(event).retain(|handler| !is_its(handler));
    NOTHING
}
