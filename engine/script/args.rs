//! Reading the arguments of a call, with errors that say what was wanted.

use super::raw::{Lua, Value};
use crate::{
    content::Color,
    fault::unknown,
    sim::{Cell, Direction, EventId, KindId, SelectorId},
};
use std::{ffi::CStr, ops::RangeInclusive};

pub type Read<T> = Result<T, String>;

impl<'a> Lua<'a> {
    /// A value as a message shows it.
    pub fn describe(self, index: i32) -> String {
        match self.value(index) {
            Value::Nil => "nil".into(),
            Value::Bool(value) => value.to_string(),
            Value::Number(number) if number.abs() >= 1e15 => format!("{number:e}"),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => {
                format!("{:?}", String::from_utf8_lossy(&text[..text.len().min(80)]))
            }
            Value::Table => "a table".into(),
            Value::Function => "a function".into(),
            Value::Entity(handle) => format!("{} #{}", self.kind_name(index), handle.id),
            Value::Map(_) => "a map".into(),
            Value::Other => "a coroutine".into(),
        }
    }

    #[cold]
    pub fn wanted(self, index: i32, name: &str, what: &str) -> String {
        format!("{name} must be {what}, not {}", self.describe(index))
    }

    #[inline]
    pub fn whole(self, index: i32, name: &str, range: RangeInclusive<i64>) -> Read<i64> {
        match self.number(index) {
            Some(number) if number as i64 as f64 == number && range.contains(&(number as i64)) => {
                Ok(number as i64)
            }
            _ => Err(self.not_whole(index, name, range)),
        }
    }

    #[cold]
    fn not_whole(self, index: i32, name: &str, range: RangeInclusive<i64>) -> String {
        match self.number(index).filter(|number| number.fract() == 0.0) {
            Some(_) => self.wanted(
                index,
                name,
                &format!("from {} to {}", range.start(), range.end()),
            ),
            None => self.wanted(index, name, "a whole number"),
        }
    }

