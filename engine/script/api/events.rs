//! Events and timers.

use crate::{
    limits,
    script::{
        dispatch::too_many_events,
        failure::stop,
        handlers,
        host::Host,
        modules,
        raw::{Lua, Returns},
    },
    sim::{Data, Subject, TimerOwner, builtin},
};

pub fn install(lua: Lua) {
    lua.define(c"on", |lua: Lua, host: &Host| {
        handlers::register(lua, host, false)
    });
    lua.define(c"before", |lua: Lua, host: &Host| {
        handlers::register(lua, host, true)
    });
    lua.define(c"off", handlers::off);
    lua.define(c"override", modules::replace_function);
    lua.define(c"emit", emit);
    lua.define(c"after", |lua: Lua, host: &Host| after(lua, host, None));
    lua.define(c"pause", |lua: Lua, host: &Host| {
        set_paused(lua, host, None, true)
    });
    lua.define(c"resume", |lua: Lua, host: &Host| {
        set_paused(lua, host, None, false)
    });
    lua.define(c"cancel", |lua: Lua, host: &Host| cancel(lua, host, None));
    lua.define(c"ticks_left", |lua: Lua, host: &Host| {
        ticks_left(lua, host, None)
    });
}

fn emit(lua: Lua, host: &Host) -> Returns {
    host.may_change()?;
    let (event, mut subjects, mut count, mut data) =
        (lua.event(1)?, [Subject::None, Subject::None], 0, None);
    for index in (2..=lua.top()).filter(|&index| !lua.is_nil(index)) {
        match lua.subject(index) {
            Some(subject) if count < 2 && data.is_none() => {
                (subjects[count], count) = (subject, count + 1)
            }
            None if lua.is_table(index) && data.is_none() => data = lua.payload(index),
            _ => {
                return Err(format!(
                    "after the name come up to two entities and then one table, not {}",
                    lua.describe(index)
                ));
            }
        }
    }
    if event == builtin::ADD_SOUND {
        lua.push_payload(&data);
        super::maps::read_sound(lua, host)?;
    }
    if host.world.borrow().events.is_overfull() {
        return Err(stop(lua, &too_many_events()));
    }
    host.change()?
        .events
        .emit(event, subjects, Data::Script(data));
    Ok(0)
}

/// An entity's methods have it as their first argument.
fn first(owner: TimerOwner) -> i32 {
    1 + i32::from(owner.is_some())
}

pub fn after(lua: Lua, host: &Host, owner: TimerOwner) -> Returns {
    let at = first(owner);
    let (ticks, event) = (
        lua.whole(at, "the number of ticks", 1..=limits::TIMER_TICKS)?,
        lua.event(at + 1)?,
    );
    lua.optional(at + 2, |index| lua.table(index, "the data"))?;
    host.change()?
        .after(ticks as u64, owner, event, lua.payload(at + 2))
        .map(|()| 0)
}

pub fn set_paused(lua: Lua, host: &Host, owner: TimerOwner, is_paused: bool) -> Returns {
    let (event, world) = (lua.event(first(owner))?, &mut *host.change()?);
    world.timers.set_paused(world.tick, owner, event, is_paused);
    Ok(0)
}

pub fn cancel(lua: Lua, host: &Host, owner: TimerOwner) -> Returns {
    let event = lua.event(first(owner))?;
    host.change()?.timers.cancel(owner, event);
    Ok(0)
}

pub fn ticks_left(lua: Lua, host: &Host, owner: TimerOwner) -> Returns {
    let (event, world) = (lua.event(first(owner))?, host.read()?);
    lua.give(world.timers.soonest(world.tick, owner, event))
}
