//! Reading the arguments of a call, with errors that say what was wanted.

use crate::{
    content::Color,
    fault::unknown,
    limits,
    luau::{Table, Type, Value},
    script::host::{EntityHandle, HandleKind, Lua, StashedBoard, atoms},
    sim::{Cell, Direction, EventId, KindId, Map, SelectorId},
};
use std::ops::RangeInclusive;

/// A value from a script, or what is wrong with it.
pub type Read<T> = Result<T, String>;

/// A cell's coordinates stay well within `i32`, so that adding to them cannot overflow.
const COORDINATES: RangeInclusive<i64> = -1_000_000_000..=1_000_000_000;
const LONGEST_EVENT_NAME: usize = 200;
const LONGEST_QUOTED_TEXT: usize = 80;

/// A value, or the number of one of the running function's arguments.
pub trait Argument<'v>: Copy {
    fn value_in<'s: 'v>(self, lua: &Lua<'s>) -> Value<'v>;
}

impl<'v> Argument<'v> for i32 {
    #[inline]
    fn value_in<'s: 'v>(self, lua: &Lua<'s>) -> Value<'v> {
        lua.argument(self)
    }
}

impl<'v, 'w: 'v> Argument<'v> for Value<'w> {
    #[inline]
    fn value_in<'s: 'v>(self, _: &Lua<'s>) -> Value<'v> {
        self
    }
}

/// Each `name` is what an error calls the value, such as "the width".
impl<'v, 's: 'v> Lua<'s> {
    /// A value as a message shows it.
    pub fn describe(&self, value: impl Argument<'v>) -> String {
        let value = value.value_in(self);
        match value.type_of() {
            Type::Nil => "nil".into(),
            Type::Boolean => value.is_truthy().to_string(),
            Type::Number => match value.coerced_number() {
                number if number.abs() >= 1e15 => format!("{number:e}"),
                number => number.to_string(),
            },
            Type::Text => {
                let text = value.as_bytes().unwrap_or_default();
                let start = &text[..text.len().min(LONGEST_QUOTED_TEXT)];
                format!("{:?}", String::from_utf8_lossy(start))
            }
            Type::Table => "a table".into(),
            Type::Function => "a function".into(),
            Type::Vector => "a vector".into(),
            Type::Coroutine => "a coroutine".into(),
            Type::Userdata => match self.userdata::<EntityHandle>(value) {
                Some(handle) => format!("{} #{}", self.kind_name(handle.kind), handle.id),
                None if self.map(value).is_some() => "a map".into(),
                None if self.userdata::<StashedBoard>(value).is_some() => "a stashed board".into(),
                None => "a snapshot".into(),
            },
        }
    }

    pub fn kind_name(&self, kind: HandleKind) -> String {
        let host = self.host();
        match kind {
            HandleKind::Known(kind) => host.content().kinds.names.name(kind.into()).into(),
            HandleKind::Lost(place) => host.entities.lost_kinds.borrow().name(place).into(),
        }
    }

    /// Says that a value is not what was wanted.
    #[cold]
    pub fn wanted(&self, value: impl Argument<'v>, name: &str, what: &str) -> String {
        format!("{name} must be {what}, not {}", self.describe(value))
    }

