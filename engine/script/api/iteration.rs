//! `pairs` and `next`, which visit a table in the order of its keys.

use super::Namespace;
use crate::{
    luau::{Operand, Returns, Table, Value},
    script::{
        convert::{
            Read,
            key_cache::ordered_keys,
            order::{OrderedEntry, OrderedKeys, Rank, first_entry},
        },
        host::{Lua, Traversal},
        run::failure::check_budget,
    },
};

// The upvalues of the function that `pairs` returns.
const TABLE: u8 = 1;
const LIST_LENGTH: u8 = 2;
const OTHER_KEYS: u8 = 3;
const POSITION: u8 = 4;

/// So many walks by `next` can be within one another before the outermost has to sort again.
const MOST_TRAVERSALS: usize = 16;

pub(super) fn install(globals: Namespace) {
    globals.add(c"pairs", pairs);
    globals.add(c"next", next);
}

pub fn pairs(lua: &mut Lua) -> Returns {
    let table = lua.table(1, "its argument")?;
    let keys = keys_of(lua, table)?;
    let step = lua.new_closure(c"", upvalues(table, keys), step);
    lua.give_all([step.into(), table.into(), Operand::NIL])
}

/// Gives what a loop steps through once `load/inline_pairs.rs` has rewritten it. The second value
/// of each step is a key of the table.
pub fn keys_for_loop(lua: &mut Lua) -> Returns {
    let table = lua.table(1, "its argument")?;
    let keys = keys_of(lua, table)?;
    if keys.list_length == 0 {
        return lua.give(keys.others);
    }
    lua.give(lua.new_closure(c"", upvalues(table, keys), step_through_keys))
}

fn upvalues<'a>(table: Table<'a>, keys: OrderedKeys<'a>) -> [Operand<'a>; 4] {
    [
        table.into(),
        keys.list_length.into(),
        keys.others.into(),
        0.into(),
    ]
}

#[inline]
fn keys_of<'s>(lua: &mut Lua<'s>, table: Table) -> Read<OrderedKeys<'s>> {
    let keys = ordered_keys(lua, table);
    if keys.is_err() {
        check_budget(lua)?;
    }
    Ok(keys?)
}

fn step(lua: &mut Lua) -> Returns {
    match next_entry(lua)? {
        Some(entry) => lua.give_all([entry.key.into(), entry.value.into()]),
        None => lua.give(Operand::NIL),
    }
}

fn step_through_keys(lua: &mut Lua) -> Returns {
    match next_entry(lua)? {
        Some(entry) => lua.give_all([entry.position.into(), entry.key.into()]),
        None => lua.give(Operand::NIL),
    }
}

#[inline]
fn next_entry<'s>(lua: &mut Lua<'s>) -> Read<Option<OrderedEntry<'s>>> {
    let table = lua.table(lua.upvalue(TABLE), "the table")?;
    let keys = OrderedKeys {
        list_length: lua.upvalue(LIST_LENGTH).coerced_number() as usize,
        others: lua.table(lua.upvalue(OTHER_KEYS), "the keys")?,
    };
    let position = lua.upvalue(POSITION).coerced_number() as usize;
    let entry = keys.entry_after(lua, table, position);
    if let Some(entry) = &entry {
        lua.set_upvalue(POSITION, entry.position as f64);
    }
    Ok(entry)
}

fn next(lua: &mut Lua) -> Returns {
    let table = lua.table(1, "its first argument")?;
    let previous = lua.argument(2);
    let address = table.value().address();
    let mut walks = lua.host().caches.traversals.borrow_mut();
    let place = walks.iter().rposition(|walk| walk.address == address);
    let earlier_walk = place.map(|place| walks.remove(place));
    let entry = if previous.is_nil() {
        first_entry(lua, table)
    } else {
        let mut walk = match earlier_walk {
            Some(walk) => walk,
            None => Traversal {
                _table: lua.keep_table(table),
                address,
                keys: keys_of(lua, table)?.keep(lua),
                position: 0,
            },
        };
        let entry = advance(lua, table, &mut walk, previous);
        if entry.is_some() {
            walks.push(walk);
        }
        if walks.len() > MOST_TRAVERSALS {
            walks.remove(0);
        }
        entry
    };
    match entry {
        Some((key, value)) => lua.give_all([key.into(), value.into()]),
        None => lua.give(Operand::NIL),
    }
}

fn advance<'s>(
    lua: &mut Lua<'s>,
    table: Table,
    walk: &mut Traversal,
    previous: Value,
) -> Option<(Value<'s>, Value<'s>)> {
    let keys = OrderedKeys::fetch(lua, &walk.keys);
    if !keys
        .key(lua, walk.position)
        .is_some_and(|key| key.equals(previous))
    {
        walk.position = count_keys_up_to(lua, keys, previous);
    }
    let entry = keys.entry_after(lua, table, walk.position)?;
    walk.position = entry.position;
    Some((entry.key, entry.value))
}

/// A binary search. The last key need not be among the keys.
fn count_keys_up_to(lua: &Lua, keys: OrderedKeys, last: Value) -> usize {
    let last = Rank::of(lua, last);
    let (mut low, mut high) = (0, keys.count());
    while low < high {
        let middle = (low + high).div_ceil(2);
        if keys
            .key(lua, middle)
            .is_some_and(|key| Rank::of(lua, key) <= last)
        {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    low
}
