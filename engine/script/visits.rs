//! Running a handler for many entities from a loop in Lua, where a call costs half as much.

use super::{
    host::Host,
    raw::{Lua, Ref},
};
use crate::sim::SelectorId;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub struct Visits {
    /// Each selector's entities as a Lua list, with the version of the group that it was made from.
    lists: RefCell<FxHashMap<SelectorId, (u64, Ref)>>,
    /// The list that is being visited.
    current: Cell<Ref>,
}

/// Calls a function for each of a selector's entities that is still alive when its turn comes.
pub fn visit_all(lua: Lua, host: &Host, selector: SelectorId, function: Ref) {
    let (world, mut lists) = (host.world.borrow(), host.visits.lists.borrow_mut());
    let (version, list) = lists.entry(selector).or_default();
    if !list.is_some() || *version != world.version(selector) {
        lua.push_entities(world.all(selector), world.count(selector));
        lua.release(std::mem::replace(list, lua.take()));
        *version = world.version(selector);
    }
    host.visits.current.set(*list);
    lua.push(host.modules.borrow().prelude);
    lua.get_field(-1, c"visit");
    lua.push(function);
    lua.push(*list);
    lua.put(c"is_stale", false);
    drop((world, lists));
    lua.call(2, 0);
    lua.pop(1);
    host.visits.current.take();
}

/// Until an entity has been removed, the loop need not ask each whether it is alive.
pub fn note_removal(lua: Lua) {
    let list = lua.host().visits.current.take();
    if list.is_some() {
        lua.push(list);
        lua.put(c"is_stale", true);
        lua.pop(1);
    }
}

/// The groups of a new world count their versions afresh.
pub fn forget_lists(lua: Lua) {
    lua.host().visits.current.take();
    lua.host()
        .visits
        .lists
        .take()
        .into_values()
        .for_each(|(_, list)| lua.release(list));
}
