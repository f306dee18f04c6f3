//! The timers of an entity that is lifted or stashed, whose clocks stand still.
//!
//! They are a Lua list that the entity's value carries, so that they are collected with it. The
//! list is stored as any table is, and so the keys here are part of the stored format.

use super::{args::Read, entities, payloads};
use crate::{
    limits,
    luau::{Operand, Table, Value},
    script::host::Lua,
    sim::{EventId, Slot, Timer},
};

/// The key of the list among what an entity carries.
const TIMERS: &str = "timers";

const NAME: &str = "name";
const LEFT: &str = "left";
const PAUSED: &str = "paused";
const DATA: &str = "data";
const RANK: &str = "rank";

/// The rank of a timer that was set while its entity was away.
pub const LAST_RANK: u32 = u32::MAX;

/// A timer that waits for its entity to come back.
pub struct HeldTimer {
    /// Its place in the order in which the timers that left the board with it were set.
    pub rank: u32,
    pub timer: Timer,
}

/// Returns the list, if the entity has one.
pub fn list<'s>(lua: &Lua<'s>, entity: Value) -> Option<Table<'s>> {
    entities::carried(lua, entity, TIMERS)
}

/// Gives an entity another list, or none.
pub fn set_list(lua: &Lua, entity: Value, list: Option<Table>) {
    entities::carry(lua, entity, TIMERS, list.into());
}

/// Adds a timer after those that an entity holds.
pub fn add(lua: &mut Lua, entity: Value, held: &HeldTimer) {
    lua.scope(|lua| {
        let list = list(lua, entity).unwrap_or_else(|| lua.new_table(1, 0));
        set_list(lua, entity, Some(list));
        let entry = lua.new_table(0, 5);
        let world = lua.host().world.borrow();
        lua.set(entry, NAME, world.events.names.name(held.timer.name));
        // One that was about to fire in this very tick fires in the first after its return.
        lua.set(entry, LEFT, held.timer.left.max(1));
        lua.set(entry, PAUSED, held.timer.paused);
        lua.set(entry, DATA, payloads::operand(&held.timer.data));
        lua.set(entry, RANK, held.rank);
        lua.set_item(list, list.length() + 1, entry);
    });
}

/// Returns an entity's timers, with no owner. Fails if a damaged file has given it the list.
pub fn read(lua: &mut Lua, entity: Value) -> Read<Vec<HeldTimer>> {
    lua.scope(|lua| match list(lua, entity) {
        Some(list) => lua.list(list.value(), TIMERS, |lua, entry| read_entry(lua, entry)),
        None => Ok(Vec::new()),
    })
}

fn read_entry(lua: &Lua, entry: Value) -> Read<HeldTimer> {
    let entry = lua.table(entry, "a timer")?;
    Ok(HeldTimer {
        rank: lua.whole(lua.get(entry, RANK), RANK, 0..=LAST_RANK.into())? as u32,
        timer: Timer {
            owner: None,
            name: lua.event(lua.get(entry, NAME))?,
            left: lua.whole(lua.get(entry, LEFT), LEFT, 1..=limits::TIMER_TICKS)? as u64,
            paused: lua.get(entry, PAUSED).is_truthy(),
            data: payloads::keep(lua, lua.get(entry, DATA)),
        },
    })
}

/// Takes an entity's timers from it, for the slot that it has come back to.
pub fn take(lua: &mut Lua, entity: Value, slot: Slot) -> Read<Vec<HeldTimer>> {
    let mut timers = read(lua, entity)?;
    for held in &mut timers {
        held.timer.owner = Some(slot);
    }
    entities::carry(lua, entity, TIMERS, Operand::NIL);
    Ok(timers)
}

/// Drops an entity's timers of one name.
pub fn cancel(lua: &mut Lua, entity: Value, name: EventId) -> Read<()> {
    let mut timers = read(lua, entity)?;
    timers.retain(|held| held.timer.name != name);
    replace(lua, entity, &timers);
    Ok(())
}

/// Sets whether an entity's timers of one name stay paused once it is back.
pub fn set_paused(lua: &mut Lua, entity: Value, name: EventId, is_paused: bool) -> Read<()> {
    let mut timers = read(lua, entity)?;
    for held in timers.iter_mut().filter(|held| held.timer.name == name) {
        held.timer.paused = is_paused;
    }
    replace(lua, entity, &timers);
    Ok(())
}

/// Returns the fewest ticks left among an entity's timers of one name, if it has any.
pub fn soonest(lua: &mut Lua, entity: Value, name: EventId) -> Read<Option<u64>> {
    let timers = read(lua, entity)?;
    let named = timers.iter().filter(|held| held.timer.name == name);
    Ok(named.map(|held| held.timer.left).min())
}

fn replace(lua: &mut Lua, entity: Value, timers: &[HeldTimer]) {
    set_list(lua, entity, None);
    for held in timers {
        add(lua, entity, held);
    }
}
