//! `input`.

use crate::{
    content::keys,
    fault::unknown,
    limits,
    script::{
        args::Read,
        host::Host,
        raw::{Lua, Returns},
    },
    sim::Controls,
};

pub fn install(lua: Lua) {
    lua.define(c"input.held", |lua: Lua, _: &Host| {
        test(lua, |now, _| now.held)
    });
    lua.define(c"input.pressed", |lua: Lua, _: &Host| {
        test(lua, Controls::pressed)
    });
    lua.define(c"input.released", |lua: Lua, _: &Host| {
        test(lua, |now, before| before.held & (!now.held | now.again))
    });
    lua.define(c"input.text", |lua: Lua, _: &Host| {
        with_controls(lua, 1, |now, _| lua.push(&*now.text))
    });
    lua.define(c"input.seat", |lua: Lua, _: &Host| {
        with_controls(lua, 1, |now, _| lua.push(now.seat.name()))
    });
    lua.define(c"input.pointer", |lua: Lua, _: &Host| {
        with_controls(lua, 1, |now, before| push_pointer(lua, now, before))
    });
    lua.define(c"input.key", |lua: Lua, host: &Host| {
        let (action, layout) = (
            action(lua, 1)?,
            host.content().game.keys.get(player(lua, 2)?),
        );
        lua.give(layout.and_then(|layout| {
            layout[action]
                .iter()
                .copied()
                .find(|key| !keys::is_pad(key))
        }))
    });
}

#[inline]
pub fn action(lua: Lua, index: i32) -> Read<usize> {
    let (name, actions) = (
        lua.bytes(index, "the action")?,
        &lua.host().content().game.actions,
    );
    actions
        .find(name)
        .map(|bit| bit as usize)
        .ok_or_else(|| unknown("action", &String::from_utf8_lossy(name), actions.iter()))
}

/// From 0.
#[inline]
pub fn player(lua: Lua, index: i32) -> Read<usize> {
    Ok(lua
        .optional(index, |index| {
            lua.whole(index, "the player", 1..=limits::PLAYERS as i64)
        })?
        .unwrap_or(1) as usize
        - 1)
}

#[inline]
fn with_controls(lua: Lua, index: i32, push: impl FnOnce(&Controls, &Controls)) -> Returns {
    lua.host().may_read()?;
    let (player, facts) = (player(lua, index)?, lua.host().facts.borrow());
    push(facts.input.of(player), facts.previous_input.of(player));
    Ok(1)
}

#[inline]
fn test(lua: Lua, bits: impl FnOnce(&Controls, &Controls) -> u64) -> Returns {
    let action = action(lua, 1)?;
    with_controls(lua, 2, |now, before| {
        lua.push(bits(now, before) >> action & 1 == 1)
    })
}

fn push_pointer(lua: Lua, now: &Controls, before: &Controls) {
    let Some(pointer) = now.pointer else {
        return lua.push(());
    };
    lua.new_table(0, 7);
    lua.put(c"x", i32::from(pointer.at.0));
    lua.put(c"y", i32::from(pointer.at.1));
    // The board may have changed since the frame that the player pointed at.
    let cell = pointer
        .cell
        .map(|(x, y)| (x.into(), y.into()))
        .filter(|&cell| lua.host().world.borrow().inside(cell));
    lua.put(c"cell_x", cell.map(|cell| cell.0));
    lua.put(c"cell_y", cell.map(|cell| cell.1));
    lua.put(c"held", pointer.held);
    lua.put(c"pressed", now.clicked(before));
    lua.put(
        c"moved",
        before.pointer.is_none_or(|before| before.at != pointer.at),
    );
}
