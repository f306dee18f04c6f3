//! `pairs` and `next`, which visit a table in the order of its keys.

use super::Namespace;
use crate::{
    luau::{Operand, Returns, Table, Value},
    script::{
        convert::{
            Read,
            order::{OrderedKeys, Rank, first_entry},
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

pub(super) fn install(globals: Namespace) {
    globals.add(c"pairs", pairs);
    globals.add(c"next", next);
}

pub fn pairs(lua: &mut Lua) -> Returns {
    let table = lua.table(1, "its argument")?;
    let keys = keys_of(lua, table)?;
    let upvalues = [
        table.into(),
        keys.list_length.into(),
        keys.others.into(),
        0.into(),
    ];
    let step = lua.new_closure(c"", upvalues, step);
    lua.give_all([step.into(), table.into(), Operand::NIL])
}

fn sort_keys<'s>(lua: &mut Lua<'s>, table: Table) -> Read<OrderedKeys<'s>> {
    let keys = OrderedKeys::within_budget(lua, table);
    if keys.is_err() {
        check_budget(lua)?;
    }
    Ok(keys?)
}

/// Content never changes, so its keys are sorted only once.
fn keys_of<'s>(lua: &mut Lua<'s>, table: Table) -> Read<OrderedKeys<'s>> {
    let host = lua.host();
    let address = table.value().address();
    if !table.is_frozen() || !host.content_index.borrow().contains(address) {
        return sort_keys(lua, table);
    }
    let cache = &host.caches.content_keys;
    if let Some(kept) = cache.borrow().get(&address) {
        return Ok(OrderedKeys::fetch(lua, kept));
    }
    let keys = sort_keys(lua, table)?;
    cache.borrow_mut().insert(address, keys.keep(lua));
    Ok(keys)
}

fn step(lua: &mut Lua) -> Returns {
    let table = lua.table(lua.upvalue(TABLE), "the table")?;
    let keys = OrderedKeys {
        list_length: lua.upvalue(LIST_LENGTH).coerced_number() as usize,
        others: lua.table(lua.upvalue(OTHER_KEYS), "the keys")?,
    };
    let position = lua.upvalue(POSITION).coerced_number() as usize;
    let Some(entry) = keys.entry_after(lua, table, position) else {
        return lua.give(Operand::NIL);
    };
    lua.set_upvalue(POSITION, entry.position as f64);
    lua.give_all([entry.key.into(), entry.value.into()])
}

fn next(lua: &mut Lua) -> Returns {
    let table = lua.table(1, "its first argument")?;
    let previous = lua.argument(2);
    let address = table.value().address();
    let mut traversal = lua.host().caches.traversal.borrow_mut();
    let entry = if previous.is_nil() {
        traversal.take_if(|walk| walk.address == address);
        first_entry(lua, table)
    } else {
        let walk = match traversal.take() {
            Some(walk) if walk.address == address => walk,
            _ => Traversal {
                _table: lua.keep_table(table),
                address,
                keys: sort_keys(lua, table)?.keep(lua),
                position: 0,
            },
        };
        let walk = traversal.insert(walk);
        advance(lua, table, walk, previous)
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
