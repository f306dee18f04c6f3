//! An entity's methods.

use super::{
    arity,
    entity::this,
    glides, stashing,
    timers::{self, Keeper},
};
use crate::{
    fault::unknown,
    luau::{NOTHING, Operand, Returns, Value},
    script::{
        convert::{Read, entities},
        host::{Lua, Phase, atoms},
        run::{event_data, visits},
    },
    sim::{Slot, UNIT},
};

/// In the order of [`atoms::METHODS`].
const METHODS: [fn(&mut Lua) -> Returns; atoms::METHODS.len()] = [
    step, go, can_step, stop, place, is, remove, heard, after, pause, resume, cancel, ticks_left,
    going, offset, age,
];

/// The place of `step` in [`METHODS`].
const STEP: usize = 0;

/// `e.step` gives the method too. Those after the first few have names that a game may want for
/// fields, and so read as `nil`.
const READABLE_METHODS: usize = 9;

#[inline]
fn call(lua: &mut Lua, method: usize) -> Returns {
    let under_name = |cause| format!("{}: {cause}", atoms::METHODS[method]);
    arity::check_method(lua, method).map_err(under_name)?;
    METHODS[method](lua).map_err(under_name)
}

#[inline(always)]
pub fn call_by_name(lua: &mut Lua) -> Returns {
    let method = lua.method_atom().and_then(atoms::method);
    if method == Some(STEP) && step_quickly(lua).is_some() {
        return NOTHING;
    }
    call_in_general(lua, method)
}

/// `e:step(direction)` is the most frequent call of all. This does nothing and returns `None` if
/// there is anything to report.
#[inline(always)]
fn step_quickly(lua: &Lua) -> Option<()> {
    let host = lua.host();
    let slot = lua.entity(1)?.slot()?;
    let (_, atom) = lua.argument(2).as_text_and_atom()?;
    let direction = atoms::direction(atom?)?;
    let mut world = host.world.borrow_mut();
    let is_in_play = host.phase.get() == Phase::Playing && world.entity(slot).alive;
    if !is_in_play || lua.argument_count() != 2 {
        return None;
    }
    world.step(slot, direction);
    Some(())
}

#[inline(never)]
fn call_in_general(lua: &mut Lua, method: Option<usize>) -> Returns {
    match method {
        Some(method) => call(lua, method),
        None => Err(unknown(
            "method of entities named",
            &lua.method_name(),
            atoms::METHODS,
        )),
    }
}

/// The method that an atom names, as a function.
pub fn as_value<'s>(lua: &Lua<'s>, atom: u8) -> Option<Value<'s>> {
    let method = atoms::method(atom).filter(|&method| method < READABLE_METHODS)?;
    Some(lua.new_closure(c"", [method.into()], |lua| {
        call(lua, lua.upvalue(1).coerced_number() as usize)
    }))
}

/// `None` if the entity is away or has been removed.
#[inline(always)]
fn slot_if_on_board(lua: &Lua) -> Read<Option<Slot>> {
    Ok(entities::living_slot(lua.host(), this(lua)?))
}

/// Fails if the entity is away or has been removed.
#[inline(always)]
fn slot(lua: &Lua) -> Read<Slot> {
    slot_if_on_board(lua)?.ok_or_else(|| entities::not_on_board(lua, lua.argument(1)))
}

/// For a change that means nothing to an entity that is off the board.
#[inline]
fn change_if_on_board(lua: &mut Lua, change: impl FnOnce(&mut Lua, Slot) -> Returns) -> Returns {
    lua.host().may_change()?;
    match slot_if_on_board(lua)? {
        Some(slot) => change(lua, slot),
        None => NOTHING,
    }
}

fn step(lua: &mut Lua) -> Returns {
    let (slot, direction) = (slot(lua)?, lua.direction(2)?);
    lua.host().change()?.step(slot, direction);
    NOTHING
}

fn go(lua: &mut Lua) -> Returns {
    let (slot, direction) = (slot(lua)?, lua.direction(2)?);
    lua.host().change()?.go(slot, direction);
    NOTHING
}

