//! A test's mouse.

use super::{
    clock::{draw, step},
    controls::change_controls,
};
use crate::{
    fault::unknown,
    luau::{NOTHING, Returns},
    script::{
        api::{Namespace, input::read_player},
        convert::Read,
        host::Lua,
    },
    sim::Pointer,
};

const FIRST_PLAYER: usize = 0;

pub fn install(sim: Namespace) {
    sim.add(c"sim.point", point);
    sim.add(c"sim.click", |lua| click_at(lua, read_position(lua)?));
    sim.add(c"sim.click_cell", click_cell);
    sim.add(c"sim.click_text", click_text);
    sim.add(c"sim.drag", |lua| {
        let end = (lua.real(3, "to_x")? as f32, lua.real(4, "to_y")? as f32);
        drag(lua, read_position(lua)?, end)
    });
    sim.add(c"sim.drag_cell", drag_cell);
    sim.add(c"sim.wheel", wheel);
}

fn read_position(lua: &Lua) -> Read<(f32, f32)> {
    Ok((lua.real(1, "x")? as f32, lua.real(2, "y")? as f32))
}

fn point_at(lua: &mut Lua, (x, y): (f32, f32), held: bool, player: usize) -> Read<()> {
    let cell = draw(lua)?.camera.cell_at((x, y));
    change_controls(lua, player, |controls| {
        let is_new_press = controls
            .pointer
            .is_none_or(|before| !before.held || before.again);
        let at = (x.floor() as i16, y.floor() as i16);
        controls.pointer = Some(Pointer {
            at,
            cell,
            held,
            again: held && is_new_press,
        });
    })
}

fn release_button(lua: &Lua) -> Read<()> {
    change_controls(lua, FIRST_PLAYER, |controls| {
        if let Some(pointer) = &mut controls.pointer {
            pointer.held = false;
        }
    })
}

fn click_at(lua: &mut Lua, position: (f32, f32)) -> Returns {
    release_button(lua)?;
    point_at(lua, position, true, FIRST_PLAYER)?;
    let stepped = step(lua);
    release_button(lua)?;
    stepped?;
    NOTHING
}

fn point(lua: &mut Lua) -> Returns {
    let (position, player) = (read_position(lua)?, read_player(lua, 4)?);
    point_at(lua, position, lua.argument(3).is_truthy(), player)?;
    NOTHING
}

/// Returns the screen position of the cell that an argument and the next one give.
fn read_middle_of_cell(lua: &mut Lua, argument: i32) -> Read<(f32, f32)> {
    let (x, y) = lua.cell_on_board(argument, argument + 1)?;
    let camera = draw(lua)?.camera;
    let middle = camera.to_screen((x as f32 + 0.5, y as f32 + 0.5));
    if camera.cell_at(middle).is_none() {
        return Err(format!("cell ({x}, {y}) is not in view"));
    }
    Ok(middle)
}

fn click_cell(lua: &mut Lua) -> Returns {
    let middle = read_middle_of_cell(lua, 1)?;
    click_at(lua, middle)
}

/// Runs three ticks: a press, a move and a release.
fn drag(lua: &mut Lua, start: (f32, f32), end: (f32, f32)) -> Returns {
    release_button(lua)?;
    for (position, is_held) in [(start, true), (end, true), (end, false)] {
        point_at(lua, position, is_held, FIRST_PLAYER)?;
        step(lua)?;
    }
    NOTHING
}

fn drag_cell(lua: &mut Lua) -> Returns {
    let (start, end) = (read_middle_of_cell(lua, 1)?, read_middle_of_cell(lua, 3)?);
    drag(lua, start, end)
}

fn wheel(lua: &mut Lua) -> Returns {
    let notches = lua.whole(1, "the notches", i8::MIN.into()..=i8::MAX.into())? as i8;
    change_controls(lua, read_player(lua, 2)?, |controls| {
        controls.wheel = controls.wheel.saturating_add(notches);
    })?;
    NOTHING
}

/// A text that is exactly the one wanted comes before one that contains it.
fn click_text(lua: &mut Lua) -> Returns {
    let wanted = &*lua.host().resolve_texts(lua.string(1, "the text")?);
    let frame = draw(lua)?;
    let texts = || frame.texts().map(|(text, _)| text);
    let exact = texts().find(|text| text.text == wanted);
    let found = exact.or_else(|| texts().find(|text| text.text.contains(wanted)));
    let Some(area) = found.and_then(|text| text.boxes().first().copied()) else {
        return Err(unknown(
            "text on the screen such as",
            wanted,
            texts().map(|text| &*text.text),
        ));
    };
    click_at(lua, (area.x + area.width / 2.0, area.y + area.height / 2.0))
}
