//! A test's keys, seats and language.

use super::clock::{between_ticks, step};
use crate::{
    fault::unknown,
    luau::{NOTHING, Returns},
    script::{
        api::{
            Namespace,
            input::{read_action, read_player},
        },
        convert::Read,
        host::Lua,
    },
    sim::{Controls, Seat},
};

pub fn install(sim: Namespace) {
    sim.add(c"sim.tap", tap);
    sim.add(c"sim.hold", hold);
    sim.add(c"sim.release", release);
    sim.add(c"sim.type", type_text);
    sim.add(c"sim.seat", seat);
    sim.add(c"sim.language", language);
}

/// Changes a player's controls for the next tick. Seats up to that player's are added as needed.
pub fn change_controls<T>(
    lua: &Lua,
    player: usize,
    change: impl FnOnce(&mut Controls) -> T,
) -> Read<T> {
    let context = between_ticks(lua)?;
    let seats = &mut context.input.borrow_mut().0;
    if seats.len() <= player {
        seats.resize(
            player + 1,
            Controls {
                seat: Seat::Keyboard,
                ..Controls::default()
            },
        );
    }
    Ok(change(&mut seats[player]))
}

fn action_bit_and_player(lua: &Lua) -> Read<(u64, usize)> {
    Ok((1 << read_action(lua, 1)?, read_player(lua, 2)?))
}

/// Presses an action for one tick, even if it was held before.
fn tap(lua: &mut Lua) -> Returns {
    let (bit, player) = action_bit_and_player(lua)?;
    tap_bit(lua, bit, player)?;
    NOTHING
}

/// Runs a tick in which the action with this bit is newly pressed.
pub fn tap_bit(lua: &mut Lua, bit: u64, player: usize) -> Read<()> {
    let held_before = change_controls(lua, player, |controls| {
        let held_before = controls.held;
        controls.held |= bit;
        controls.again |= bit;
        held_before
    })?;
    let stepped = step(lua);
    change_controls(lua, player, |controls| controls.held = held_before)?;
    stepped
}

fn hold(lua: &mut Lua) -> Returns {
    let (bit, player) = action_bit_and_player(lua)?;
    change_controls(lua, player, |controls| {
        controls.again |= bit & !controls.held;
        controls.held |= bit;
    })?;
    NOTHING
}

fn release(lua: &mut Lua) -> Returns {
    let (bit, player) = action_bit_and_player(lua)?;
    change_controls(lua, player, |controls| {
        controls.again &= !bit;
        controls.held &= !bit;
    })?;
    NOTHING
}

fn type_text(lua: &mut Lua) -> Returns {
    let text = lua.string(1, "the text")?;
    change_controls(lua, read_player(lua, 2)?, |controls| {
        controls.text = text.into()
    })?;
    step(lua)?;
    NOTHING
}

fn seat(lua: &mut Lua) -> Returns {
    let name = lua.string(1, "the seat")?;
    let Some(seat) = Seat::ALL.into_iter().find(|seat| seat.name() == name) else {
        return Err(unknown("seat", name, Seat::ALL.map(Seat::name)));
    };
    change_controls(lua, read_player(lua, 2)?, |controls| controls.seat = seat)?;
    NOTHING
}

fn language(lua: &mut Lua) -> Returns {
    between_ticks(lua)?;
    let code = lua.string(1, "the language")?;
    lua.host().content().languages.find(code)?;
    lua.host().viewer.borrow_mut().languages = vec![code.into()];
    NOTHING
}
