//! Timers: the match's own, and those of entities.

use super::Namespace;
use crate::{
    limits,
    luau::{NOTHING, Returns},
    script::{
        convert::{
            held_timers::{self, HeldTimer, LAST_RANK},
            payloads,
        },
        host::Lua,
    },
    sim::{Slot, Timer, TimerOwner},
};

/// Whose timers a call is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Keeper {
    Match,
    OnBoard(Slot),
    /// The call's first argument, which is lifted or stashed and holds its timers itself.
    Away,
}

impl Keeper {
    /// An entity's methods have the entity before their other arguments.
    fn first_argument(self) -> i32 {
        if self == Self::Match { 1 } else { 2 }
    }

    fn owner(self) -> TimerOwner {
        match self {
            Self::OnBoard(slot) => Some(slot),
            Self::Match | Self::Away => None,
        }
    }
}

pub fn install(globals: Namespace) {
    globals.add(c"after", |lua| after(lua, Keeper::Match));
    globals.add(c"pause", |lua| set_paused(lua, Keeper::Match, true));
    globals.add(c"resume", |lua| set_paused(lua, Keeper::Match, false));
    globals.add(c"cancel", |lua| cancel(lua, Keeper::Match));
    globals.add(c"ticks_left", |lua| ticks_left(lua, Keeper::Match));
}

pub fn after(lua: &mut Lua, keeper: Keeper) -> Returns {
    let first = keeper.first_argument();
    let ticks = lua.whole(first, "the number of ticks", 1..=limits::TIMER_TICKS)? as u64;
    let event = lua.event(first + 1)?;
    let data = lua.optional(first + 2, |data| lua.table(data, "the data"))?;
    let data = data.map(|table| payloads::token(lua, table.value()));
    if keeper == Keeper::Away {
        let timer = Timer {
            owner: None,
            name: event,
            left: ticks,
            paused: false,
            data,
        };
        let rank = LAST_RANK;
        held_timers::add(lua, lua.argument(1), &HeldTimer { rank, timer });
        return NOTHING;
    }
    let mut world = lua.host().change()?;
    world.after(ticks, keeper.owner(), event, data)?;
    NOTHING
}

pub fn set_paused(lua: &mut Lua, keeper: Keeper, is_paused: bool) -> Returns {
    let event = lua.event(keeper.first_argument())?;
    if keeper == Keeper::Away {
        held_timers::set_paused(lua, lua.argument(1), event, is_paused)?;
        return NOTHING;
    }
    let world = &mut *lua.host().change()?;
    let owner = keeper.owner();
    world.timers.set_paused(world.tick, owner, event, is_paused);
    NOTHING
}

pub fn cancel(lua: &mut Lua, keeper: Keeper) -> Returns {
    let event = lua.event(keeper.first_argument())?;
    if keeper == Keeper::Away {
        held_timers::cancel(lua, lua.argument(1), event)?;
        return NOTHING;
    }
    lua.host().change()?.timers.cancel(keeper.owner(), event);
    NOTHING
}

pub fn ticks_left(lua: &mut Lua, keeper: Keeper) -> Returns {
    let event = lua.event(keeper.first_argument())?;
    if keeper == Keeper::Away {
        let soonest = held_timers::soonest(lua, lua.argument(1), event)?;
        return lua.give(soonest);
    }
    let world = lua.host().read()?;
    lua.give(world.timers.soonest(world.tick, keeper.owner(), event))
}
