//! Tables of functions, such as `world`.

use super::arity;
use crate::{
    fault::nearest,
    luau::{Operand, Returns, Table, Value},
    script::{convert::order::text_keys, host::Lua},
};
use std::ffi::CStr;

/// A table that functions are being added to.
#[derive(Clone, Copy)]
pub struct Namespace<'a, 's> {
    pub lua: &'a Lua<'s>,
    pub table: Table<'s>,
}

impl<'a, 's> Namespace<'a, 's> {
    pub fn new(lua: &'a Lua<'s>) -> Self {
        Self {
            lua,
            table: lua.new_table(0, 16),
        }
    }

    pub fn set<'v>(self, name: &str, value: impl Into<Operand<'v>>) {
        self.lua.set(self.table, name, value);
    }

    /// Adds a function under the last part of a name such as `world.spawn`.
    pub fn add<F>(self, name: &'static CStr, binding: F)
    where
        F: Fn(&mut Lua) -> Returns + Copy + 'static,
    {
        self.add_closure(name, [], binding);
    }

    /// Adds a function that has upvalues. It refuses more arguments than its definition has.
    pub fn add_closure<F, const N: usize>(
        self,
        name: &'static CStr,
        upvalues: [Operand; N],
        binding: F,
    ) where
        F: Fn(&mut Lua) -> Returns + Copy + 'static,
    {
        let key = name.to_bytes().rsplit(|byte| b".:".contains(byte)).next();
        let function = match arity::most_arguments(&name.to_string_lossy()) {
            Some(most) => {
                let upvalues = [&upvalues[..], &[most.into()]].concat();
                self.lua.new_closure_over(name, &upvalues, move |lua| {
                    let most = lua.upvalue(N as u8 + 1).coerced_number();
                    if f64::from(lua.argument_count()) > most {
                        arity::check(lua, most as i32)?;
                    }
                    binding(lua)
                })
            }
            None => self.lua.new_closure(name, upvalues, binding),
        };
        self.lua.set(self.table, key, function);
    }

    /// Adds a [sealed](Self::seal) table of functions.
    pub fn add_table(self, name: &str, fill: impl FnOnce(Self)) {
        let inner = Self::new(self.lua);
        fill(inner);
        self.set(name, inner.seal(name));
    }

    /// Freezes the table, and makes it an error to look up a name that it lacks.
    pub fn seal(self, name: &str) -> Table<'s> {
        let metatable = Self::new(self.lua);
        metatable.add_closure(c"__index", [name.into()], refuse_unknown_member);
        metatable.table.freeze();
        self.lua
            .set_metatable(self.table.value(), Some(metatable.table));
        self.table.freeze();
        self.table
    }
}

fn refuse_unknown_member(lua: &mut Lua) -> Returns {
    let table_name = lua.stringify(lua.upvalue(1));
    let name = lua.stringify(lua.argument(2));
    Err(format!(
        "there is no {table_name}.{name}{}",
        suggestion(lua, lua.argument(1), &name)
    ))
}

/// The end of a message that names the table's key which is nearest to a name, if any is near.
pub fn suggestion(lua: &mut Lua, table: Value, name: &str) -> String {
    let keys = table
        .as_table()
        .map(|table| text_keys(lua, table))
        .unwrap_or_default();
    match nearest(name, keys.iter().map(String::as_str)) {
        Some(near) => format!("; did you mean {near}?"),
        None => String::new(),
    }
}
