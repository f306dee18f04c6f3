//! The globals that scripts see. Each game and mod has a frozen table of its own.

use super::{
    api,
    compile::{ITERATE, compile},
    failure,
    host::{Host, NO_MATCH},
    modules, order,
    raw::{Binding, Frame, Lua, Returns},
    values,
};
use crate::{content::Source, fault::nearest};
use std::{
    ffi::CStr,
    sync::{Arc, LazyLock},
};

const KEPT: [&CStr; 20] = [
    c"assert",
    c"error",
    c"getmetatable",
    c"setmetatable",
    c"ipairs",
    c"rawequal",
    c"rawget",
    c"rawset",
    c"rawlen",
    c"select",
    c"tonumber",
    c"tostring",
    c"type",
    c"unpack",
    c"bit32",
    c"coroutine",
    c"math",
    c"string",
    c"table",
    c"utf8",
];

/// Libraries test for these, so they read as `nil`.
const REMOVED: &str = "os io debug package load loadstring loadfile dofile module collectgarbage gcinfo getfenv setfenv \
    newproxy jit bit ffi arg warn _ENV";

/// Compiles a chunk of the engine's own.
pub fn engine_chunk(text: &str) -> Arc<[u8]> {
    let source = Source {
        path: Frame::ENGINE.into(),
        pack: String::new(),
        text: text.into(),
    };
    compile(&source, false).unwrap_or_else(|fault| panic!("{fault}"))
}

/// Compiling also sets Luau's global flags, which must come before the first VM.
pub static PRELUDE: LazyLock<Arc<[u8]>> =
    LazyLock::new(|| engine_chunk(include_str!("prelude.lua")));

impl Lua<'_> {
    /// Adds a function to the table on top, under the last part of a name such as `world.spawn`.
    pub fn define(self, name: &'static CStr, binding: impl Binding) {
        self.define_closure(name, 0, binding);
    }

    pub fn define_closure(self, name: &'static CStr, upvalues: i32, binding: impl Binding) {
        self.push_function(name, upvalues, binding);
        let start = name
            .to_bytes()
            .iter()
            .rposition(|byte| b".:".contains(byte))
            .map_or(0, |dot| dot + 1);
        self.set_field(-2, &name[start..]);
    }

    /// Adds a frozen table of functions to the table on top.
    pub fn define_table(self, name: &CStr, fill: impl FnOnce(Self)) {
        self.new_table(0, 16);
        fill(self);
        self.new_table(0, 1);
        self.push(name.to_bytes());
        self.define_closure(c"__index", 1, |lua: Lua, _: &Host| {
            let (table, name) = (lua.stringify(Lua::upvalue(1)), lua.stringify(2));
            Err(format!(
                "there is no {table}.{name}{}",
                suggestion(lua, &name)
            ))
        });
        self.freeze(-1);
        self.put_metatable();
        self.set_field(-2, name);
    }

    /// Pops a metatable onto the table below it, and freezes that.
    fn put_metatable(self) {
        self.set_metatable(-2);
        self.freeze(-1);
    }
}

/// The nearest key of the table at 1.
fn suggestion(lua: Lua, name: &str) -> String {
    let mut names = Vec::new();
    if lua.is_table(1) {
        lua.for_each(1, || names.extend(lua.string(-2, "")));
    }
    nearest(name, names)
        .map(|near| format!("; did you mean {near}?"))
        .unwrap_or_default()
}

