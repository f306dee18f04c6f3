//! `input`.

use super::Namespace;
use crate::{
    content::{EngineVersion, keys},
    fault::unknown,
    limits,
    luau::{Operand, Returns},
    script::{convert::Read, host::Lua},
    sim::{Controls, Seat},
    view::InputDevice,
};

pub(super) fn install(input: Namespace) {
    input.add(c"input.held", |lua| test_action(lua, |now, _| now.held));
    input.add(c"input.pressed", |lua| test_action(lua, Controls::pressed));
    input.add(c"input.released", |lua| test_action(lua, released));
    input.add(c"input.text", |lua| {
        with_controls(lua, 1, |now, _| lua.give(&*now.text))
    });
    input.add(c"input.seat", |lua| {
        with_controls(lua, 1, |now, _| lua.give(now.seat.name()))
    });
    input.add(c"input.pointer", |lua| {
        with_controls(lua, 1, |now, before| pointer(lua, now, before))
    });
    input.add(c"input.wheel", |lua| {
        with_controls(lua, 1, |now, _| lua.give(i32::from(now.wheel)))
    });
    input.add(c"input.key", key);
    input.add(c"input.label", label);
    input.add(c"input.device", |lua| {
        lua.give(device_of(lua, read_player(lua, 1)?)?.name())
    });
}

/// The action's place among the game's.
#[inline]
pub fn read_action(lua: &Lua, argument: i32) -> Read<usize> {
    let name = lua.bytes(argument, "the action")?;
    let actions = &lua.host().content().game.actions;
    match actions.find(name) {
        Some(place) => Ok(place as usize),
        None => Err(unknown(
            "action",
            &String::from_utf8_lossy(name),
            actions.iter(),
        )),
    }
}

/// Scripts count players from 1, and the result is from 0. The default is the first.
#[inline]
pub fn read_player(lua: &Lua, argument: i32) -> Read<usize> {
    let number = lua.optional(argument, |number| {
        lua.whole(number, "the player", 1..=limits::PLAYERS as i64)
    })?;
    Ok(number.unwrap_or(1) as usize - 1)
}

/// `answer` gets a player's controls in this tick and in the one before.
#[inline]
fn with_controls(
    lua: &Lua,
    player_argument: i32,
    answer: impl FnOnce(&Controls, &Controls) -> Returns,
) -> Returns {
    lua.host().may_read()?;
    let player = read_player(lua, player_argument)?;
    let status = lua.host().status.borrow();
    answer(status.input.of(player), status.previous_input.of(player))
}

/// `actions` gives a bit for each action of which the answer is true.
#[inline]
fn test_action(lua: &Lua, actions: impl FnOnce(&Controls, &Controls) -> u64) -> Returns {
    let bit = 1 << read_action(lua, 1)?;
    with_controls(lua, 2, |now, before| {
        lua.give(actions(now, before) & bit != 0)
    })
}

/// An action that was pressed again has been released in between.
fn released(now: &Controls, before: &Controls) -> u64 {
    before.held & (!now.held | now.again)
}

fn pointer(lua: &Lua, now: &Controls, before: &Controls) -> Returns {
    let Some(pointer) = now.pointer else {
        return lua.give(Operand::NIL);
    };
    let table = lua.new_table(0, 8);
    lua.set(table, "x", i32::from(pointer.at.0));
    lua.set(table, "y", i32::from(pointer.at.1));
    // The board may have changed since the frame that the player pointed at.
    let cell = pointer.cell.map(|(x, y)| (i32::from(x), i32::from(y)));
    if let Some((x, y)) = cell
        && lua.host().world.borrow().inside((x, y))
    {
        lua.set(table, "cell_x", x);
        lua.set(table, "cell_y", y);
    }
    lua.set(table, "held", pointer.held);
    lua.set(table, "pressed", now.clicked(before));
    // A game for release 0.1 may keep this table in its match, whose hash must stay as it was.
    if lua.host().content().engine_version > EngineVersion::FIRST {
        lua.set(table, "released", now.let_go(before));
    }
    lua.set(
        table,
        "moved",
        before.pointer.is_none_or(|before| before.at != pointer.at),
    );
    lua.give(table)
}

fn key(lua: &mut Lua) -> Returns {
    let (action, player) = (read_action(lua, 1)?, read_player(lua, 2)?);
    let Some(layout) = lua.host().content().game.keys.get(player) else {
        return lua.give(Operand::NIL);
    };
    lua.give(
        layout[action]
            .iter()
            .copied()
            .find(|key| !keys::is_pad(key)),
    )
}

/// With no window, the device is the seat's.
fn device_of(lua: &Lua, player: usize) -> Read<InputDevice> {
    if let Some(seat) = lua.host().viewer()?.seats.get(player) {
        return Ok(seat.device);
    }
    Ok(match lua.host().status.borrow().input.of(player).seat {
        Seat::Gamepad => InputDevice::Gamepad,
        _ => InputDevice::Keyboard,
    })
}

/// With no window, the keys are the game's own.
fn label(lua: &mut Lua) -> Returns {
    let (action, player) = (read_action(lua, 1)?, read_player(lua, 2)?);
    if let Some(seat) = lua.host().viewer()?.seats.get(player) {
        return lua.give(seat.labels.get(action).and_then(Option::as_ref));
    }
    let is_pad = device_of(lua, player)? == InputDevice::Gamepad;
    let layout = lua.host().content().game.keys.get(player);
    let names = layout.map_or(&[][..], |layout| &layout[action]);
    let name = names.iter().find(|name| keys::is_pad(name) == is_pad);
    lua.give(name.map(|name| keys::label(name)).as_ref())
}
