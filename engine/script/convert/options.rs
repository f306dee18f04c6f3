//! Reading a table of options.

use super::args::Read;
use crate::{
    content::Color,
    fault::unknown,
    luau::{Table, Value},
    script::host::Lua,
};
use std::ops::RangeInclusive;

/// An argument that is a table of options, or `nil`.
#[derive(Clone, Copy)]
pub struct Options<'s>(Option<Table<'s>>);

impl<'s> Options<'s> {
    /// Fails if the table has any other keys than these.
    pub fn new(lua: &mut Lua<'s>, argument: i32, known: &[&str]) -> Read<Self> {
        let table = lua.optional(argument, |value| lua.table(value, "the options"))?;
        if let Some(table) = table {
            lua.try_for_each(table, |lua, key, _| {
                if key.as_str().is_some_and(|key| known.contains(&key)) {
                    return Ok(());
                }
                Err(unknown(
                    "option",
                    lua.describe(key).trim_matches('"'),
                    known.iter().copied(),
                ))
            })?;
        }
        Ok(Self(table))
    }

    pub fn get(self, lua: &Lua<'s>, name: &str) -> Option<Value<'s>> {
        lua.find(self.0?, name)
    }

    /// Reads an option if it is given.
    pub fn read<T>(
        self,
        lua: &Lua<'s>,
        name: &str,
        read: impl FnOnce(Value<'s>) -> Read<T>,
    ) -> Read<Option<T>> {
        self.get(lua, name).map(read).transpose()
    }

    pub fn whole(self, lua: &Lua<'s>, name: &str, range: RangeInclusive<i64>) -> Read<Option<i64>> {
        self.read(lua, name, |value| lua.whole(value, name, range))
    }

    pub fn real(self, lua: &Lua<'s>, name: &str, range: RangeInclusive<f64>) -> Read<Option<f32>> {
        self.read(lua, name, |value| {
            Ok(lua.real_in(value, name, range)? as f32)
        })
    }

    pub fn color(self, lua: &Lua<'s>, name: &str) -> Read<Option<Color>> {
        self.read(lua, name, |value| lua.color(value, name))
    }

    pub fn flag(self, lua: &Lua<'s>, name: &str) -> bool {
        self.get(lua, name).is_some_and(Value::is_truthy)
    }
}