fn can_step(lua: &mut Lua) -> Returns {
    let (slot, direction) = (slot(lua)?, lua.direction(2)?);
    lua.give(lua.host().read()?.can_step(slot, direction))
}

fn stop(lua: &mut Lua) -> Returns {
    // A lifted entity is at rest, but a stashed one would go on.
    if this(lua)?.away().is_some_and(|away| away.board.is_some()) {
        return Err(entities::not_on_board(lua, lua.argument(1)));
    }
    change_if_on_board(lua, |lua, slot| {
        lua.host().change()?.stop(slot);
        NOTHING
    })
}

fn place(lua: &mut Lua) -> Returns {
    let (slot, cell) = (slot(lua)?, lua.cell(2, 3)?);
    if lua.argument(4).as_table().is_some() {
        return glides::place(lua, slot, cell);
    }
    let offset = (offset_in_units(lua, 4)?, offset_in_units(lua, 5)?);
    lua.host().change()?.place(slot, cell, offset)?;
    NOTHING
}

fn offset_in_units(lua: &Lua, argument: i32) -> Read<i32> {
    let cells = lua.optional(argument, |value| {
        lua.real_in(value, "an offset", -0.5..=0.5)
    })?;
    Ok((cells.unwrap_or(0.0) * f64::from(UNIT)).round() as i32)
}

fn is(lua: &mut Lua) -> Returns {
    this(lua)?;
    let selector = lua.selector(2)?;
    let matches = entities::matches(lua, lua.argument(1), selector);
    lua.give(matches)
}

fn remove(lua: &mut Lua) -> Returns {
    let handle = this(lua)?;
    if handle.away().is_some() {
        return stashing::remove(lua, lua.argument(1), handle);
    }
    change_if_on_board(lua, |lua, slot| {
        visits::note_removal(lua);
        lua.host().change()?.remove(slot);
        NOTHING
    })
}

fn heard(lua: &mut Lua) -> Returns {
    let world = lua.host().read()?;
    let sounds = world.heard_by(this(lua)?.id);
    let list = lua.new_list(sounds, |lua, sound| event_data::push_sound(lua, sound));
    lua.give(list)
}

/// `None` if the entity has been removed.
fn timer_keeper(lua: &Lua) -> Read<Option<Keeper>> {
    if this(lua)?.away().is_some() {
        return Ok(Some(Keeper::Away));
    }
    Ok(slot_if_on_board(lua)?.map(Keeper::OnBoard))
}

fn change_timers(lua: &mut Lua, change: fn(&mut Lua, Keeper) -> Returns) -> Returns {
    lua.host().may_change()?;
    match timer_keeper(lua)? {
        Some(keeper) => change(lua, keeper),
        None => NOTHING,
    }
}

fn after(lua: &mut Lua) -> Returns {
    change_timers(lua, timers::after)
}

fn pause(lua: &mut Lua) -> Returns {
    change_timers(lua, |lua, keeper| timers::set_paused(lua, keeper, true))
}

fn resume(lua: &mut Lua) -> Returns {
    change_timers(lua, |lua, keeper| timers::set_paused(lua, keeper, false))
}

fn cancel(lua: &mut Lua) -> Returns {
    change_timers(lua, timers::cancel)
}

fn ticks_left(lua: &mut Lua) -> Returns {
    match timer_keeper(lua)? {
        Some(keeper) => timers::ticks_left(lua, keeper),
        None => lua.give(Operand::NIL),
    }
}

fn going(lua: &mut Lua) -> Returns {
    let direction =
        slot_if_on_board(lua)?.and_then(|slot| lua.host().world.borrow().entity(slot).going);
    lua.give(direction.map(|direction| direction.name()))
}

fn offset(lua: &mut Lua) -> Returns {
    let (x, y) =
        slot_if_on_board(lua)?.map_or((0, 0), |slot| lua.host().world.borrow().entity(slot).offset);
    lua.give_all([x, y].map(|units| (f64::from(units) / f64::from(UNIT)).into()))
}

fn age(lua: &mut Lua) -> Returns {
    if let Some(away) = this(lua)?.away() {
        return lua.give(away.age);
    }
    let slot = slot(lua)?;
    lua.give(lua.host().read()?.age(slot))
}
