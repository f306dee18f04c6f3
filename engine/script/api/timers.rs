//! Timers: the match's own, and those of entities.

use super::Namespace;
use crate::{
    limits,
    luau::{NOTHING, Returns},
    script::{convert::payloads, host::Lua},
    sim::TimerOwner,
};

pub fn install(globals: Namespace) {
    globals.add(c"after", |lua| after(lua, None));
    globals.add(c"pause", |lua| set_paused(lua, None, true));
    globals.add(c"resume", |lua| set_paused(lua, None, false));
    globals.add(c"cancel", |lua| cancel(lua, None));
    globals.add(c"ticks_left", |lua| ticks_left(lua, None));
}

/// An entity's methods have the entity before their other arguments.
fn first_argument(owner: TimerOwner) -> i32 {
    if owner.is_some() { 2 } else { 1 }
}

pub fn after(lua: &mut Lua, owner: TimerOwner) -> Returns {
    let first = first_argument(owner);
    let ticks = lua.whole(first, "the number of ticks", 1..=limits::TIMER_TICKS)?;
    let event = lua.event(first + 1)?;
    let data = lua.optional(first + 2, |data| lua.table(data, "the data"))?;
    let data = data.map(|table| payloads::token(lua, table.value()));
    lua.host()
        .change()?
        .after(ticks as u64, owner, event, data)?;
    NOTHING
}

pub fn set_paused(lua: &mut Lua, owner: TimerOwner, is_paused: bool) -> Returns {
    let event = lua.event(first_argument(owner))?;
    let world = &mut *lua.host().change()?;
    world.timers.set_paused(world.tick, owner, event, is_paused);
    NOTHING
}

pub fn cancel(lua: &mut Lua, owner: TimerOwner) -> Returns {
    let event = lua.event(first_argument(owner))?;
    lua.host().change()?.timers.cancel(owner, event);
    NOTHING
}

pub fn ticks_left(lua: &mut Lua, owner: TimerOwner) -> Returns {
    let event = lua.event(first_argument(owner))?;
    let world = lua.host().read()?;
    lua.give(world.timers.soonest(world.tick, owner, event))
}
