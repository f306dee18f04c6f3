//! Making, reading and writing tables. Nothing here runs a metamethod.

use super::{
    identity::{Identities, Identity},
    operand::Operand,
    stack::Lua,
    userdata::Userdata,
    value::{Table, Type, Value},
};
use mlua::ffi::*;
use std::ffi::c_int;

/// Where an entry is in a table's storage. It means nothing once a key has been added.
#[derive(Clone, Copy)]
pub struct EntryPlace(c_int);

/// A key, borrowed from its table.
#[derive(Clone, Copy)]
pub enum TableKey<'k, U> {
    Number(f64),
    Text(&'k [u8]),
    Boolean(bool),
    Userdata(&'k U),
    Vector([f32; 3]),
    /// Any other userdata, or a table, function or coroutine.
    Object(Identity),
}

fn size(count: usize) -> c_int {
    c_int::try_from(count).unwrap_or(c_int::MAX)
}

// SAFETY: for every block here, a `Table` is a table on this stack, and the growth that is given
// to `with_stack` is what the calls leave.
impl<'s, H> Lua<'s, H> {
    /// A table with room for so many items of a list, and so many other entries.
    #[inline]
    pub fn new_table(&self, items: usize, entries: usize) -> Table<'s> {
        self.with_stack(1, |state| unsafe {
            lua_createtable(state, size(items), size(entries))
        });
        Table(self.below_top(0))
    }

    /// A copy that is not frozen, with the same metatable.
    #[inline]
    pub fn clone_table(&self, table: Table) -> Table<'s> {
        self.with_stack(1, |state| unsafe { lua_clonetable(state, table.0.index) });
        Table(self.below_top(0))
    }

    pub fn clear_table(&self, table: Table) {
        self.with_stack(0, |state| unsafe { lua_cleartable(state, table.0.index) });
    }

    /// `None` stands for `nil`.
    #[inline]
    pub fn find<'a>(&self, table: Table, key: impl Into<Operand<'a>>) -> Option<Value<'s>> {
        let key = key.into();
        let found = self.with_stack(1, |state| {
            self.push_uncounted(key);
            unsafe { lua_rawget(state, table.0.index) }
        });
        (found != LUA_TNIL).then(|| self.below_top(0))
    }

    #[inline]
    pub fn get<'a>(&self, table: Table, key: impl Into<Operand<'a>>) -> Value<'s> {
        self.find(table, key);
        self.below_top(0)
    }

    /// The item at a position in a list, counting from 1.
    #[inline]
    pub fn get_item(&self, table: Table, position: usize) -> Value<'s> {
        self.with_stack(1, |state| unsafe {
            lua_rawgeti_(state, table.0.index, size(position))
        });
        self.below_top(0)
    }

    /// Raises an error if the table is frozen, or the key is `nil` or NaN.
    #[inline]
    pub fn set<'k, 'v>(
        &self,
        table: Table,
        key: impl Into<Operand<'k>>,
        value: impl Into<Operand<'v>>,
    ) {
        let (key, value) = (key.into(), value.into());
        self.with_stack(0, |state| {
            self.push_uncounted(key);
            self.push_uncounted(value);
            unsafe { lua_rawset(state, table.0.index) };
        });
    }

    #[inline]
    pub fn set_item<'a>(&self, table: Table, position: usize, value: impl Into<Operand<'a>>) {
        let value = value.into();
        self.with_stack(0, |state| {
            self.push_uncounted(value);
            unsafe { lua_rawseti_(state, table.0.index, size(position)) };
        });
    }

    /// A list with a value for each of the items, each made in a scope of its own.
    pub fn new_list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut make: impl for<'i> FnMut(&mut Lua<'i, H>, T) -> Value<'i>,
    ) -> Table<'s> {
        let list = self.new_table(0, 0);
        for (position, item) in (1..).zip(items) {
            self.scope(|lua| {
                let value = make(lua, item);
                lua.set_item(list, position, value);
            });
        }
        list
    }

    pub fn metatable(&self, value: Value) -> Option<Table<'s>> {
        self.with_stack(1, |state| unsafe {
            if lua_getmetatable(state, value.index) == 0 {
                lua_pushnil(state);
            }
        });
        self.below_top(0).as_table()
    }

    /// Raises an error for a frozen table, and panics unless the value is a table or userdata.
    pub fn set_metatable(&self, value: Value, metatable: Option<Table>) {
        assert!(matches!(value.type_of(), Type::Table | Type::Userdata));
        self.with_stack(0, |state| {
            self.push_uncounted(metatable.into());
            unsafe { lua_setmetatable(state, value.index) };
        });
    }

    /// The first entry at or after a place, as its own place, its key and its value.
    #[inline]
    pub fn entry(
        &self,
        table: Table,
        from: EntryPlace,
    ) -> Option<(EntryPlace, Value<'s>, Value<'s>)> {
        let next = self.with_stack(2, |state| unsafe {
            let next = lua_rawiter(state, table.0.index, from.0);
            if next < 0 {
                lua_pushnil(state);
                lua_pushnil(state);
            }
            next
        });
        (next > 0).then(|| (EntryPlace(next - 1), self.below_top(1), self.below_top(0)))
    }

    pub fn is_empty(&mut self, table: Table) -> bool {
        self.scope(|lua| lua.entry(table, EntryPlace(0)).is_none())
    }

    /// Visits each key and its value in no defined order, up to the first error. `visit` may change
    /// the values of keys that are there, and must add none.
    #[inline]
    pub fn try_for_each<E>(
        &mut self,
        table: Table,
        mut visit: impl for<'i> FnMut(&mut Lua<'i, H>, Value<'i>, Value<'i>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut from = Some(EntryPlace(0));
        while let Some(place) = from {
            from = self.scope(|lua| {
                let Some((found, key, value)) = lua.entry(table, place) else {
                    return Ok(None);
                };
                visit(lua, key, value)?;
                Ok(Some(EntryPlace(found.0 + 1)))
            })?;
        }
        Ok(())
    }

    /// As [`Self::try_for_each`], where nothing can go wrong.
    pub fn for_each(
        &mut self,
        table: Table,
        mut visit: impl for<'i> FnMut(&mut Lua<'i, H>, Value<'i>, Value<'i>),
    ) {
        let Ok(()) = self.try_for_each::<std::convert::Infallible>(table, |lua, key, value| {
            visit(lua, key, value);
            Ok(())
        });
    }

    /// A table's keys in no defined order, with userdata of the type `U` told apart. They take no
    /// slots, however many they are. Instead the VM stays borrowed for as long as they are in use,
    /// so that nothing can change the table or run the collector.
    pub fn keys<'k, U: Userdata>(
        &'k mut self,
        table: Table<'k>,
    ) -> impl Iterator<Item = (EntryPlace, TableKey<'k, U>)> {
        self.keys_skipping_to(table, 0)
    }

    /// As [`Self::keys`], but of the keys 1, 2, 3... it may give only the lowest.
    pub fn keys_that_may_be_lowest<'k, U: Userdata>(
        &'k mut self,
        table: Table<'k>,
    ) -> impl Iterator<Item = (EntryPlace, TableKey<'k, U>)> {
        let array_size = self.array_size(table);
        self.keys_skipping_to(table, array_size)
    }

    /// After the first key, it goes on from a place in the table's storage.
    fn keys_skipping_to<'k, U: Userdata>(
        &'k mut self,
        table: Table<'k>,
        second_place: c_int,
    ) -> impl Iterator<Item = (EntryPlace, TableKey<'k, U>)> {
        let lua = &*self;
        let key_index = lua.top() + 1;
        let mut from = 0;
        std::iter::from_fn(move || {
            lua.with_stack(0, |state| {
                if from >= 0 {
                    from = unsafe { lua_rawiter(state, table.0.index, from) };
                }
                if from < 0 {
                    return None;
                }
                // The slot goes at once, and only what the table keeps alive is borrowed from it.
                let key = lua.read_key(unsafe { Value::new(state, key_index) });
                unsafe { lua_settop(state, key_index - 1) };
                let place = EntryPlace(from - 1);
                from = from.max(second_place);
                Some((place, key))
            })
        })
    }

    /// Any value but `nil`, as it would be as a key.
    #[inline]
    pub fn read_key<'k, U: Userdata>(&self, key: Value<'k>) -> TableKey<'k, U> {
        match key.type_of() {
            Type::Number => TableKey::Number(key.coerced_number()),
            Type::Text => TableKey::Text(key.as_bytes().unwrap_or_default()),
            Type::Boolean | Type::Nil => TableKey::Boolean(key.is_truthy()),
            Type::Vector => TableKey::Vector(key.as_vector().unwrap_or_default()),
            _ => match self.userdata(key) {
                Some(userdata) => TableKey::Userdata(userdata),
                None => {
                    let address = std::ptr::without_provenance(key.address());
                    TableKey::Object(self.shared.identify(address, Identities::recall))
                }
            },
        }
    }
}
