//! One order for a table's keys, whatever its history.

use super::{
    host::Host,
    raw::{Lua, Ref, Returns, Value},
};
use std::cmp::Ordering;

/// A key's place in the order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Rank<'a> {
    Number(f64),
    Text(&'a [u8]),
    Bool(bool),
    Entity(u32),
    Address(usize),
}

impl<'a> Rank<'a> {
    #[inline]
    pub fn of(lua: Lua<'a>, index: i32) -> Self {
        match lua.value(index) {
            Value::Number(number) => Self::Number(number),
            Value::Text(text) => Self::Text(text),
            Value::Bool(value) => Self::Bool(value),
            Value::Entity(handle) => Self::Entity(handle.id),
            _ => Self::Address(lua.address(index)),
        }
    }

    /// No key is NaN.
    #[inline]
    pub fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

/// The table that `next` last walked, so that a whole walk sorts once.
#[derive(Default)]
pub struct Traversal {
    table: Ref,
    address: usize,
    keys: Ref,
    place: usize,
}

/// A walk must not outlast its tick, since a restore would forget it.
pub fn forget_traversal(lua: Lua) {
    let Traversal { table, keys, .. } = lua.host().traversal.take();
    if table.is_some() {
        lua.release(table);
        lua.release(keys);
    }
}

/// Pushes a list of a table's keys in order.
pub fn push_keys(lua: Lua, table: i32) {
    let (table, mut ranks) = (lua.absolute(table), Vec::new());
    lua.new_table(lua.length(table).max(8), 0);
    let found = lua.top();
    lua.for_each(table, || {
        ranks.push((Rank::of(lua, -2), ranks.len() + 1));
        lua.copy(-2);
        lua.set_item(found, ranks.len());
    });
    if !ranks.is_sorted_by(|a, b| a.0 < b.0) {
        ranks.sort_unstable_by(|a, b| a.0.order(&b.0));
        lua.new_table(ranks.len(), 0);
        for (place, &(_, from)) in ranks.iter().enumerate() {
            lua.get_item(found, from);
            lua.set_item(-2, place + 1);
        }
        lua.replace(found);
    }
}

/// Pushes the first key after a place that still has a value, and that value. Returns its place.
fn advance(lua: Lua, table: i32, keys: i32, mut place: usize) -> Option<usize> {
    loop {
        place += 1;
        lua.get_item(keys, place).then_some(())?;
        lua.copy(-1);
        if lua.get(table) {
            return Some(place);
        }
        lua.pop(2);
    }
}

pub fn pairs(lua: Lua, host: &Host) -> Returns {
    lua.table(1, "its argument")?;
    lua.set_top(1);
    lua.copy(1);
    match host.content_index.borrow_mut().keys_of(lua.address(1)) {
        Some(keys) if keys.is_some() => lua.push(*keys),
        unknown => {
            push_keys(lua, 1);
            unknown.into_iter().for_each(|keys| *keys = lua.keep(-1));
        }
    }
    lua.push(0);
    lua.push_function(c"", 3, |lua: Lua, _: &Host| {
        let place = lua.number(Lua::upvalue(3)).unwrap_or_default() as usize;
        let Some(place) = advance(lua, Lua::upvalue(1), Lua::upvalue(2), place) else {
            return Ok(1);
        };
        lua.push(place);
        lua.replace(Lua::upvalue(3));
        Ok(2)
    });
    lua.copy(1);
    lua.push(());
    Ok(3)
}

pub fn next(lua: Lua, host: &Host) -> Returns {
    lua.table(1, "its first argument")?;
    lua.set_top(2);
    if lua.is_nil(2) {
        if host.traversal.borrow().address == lua.address(1) {
            forget_traversal(lua);
        }
        return Ok(first(lua));
    }
    if host.traversal.borrow().address != lua.address(1) {
        forget_traversal(lua);
        push_keys(lua, 1);
        host.traversal.replace(Traversal {
            table: lua.keep(1),
            address: lua.address(1),
            keys: lua.take(),
            place: 0,
        });
    }
    let (walk, after) = (&mut *host.traversal.borrow_mut(), Rank::of(lua, 2));
    lua.push(walk.keys);
    let rank_at = |place| {
        let rank = lua.get_item(3, place).then(|| Rank::of(lua, -1));
        lua.pop(1);
        rank
    };
    if rank_at(walk.place) != Some(after) {
        walk.place = (1..)
            .take_while(|&place| rank_at(place).is_some_and(|rank| rank <= after))
            .count();
    }
    let Some(place) = advance(lua, 1, 3, walk.place) else {
        return Ok(1);
    };
    walk.place = place;
    Ok(2)
}

fn first(lua: Lua) -> i32 {
    let mut least = None;
    lua.for_each(1, || {
        let rank = Rank::of(lua, -2);
        if least.is_none_or(|least| rank < least) {
            least = Some(rank);
            lua.copy(-2);
            lua.replace(2);
        }
    });
    lua.copy(2);
    lua.get(1);
    1 + i32::from(least.is_some())
}
