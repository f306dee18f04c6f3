//! One order for a table's keys, whatever its history.

use super::sorting::sort_unless_stopped;
use crate::{
    luau::{EntryPlace, Identity, Table, TableKey, Value},
    script::host::{EntityHandle, KeptKeys, Lua},
    sim::{EntityId, Stopped},
};
use std::cmp::Ordering;

const NEVER_STOPPED: &str = "nothing has asked it to stop";

/// A key's place in the order. The variants stand in that order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Rank<'k> {
    Number(f64),
    Text(&'k [u8]),
    Boolean(bool),
    Entity(EntityId),
    Vector([f32; 3]),
    Object(Identity),
}

impl<'k> Rank<'k> {
    #[inline]
    fn new(key: TableKey<'k, EntityHandle>) -> Self {
        match key {
            TableKey::Number(number) => Self::Number(number),
            TableKey::Text(text) => Self::Text(text),
            TableKey::Boolean(flag) => Self::Boolean(flag),
            TableKey::Userdata(handle) => Self::Entity(handle.id),
            TableKey::Vector(vector) => Self::Vector(vector),
            TableKey::Object(identity) => Self::Object(identity),
        }
    }

    pub fn of(lua: &Lua, key: Value<'k>) -> Self {
        Self::new(lua.read_key(key))
    }

    /// No key is NaN, so any two compare.
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

/// A table's entries in order. It holds only until a key is added.
pub struct EntryOrder {
    /// The order begins with the keys from 1 to this.
    pub list_length: usize,
    pub others: Vec<EntryPlace>,
}

impl EntryOrder {
    /// This is for the engine's own work, which no budget stops.
    pub fn of(lua: &mut Lua, table: Table) -> Self {
        Self::sort(lua, table, true, &|| true).expect(NEVER_STOPPED)
    }

    /// A list's keys nearly always come first and in order, and then need no sorting.
    fn sort(
        lua: &mut Lua,
        table: Table,
        expects_list: bool,
        go_on: &impl Fn() -> bool,
    ) -> Result<Self, Stopped> {
        let after = |length: usize| Rank::Number((length + 1) as f64);
        let mut list_length = 0;
        let mut ranked = Vec::new();
        for (place, key) in lua.keys(table) {
            let rank = Rank::new(key);
            if expects_list && rank == after(list_length) {
                list_length += 1;
            } else {
                ranked.push((rank, place));
            }
        }
        sort_unless_stopped(&mut ranked, &|a, b| a.0.compare(&b.0), go_on)?;
        if list_length > 0
            && ranked
                .first()
                .is_some_and(|first| first.0 < after(list_length))
        {
            return Self::sort(lua, table, false, go_on);
        }
        let mut ranked = ranked.into_iter().peekable();
        while ranked
            .next_if(|next| next.0 == after(list_length))
            .is_some()
        {
            list_length += 1;
        }
        Ok(Self {
            list_length,
            others: ranked.map(|(_, place)| place).collect(),
        })
    }
}

/// The first entry of a table, found without sorting.
pub fn first_entry<'s>(lua: &mut Lua<'s>, table: Table) -> Option<(Value<'s>, Value<'s>)> {
    let keys = lua.keys_that_may_be_lowest(table);
    let ranked = keys.map(|(place, key)| (Rank::new(key), place));
    let (_, place) = ranked.min_by(|a, b| a.0.compare(&b.0))?;
    let (_, key, value) = lua.entry(table, place)?;
    Some((key, value))
}

/// The keys that a table had at one moment, in order: 1 to `list_length`, then those in `others`.
#[derive(Clone, Copy)]
pub struct OrderedKeys<'s> {
    pub list_length: usize,
    pub others: Table<'s>,
}

/// A key and its value, with the key's position in the order.
pub struct OrderedEntry<'s> {
    pub position: usize,
    pub key: Value<'s>,
    pub value: Value<'s>,
}

impl<'s> OrderedKeys<'s> {
    /// This is for the engine's own work, which no budget stops.
    pub fn of(lua: &mut Lua<'s>, table: Table) -> Self {
        Self::collect(lua, table, &|| true).expect(NEVER_STOPPED)
    }

