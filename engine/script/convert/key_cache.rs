//! Remembering the order of keys, so that `pairs` sorts each set of keys once.
//!
//! Games walk the same tables in every tick, and many records that have the same fields.

use super::order::OrderedKeys;
use crate::{
    luau::{Fingerprint, Table},
    script::host::Lua,
    sim::Stopped,
};

/// The cache is emptied when it holds more keys than this, which is about 6 MB.
const MOST_CACHED_KEYS: usize = 4 * Fingerprint::MOST_KEYS;
/// A set counts as this many keys more than it has, for its table and its place in the cache.
const COST_OF_A_SET: usize = 8;

/// Returns a table's keys in order. Fails once the script is past its budget.
#[inline]
pub fn ordered_keys<'s>(lua: &mut Lua<'s>, table: Table) -> Result<OrderedKeys<'s>, Stopped> {
    let cache = &mut *lua.host().caches.key_sets.borrow_mut();
    if !lua.take_fingerprint(table, &mut cache.scratch) {
        return without_fingerprint(lua, table);
    }
    if let Some(list) = cache.lists.get(cache.scratch.words()) {
        return Ok(OrderedKeys::from_list(lua.fetch_table(list)));
    }
    let list = OrderedKeys::within_budget(lua, table)?.to_list(lua);
    if cache.cost > MOST_CACHED_KEYS {
        cache.lists.clear();
        cache.cost = 0;
    }
    cache.cost += list.length() + COST_OF_A_SET;
    // The list keeps its texts alive, and so the fingerprint stays true.
    let words = cache.scratch.words().into();
    cache.lists.insert(words, lua.keep_table(list));
    Ok(OrderedKeys::from_list(list))
}

/// Content never changes, so even a very large table of it is sorted only once.
fn without_fingerprint<'s>(lua: &mut Lua<'s>, table: Table) -> Result<OrderedKeys<'s>, Stopped> {
    let host = lua.host();
    let address = table.value().address();
    if !table.is_frozen() || !host.content_index.borrow().contains(address) {
        return OrderedKeys::within_budget(lua, table);
    }
    let mut cache = host.caches.content_keys.borrow_mut();
    if let Some(kept) = cache.get(&address) {
        return Ok(OrderedKeys::fetch(lua, kept));
    }
    let keys = OrderedKeys::within_budget(lua, table)?;
    cache.insert(address, keys.keep(lua));
    Ok(keys)
}