    /// Reads a value unless it is `nil`.
    #[inline]
    pub fn optional<T>(
        &self,
        value: impl Argument<'v>,
        read: impl FnOnce(Value<'v>) -> Read<T>,
    ) -> Read<Option<T>> {
        let value = value.value_in(self);
        if value.is_nil() {
            Ok(None)
        } else {
            read(value).map(Some)
        }
    }

    #[inline]
    pub fn whole(
        &self,
        value: impl Argument<'v>,
        name: &str,
        range: RangeInclusive<i64>,
    ) -> Read<i64> {
        if let Some(number) = value.value_in(self).as_number() {
            let whole = number as i64;
            if whole as f64 == number && range.contains(&whole) {
                return Ok(whole);
            }
        }
        Err(self.not_whole(value.value_in(self), name, range))
    }

    #[cold]
    fn not_whole(&self, value: Value<'v>, name: &str, range: RangeInclusive<i64>) -> String {
        if value
            .as_number()
            .is_some_and(|number| number.fract() == 0.0)
        {
            self.wanted(
                value,
                name,
                &format!("from {} to {}", range.start(), range.end()),
            )
        } else {
            self.wanted(value, name, "a whole number")
        }
    }

    /// A finite number.
    #[inline]
    pub fn real(&self, value: impl Argument<'v>, name: &str) -> Read<f64> {
        match value.value_in(self).as_number() {
            Some(number) if number.is_finite() => Ok(number),
            _ => Err(self.wanted(value, name, "a number")),
        }
    }

    pub fn real_in(
        &self,
        value: impl Argument<'v>,
        name: &str,
        range: RangeInclusive<f64>,
    ) -> Read<f64> {
        match value.value_in(self).as_number() {
            Some(number) if range.contains(&number) => Ok(number),
            _ => {
                let what = format!("a number from {} to {}", range.start(), range.end());
                Err(self.wanted(value, name, &what))
            }
        }
    }

    #[inline]
    pub fn bytes(&self, value: impl Argument<'v>, name: &str) -> Read<&'v [u8]> {
        value
            .value_in(self)
            .as_bytes()
            .ok_or_else(|| self.wanted(value, name, "text"))
    }

    pub fn string(&self, value: impl Argument<'v>, name: &str) -> Read<&'v str> {
        str::from_utf8(self.bytes(value, name)?).map_err(|_| self.wanted(value, name, "UTF-8 text"))
    }

    #[inline]
    pub fn table(&self, value: impl Argument<'v>, name: &str) -> Read<Table<'v>> {
        value
            .value_in(self)
            .as_table()
            .ok_or_else(|| self.wanted(value, name, "a table"))
    }

    pub fn function(&self, value: impl Argument<'v>, name: &str) -> Read<Value<'v>> {
        let value = value.value_in(self);
        if value.is_function() {
            Ok(value)
        } else {
            Err(self.wanted(value, name, "a function"))
        }
    }

    #[inline]
    pub fn entity(&self, value: impl Argument<'v>) -> Option<&'v EntityHandle> {
        self.userdata(value.value_in(self))
    }

    #[inline]
    pub fn map(&self, value: impl Argument<'v>) -> Option<&'v Map> {
        self.userdata(value.value_in(self))
    }

    /// The cell may be off the board.
    #[inline]
    pub fn cell(&self, x: impl Argument<'v>, y: impl Argument<'v>) -> Read<Cell> {
        Ok((
            self.whole(x, "x", COORDINATES)? as i32,
            self.whole(y, "y", COORDINATES)? as i32,
        ))
    }

    #[inline]
    pub fn cell_on_board(&self, x: impl Argument<'v>, y: impl Argument<'v>) -> Read<Cell> {
        self.host().read()?.check_inside(self.cell(x, y)?)
    }

    #[inline(always)]
    pub fn direction(&self, value: impl Argument<'v>) -> Read<Direction> {
        let value = value.value_in(self);
        let atom = value.as_text_and_atom().and_then(|(_, atom)| atom);
        atom.and_then(atoms::direction)
            .ok_or_else(|| self.not_a_direction(value))
    }

    #[cold]
    fn not_a_direction(&self, value: Value<'v>) -> String {
        match value.as_bytes() {
            Some(text) => unknown(
                "direction",
                &String::from_utf8_lossy(text),
                Direction::NAMES,
            ),
            None => self.wanted(value, "the direction", "text such as \"up\""),
        }
    }

    #[inline]
    pub fn kind(&self, value: impl Argument<'v>) -> Read<KindId> {
        self.host()
            .content()
            .kinds
            .find(self.bytes(value, "the kind")?)
    }

    #[inline]
    pub fn selector(&self, value: impl Argument<'v>) -> Read<SelectorId> {
        let name = self.bytes(value, "the selector")?;
        let selectors = &self.host().content().kinds.selectors;
        selectors.find(name).ok_or_else(|| {
            // The first is "*".
            unknown(
                "kind or tag",
                &String::from_utf8_lossy(name),
                selectors.iter().skip(1),
            )
        })
    }

    /// An event by its name, which may be new.
    pub fn event(&self, value: impl Argument<'v>) -> Read<EventId> {
        let names = &mut self.host().world.borrow_mut().events.names;
        if let Some(event) = value
            .value_in(self)
            .as_bytes()
            .and_then(|name| names.find(name))
        {
            return Ok(event);
        }
        let name = self.string(value, "the event's name")?;
        if name.len() > LONGEST_EVENT_NAME {
            return Err(format!(
                "an event's name is at most {LONGEST_EVENT_NAME} bytes long"
            ));
        }
        if names.len() >= limits::NAMES {
            return Err(format!(
                "this is past the limit of {} event names",
                limits::NAMES
            ));
        }
        Ok(names.intern(name))
    }

    pub fn volume(&self, value: impl Argument<'v>) -> Read<i32> {
        Ok(self.whole(value, "the volume", 0..=limits::VOLUME)? as i32)
    }

    pub fn color(&self, value: impl Argument<'v>, name: &str) -> Read<Color> {
        let color = value.value_in(self).as_bytes().and_then(Color::parse);
        color.ok_or_else(|| self.wanted(value, name, Color::FORM))
    }

    /// Reads each item of a list.
    pub fn list<T>(
        &mut self,
        value: impl Argument<'v>,
        name: &str,
        mut read: impl for<'i> FnMut(&mut Lua<'i>, Value<'i>) -> Read<T>,
    ) -> Read<Vec<T>> {
        let list = self.table(value, name)?;
        let mut items = Vec::new();
        for position in 1..=list.length() {
            items.push(self.scope(|lua| {
                let item = lua.get_item(list, position);
                read(lua, item)
            })?);
        }
        Ok(items)
    }
}
