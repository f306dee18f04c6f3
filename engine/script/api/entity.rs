//! An entity's methods.

use super::events;
use crate::{
    fault::unknown,
    script::{
        args::Read,
        atoms, dispatch,
        fields::{self, this},
        host::Host,
        raw::{Lua, Returns},
        visits,
    },
    sim::{Slot, UNIT},
};

type Method = fn(Lua, &Host) -> Returns;

/// `e.step` gives the method too, but the last few read like fields and are left free as such.
pub const METHODS: [(&str, Method); 16] = [
    ("step", step),
    ("go", go),
    ("can_step", can_step),
    ("stop", |lua, host| {
        if_alive(lua, host, |slot| {
            host.change().map(|mut world| world.stop(slot)).and(Ok(0))
        })
    }),
    ("place", place),
    ("is", |lua, _| {
        this(lua).and_then(|_| lua.give(lua.entity_is(1, lua.selector(2)?)))
    }),
    ("remove", remove),
    ("heard", heard),
    ("after", |lua, host| {
        if_alive(lua, host, |slot| events::after(lua, host, Some(slot)))
    }),
    ("pause", |lua, host| {
        if_alive(lua, host, |slot| {
            events::set_paused(lua, host, Some(slot), true)
        })
    }),
    ("resume", |lua, host| {
        if_alive(lua, host, |slot| {
            events::set_paused(lua, host, Some(slot), false)
        })
    }),
    ("cancel", |lua, host| {
        if_alive(lua, host, |slot| events::cancel(lua, host, Some(slot)))
    }),
    ("ticks_left", |lua, host| {
        living(lua, host).map_or_else(
            |_| lua.give(()),
            |slot| events::ticks_left(lua, host, Some(slot)),
        )
    }),
    ("going", |lua, host| {
        lua.give(
            living(lua, host)
                .ok()
                .and_then(|slot| host.world.borrow().entity(slot).going),
        )
    }),
    ("offset", offset),
    ("age", age),
];
const READABLE: usize = 9;

pub fn push_metatable(lua: Lua) {
    lua.new_table(0, 8);
    lua.push_function(c"", 0, fields::index);
    lua.set_field(-2, c"__index");
    lua.push_function(c"", 0, fields::new_index);
    lua.set_field(-2, c"__newindex");
    lua.push_function(c"", 0, |lua: Lua, host: &Host| match lua.method() {
        (_, atom) if atom >= atoms::ENGINE.end => {
            call(lua, host, (atom - atoms::ENGINE.end) as usize)
        }
        (name, _) => Err(unknown(
            "method of entities named",
            &name(),
            METHODS.map(|method| method.0),
        )),
    });
    lua.set_field(-2, c"__namecall");
    lua.define(c"__tostring", |lua: Lua, _: &Host| {
        lua.give(lua.describe(1))
    });
    lua.put(c"__metatable", "entity");
    lua.put(c"__type", "entity");
    lua.freeze(-1);
}

#[inline]
fn call(lua: Lua, host: &Host, method: usize) -> Returns {
    METHODS[method].1(lua, host).map_err(|cause| format!("{}: {cause}", METHODS[method].0))
}

/// Pushes the method that an atom names, or `nil`.
pub fn push_method(lua: Lua, atom: i32) {
    let method = usize::try_from(atom - atoms::ENGINE.end)
        .ok()
        .filter(|&method| method < READABLE);
    lua.push(method);
    if method.is_some() {
        lua.push_function(c"", 1, |lua: Lua, host: &Host| {
            call(
                lua,
                host,
                lua.number(Lua::upvalue(1)).unwrap_or_default() as usize,
            )
        });
    }
}

#[inline(always)]
fn living(lua: Lua, host: &Host) -> Read<Slot> {
    let slot = this(lua)?
        .slot
        .get()
        .ok()
        .filter(|&slot| host.world.borrow().entity(slot).alive);
    slot.ok_or_else(|| removed(lua))
}

#[cold]
fn removed(lua: Lua) -> String {
    format!(
        "{} has been removed; test its alive field first",
        lua.describe(1)
    )
}

/// For what means nothing to a removed entity.
fn if_alive(lua: Lua, host: &Host, act: impl FnOnce(Slot) -> Returns) -> Returns {
    host.may_change()?;
    this(lua)?
        .slot
        .get()
        .ok()
        .filter(|&slot| host.world.borrow().entity(slot).alive)
        .map_or(Ok(0), act)
}

fn step(lua: Lua, host: &Host) -> Returns {
    let (slot, direction) = (living(lua, host)?, lua.direction(2)?);
    host.change()?.step(slot, direction);
    Ok(0)
}

fn go(lua: Lua, host: &Host) -> Returns {
    let (slot, direction) = (living(lua, host)?, lua.direction(2)?);
    host.change()?.go(slot, direction);
    Ok(0)
}

fn can_step(lua: Lua, host: &Host) -> Returns {
    let (slot, direction) = (living(lua, host)?, lua.direction(2)?);
    lua.give(host.read()?.can_step(slot, direction))
}

fn remove(lua: Lua, host: &Host) -> Returns {
    visits::note_removal(lua);
    if_alive(lua, host, |slot| {
        host.change().map(|mut world| world.remove(slot)).and(Ok(0))
    })
}

fn place(lua: Lua, host: &Host) -> Returns {
    let (slot, cell) = (living(lua, host)?, lua.cell(2)?);
    let part = |index| lua.optional(index, |index| lua.real_in(index, "an offset", -0.5..=0.5));
    let units = |part: Option<f64>| part.map_or(0, |part| (part * f64::from(UNIT)).round() as i32);
    host.change()?
        .place(slot, cell, (units(part(4)?), units(part(5)?)))
        .map(|()| 0)
}

fn offset(lua: Lua, host: &Host) -> Returns {
    let (x, y) = living(lua, host).map_or((0, 0), |slot| host.world.borrow().entity(slot).offset);
    lua.push(f64::from(x) / f64::from(UNIT));
    lua.push(f64::from(y) / f64::from(UNIT));
    Ok(2)
}

fn age(lua: Lua, host: &Host) -> Returns {
    let (slot, world) = (living(lua, host)?, host.read()?);
    lua.give((world.tick as u32).wrapping_sub(world.entity(slot).born))
}

fn heard(lua: Lua, host: &Host) -> Returns {
    let world = host.read()?;
    lua.new_table(0, 0);
    for (number, sound) in (1..).zip(world.heard_by(this(lua)?.id)) {
        dispatch::push_heard(lua, sound);
        lua.set_item(-2, number);
    }
    Ok(1)
}