/// Pushes the globals that every pack starts from, and keeps the prelude.
pub fn push_common(lua: Lua, host: &Host) -> Result<(), String> {
    lua.trust_globals(Lua::GLOBALS);
    lua.load(Frame::ENGINE, &PRELUDE, Lua::GLOBALS)?;
    host.modules.borrow_mut().prelude_chunk = lua.keep(-1);
    lua.push_function(c"", 0, failure::on_caught);
    lua.push_function(c"pairs", 0, order::pairs);
    lua.call(2, 1);
    let prelude = lua.top();
    host.modules.borrow_mut().prelude = lua.keep(prelude);
    let adopt = |from: &CStr, name: &CStr| {
        lua.get_field(prelude, from);
        lua.set_field(-2, name);
    };

    lua.new_table(0, 64);
    for name in KEPT {
        lua.get_field(Lua::GLOBALS, name);
        match name.to_bytes() {
            b"math" => make_portable(lua),
            b"coroutine" => adopt(c"resume", c"resume"),
            b"table" => {
                adopt(c"sort", c"sort");
                [c"freeze", c"isfrozen", c"foreach"]
                    .into_iter()
                    .for_each(|name| lua.put(name, ()));
            }
            _ => {}
        }
        if lua.is_table(-1) {
            lua.freeze(-1);
        }
        lua.set_field(-2, name);
    }
    lua.push("");
    lua.get_metatable(-1);
    lua.freeze(-1);
    lua.pop(2);

    adopt(c"pcall", c"pcall");
    adopt(c"xpcall", c"xpcall");
    lua.push(ITERATE);
    lua.get_field(prelude, c"iterate");
    lua.set(-3);
    lua.put(c"_VERSION", "Lua 5.1");
    lua.define(c"pairs", order::pairs);
    lua.define(c"next", order::next);
    api::install(lua);

    lua.new_table(0, 8);
    host.state.set(lua.keep(-1));
    lua.new_table(0, 2);
    lua.define(c"__index", |_: Lua, _: &Host| {
        Err(format!("state: {NO_MATCH}"))
    });
    lua.define(c"__newindex", |_: Lua, _: &Host| {
        Err(format!("state: {NO_MATCH}"))
    });
    lua.set_metatable(-2);
    lua.set_field(-2, c"state");

    lua.new_table(0, 3);
    lua.define(c"__index", read_undeclared);
    lua.define(c"__newindex", |lua: Lua, _: &Host| {
        Err(format!(
            "{} is not declared; put local before it, or keep it in state",
            lua.stringify(2)
        ))
    });
    lua.put(c"__metatable", false);
    lua.set_metatable(-2);
    lua.replace(prelude);
    Ok(())
}

fn read_undeclared(lua: Lua, _: &Host) -> Returns {
    let name = lua.stringify(2);
    match REMOVED.split(' ').any(|removed| removed == name) {
        true => Ok(0),
        false => Err(format!("{name} is not declared{}", suggestion(lua, &name))),
    }
}

/// Pushes a pack's globals, given the common ones. `extend` may add to them before they are frozen.
pub fn push_globals(lua: Lua, common: i32, pack: usize, is_test: bool, extend: impl FnOnce()) {
    let host = lua.host();
    lua.clone_table(common);
    lua.copy(-1);
    lua.set_field(-2, c"_G");
    values::push_node(lua, &host.rules.packs[pack].settings, true);
    lua.set_field(-2, c"settings");
    lua.push(pack);
    lua.push(is_test);
    lua.define_closure(c"require", 2, modules::require);
    api::random::install(lua, pack, is_test);
    lua.get_field(-1, c"math");
    lua.clone_table(-1);
    lua.get_field(-3, c"random");
    lua.set_field(-2, c"random");
    lua.freeze(-1);
    lua.set_field(-3, c"math");
    lua.pop(1);
    extend();
    lua.freeze(-1);
}

/// The platform's C library would give different last digits on different systems.
fn make_portable(lua: Lua) {
    macro_rules! unary {
        ($($name:literal $function:ident),*) => {$(
            lua.define($name, |lua: Lua, _: &Host| lua.give(libm::$function(operand(lua, 1)?)));
        )*};
    }
    fn operand(lua: Lua, index: i32) -> Result<f64, String> {
        lua.number(index)
            .ok_or_else(|| lua.wanted(index, "its argument", "a number"))
    }
    unary!(c"math.sin" sin, c"math.cos" cos, c"math.tan" tan, c"math.asin" asin, c"math.acos" acos, c"math.exp" exp);
    unary!(c"math.sinh" sinh, c"math.cosh" cosh, c"math.tanh" tanh, c"math.log10" log10);
    lua.define(c"math.atan2", |lua: Lua, _: &Host| {
        lua.give(libm::atan2(operand(lua, 1)?, operand(lua, 2)?))
    });
    lua.define(c"math.pow", |lua: Lua, _: &Host| {
        lua.give(libm::pow(operand(lua, 1)?, operand(lua, 2)?))
    });
    lua.define(c"math.atan", |lua: Lua, _: &Host| {
        lua.give(libm::atan2(operand(lua, 1)?, lua.number(2).unwrap_or(1.0)))
    });
    lua.define(c"math.log", |lua: Lua, _: &Host| {
        let number = operand(lua, 1)?;
        lua.give(match lua.number(2) {
            Some(2.0) => libm::log2(number),
            Some(10.0) => libm::log10(number),
            base => libm::log(number) / base.map_or(1.0, libm::log),
        })
    });
    lua.define(c"math.randomseed", |_: Lua, _: &Host| {
        Err("the seed belongs to the match; choose it with --seed".into())
    });
}