    #[inline]
    pub fn real(self, index: i32, name: &str) -> Read<f64> {
        self.number(index)
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.wanted(index, name, "a number"))
    }

    pub fn real_in(self, index: i32, name: &str, range: RangeInclusive<f64>) -> Read<f64> {
        let wrong = || {
            self.wanted(
                index,
                name,
                &format!("a number from {} to {}", range.start(), range.end()),
            )
        };
        self.number(index)
            .filter(|number| range.contains(number))
            .ok_or_else(wrong)
    }

    #[inline]
    pub fn bytes(self, index: i32, name: &str) -> Read<&'a [u8]> {
        self.text(index)
            .ok_or_else(|| self.wanted(index, name, "text"))
    }

    pub fn string(self, index: i32, name: &str) -> Read<&'a str> {
        str::from_utf8(self.bytes(index, name)?).map_err(|_| self.wanted(index, name, "UTF-8 text"))
    }

    pub fn table(self, index: i32, name: &str) -> Read<i32> {
        if self.is_table(index) {
            Ok(self.absolute(index))
        } else {
            Err(self.wanted(index, name, "a table"))
        }
    }

    pub fn function(self, index: i32, name: &str) -> Read<()> {
        if self.is_function(index) {
            Ok(())
        } else {
            Err(self.wanted(index, name, "a function"))
        }
    }

    #[inline]
    pub fn optional<T>(self, index: i32, read: impl FnOnce(i32) -> Read<T>) -> Read<Option<T>> {
        if self.is_nil(index) {
            Ok(None)
        } else {
            read(index).map(Some)
        }
    }

    /// Two arguments. The cell may be off the board.
    #[inline]
    pub fn cell(self, index: i32) -> Read<Cell> {
        const FAR: i64 = 1_000_000_000;
        Ok((
            self.whole(index, "x", -FAR..=FAR)? as i32,
            self.whole(index + 1, "y", -FAR..=FAR)? as i32,
        ))
    }

    #[inline(always)]
    pub fn direction(self, index: i32) -> Read<Direction> {
        match self.atom(index) {
            Some((_, atom @ 0..8)) => Ok(Direction::ALL[atom as usize]),
            _ => Err(self.not_a_direction(index)),
        }
    }

    #[cold]
    fn not_a_direction(self, index: i32) -> String {
        match self.text(index) {
            Some(text) => unknown(
                "direction",
                &String::from_utf8_lossy(text),
                Direction::NAMES,
            ),
            None => self.wanted(index, "the direction", "text such as \"up\""),
        }
    }

    #[inline]
    pub fn kind(self, index: i32) -> Read<KindId> {
        self.host()
            .content()
            .kinds
            .find(self.bytes(index, "the kind")?)
    }

    #[inline]
    pub fn selector(self, index: i32) -> Read<SelectorId> {
        let (name, selectors) = (
            self.bytes(index, "the selector")?,
            &self.host().content().kinds.selectors,
        );
        selectors.find(name).ok_or_else(|| {
            unknown(
                "kind or tag",
                &String::from_utf8_lossy(name),
                selectors.iter().skip(1),
            )
        })
    }

    pub fn event(self, index: i32) -> Read<EventId> {
        let names = &mut self.host().world.borrow_mut().events.names;
        let name = self.text(index).and_then(|name| names.find(name));
        name.map_or_else(
            || match self.string(index, "the event's name")? {
                name if name.len() > 200 => Err("an event's name is at most 200 bytes long".into()),
                _ if names.len() >= crate::limits::NAMES => Err(format!(
                    "this is past the limit of {} event names",
                    names.len()
                )),
                name => Ok(names.intern(name)),
            },
            Ok,
        )
    }

    pub fn color(self, index: i32, name: &str) -> Read<Color> {
        self.text(index)
            .and_then(Color::parse)
            .ok_or_else(|| self.wanted(index, name, Color::FORM))
    }

    /// Reads each item of a list.
    pub fn list<T>(
        self,
        index: i32,
        name: &str,
        mut read: impl FnMut(i32) -> Read<T>,
    ) -> Read<Vec<T>> {
        let list = self.table(index, name)?;
        let item = |number| {
            self.get_item(list, number);
            let item = read(self.top());
            self.pop(1);
            item
        };
        (1..=self.length(list)).map(item).collect()
    }

    /// An optional table of options, which may have only these keys.
    pub fn options(self, index: i32, known: &[&str]) -> Read<Options<'a>> {
        let table = self.optional(index, |index| self.table(index, "the options"))?;
        if let Some(table) = table {
            self.each(table, || match self.text(-2) {
                Some(key) if known.iter().any(|name| name.as_bytes() == key) => Ok(()),
                _ => Err(unknown(
                    "option",
                    self.describe(-2).trim_matches('"'),
                    known.iter().copied(),
                )),
            })?;
        }
        Ok(Options { lua: self, table })
    }
}

pub struct Options<'a> {
    lua: Lua<'a>,
    table: Option<i32>,
}

impl Options<'_> {
    pub fn read<T>(&self, name: &CStr, read: impl FnOnce(i32, &str) -> Read<T>) -> Read<Option<T>> {
        let Some(table) = self.table else {
            return Ok(None);
        };
        self.lua.get_field(table, name);
        let value = self.lua.optional(self.lua.top(), |index| {
            read(index, name.to_str().unwrap_or_default())
        });
        self.lua.pop(1);
        value
    }

    pub fn real(&self, name: &CStr, range: RangeInclusive<f64>) -> Read<Option<f32>> {
        self.read(name, |index, name| {
            Ok(self.lua.real_in(index, name, range)? as f32)
        })
    }

    pub fn color(&self, name: &CStr) -> Read<Option<Color>> {
        self.read(name, |index, name| self.lua.color(index, name))
    }

    pub fn flag(&self, name: &CStr) -> bool {
        self.read(name, |index, _| Ok(self.lua.is_true(index))) == Ok(Some(true))
    }
}