    /// This is for a script's call. It fails once the script is past its budget.
    pub fn within_budget(lua: &mut Lua<'s>, table: Table) -> Result<Self, Stopped> {
        let go_on = lua.budget_test();
        Self::collect(lua, table, &go_on)
    }

    fn collect(
        lua: &mut Lua<'s>,
        table: Table,
        go_on: &impl Fn() -> bool,
    ) -> Result<Self, Stopped> {
        let order = EntryOrder::sort(lua, table, true, go_on)?;
        let others = lua.new_table(order.others.len(), 0);
        for (position, place) in (1..).zip(order.others) {
            if !go_on() {
                return Err(Stopped);
            }
            lua.scope(|lua| {
                let key = lua.entry(table, place).map(|(_, key, _)| key);
                lua.set_item(others, position, key);
            });
        }
        // Scripts can get hold of it, and it may be cached.
        others.freeze();
        Ok(Self {
            list_length: order.list_length,
            others,
        })
    }

    /// Takes a frozen list of all the keys.
    pub fn from_list(list: Table<'s>) -> Self {
        Self {
            list_length: 0,
            others: list,
        }
    }

    /// Returns a frozen list of all the keys.
    pub fn to_list(self, lua: &mut Lua<'s>) -> Table<'s> {
        if self.list_length == 0 {
            return self.others;
        }
        let list = lua.new_table(self.count(), 0);
        for position in 1..=self.count() {
            lua.scope(|lua| lua.set_item(list, position, self.key(lua, position)));
        }
        list.freeze();
        list
    }

    pub fn fetch(lua: &Lua<'s>, kept: &KeptKeys) -> Self {
        Self {
            list_length: kept.list_length,
            others: lua.fetch_table(&kept.others),
        }
    }

    pub fn keep(self, lua: &Lua) -> KeptKeys {
        KeptKeys {
            list_length: self.list_length,
            others: lua.keep_table(self.others),
        }
    }

    pub fn count(self) -> usize {
        self.list_length + self.others.length()
    }

    /// The key at a position, counting from 1.
    #[inline]
    pub fn key<'i>(self, lua: &Lua<'i>, position: usize) -> Option<Value<'i>> {
        if (1..=self.list_length).contains(&position) {
            return Some(lua.push(position));
        }
        let key = lua.get_item(self.others, position.checked_sub(self.list_length)?);
        (!key.is_nil()).then_some(key)
    }

    /// The first entry after a position that the table still has.
    #[inline]
    pub fn entry_after<'i>(
        self,
        lua: &mut Lua<'i>,
        table: Table,
        position: usize,
    ) -> Option<OrderedEntry<'i>> {
        let mut position = position + 1;
        loop {
            let key = self.key(lua, position)?;
            if let Some(value) = lua.find(table, key) {
                return Some(OrderedEntry {
                    position,
                    key,
                    value,
                });
            }
            // Any number of keys may have gone, and they must not pile up on the stack.
            while lua.scope(|lua| Some(lua.find(table, self.key(lua, position)?).is_none()))? {
                position += 1;
            }
        }
    }
}

/// Visits a table's entries in order.
pub fn for_each(
    lua: &mut Lua,
    table: Table,
    mut visit: impl for<'i> FnMut(&mut Lua<'i>, Value<'i>, Value<'i>),
) {
    let keys = OrderedKeys::of(lua, table);
    let mut last = Some(0);
    while let Some(position) = last {
        last = lua.scope(|lua| {
            let entry = keys.entry_after(lua, table, position)?;
            visit(lua, entry.key, entry.value);
            Some(entry.position)
        });
    }
}

/// A table's keys that are UTF-8 text, sorted. They are for people to read, so of a table with
/// very many this returns only some.
pub fn text_keys(lua: &mut Lua, table: Table) -> Vec<String> {
    const MOST_NAMES: usize = 100_000;
    let mut names = Vec::new();
    lua.for_each(table, |_, key, _| {
        if names.len() < MOST_NAMES
            && let Some(name) = key.as_str()
        {
            names.push(name.to_owned());
        }
    });
    names.sort_unstable();
    names
}
