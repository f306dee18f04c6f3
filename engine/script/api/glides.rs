//! The form of `Entity:place` that takes options.

use crate::{
    luau::{NOTHING, Returns, Type, Value},
    script::{
        convert::{Options, Read},
        host::Lua,
    },
    sim::{Cell, Slot, UNIT},
    view::LONGEST_GLIDE,
};

/// The match goes as after any `place`. Only the picture lags behind.
pub fn place(lua: &mut Lua, slot: Slot, cell: Cell) -> Returns {
    let host = lua.host();
    let options = Options::new(lua, 4, &["glide", "offset_x", "offset_y"])?;
    if !lua.argument(5).is_nil() {
        return Err("nothing follows the options; give offset_x and offset_y among them".into());
    }
    let in_units = |name| {
        let cells = options.read(lua, name, |value| lua.real_in(value, name, -0.5..=0.5))?;
        Read::Ok((cells.unwrap_or(0.0) * f64::from(UNIT)).round() as i32)
    };
    let offset = (in_units("offset_x")?, in_units("offset_y")?);
    let look = host.with_scene(|scene| scene.look(slot).clone());
    let ticks = options.read(lua, "glide", |glide| {
        read_ticks(lua, glide, look.glide_ticks)
    })?;

    host.may_change()?;
    host.follow_moves();
    let mut world = host.change()?;
    let from = world.entity(slot).position();
    world.place(slot, cell, offset)?;
    if let Some(ticks) = ticks
        && ticks > 0.0
    {
        let glides = &mut host.drawing.borrow_mut().glides;
        glides.smooth_jump(&mut world, slot, &look, from, ticks);
    }
    NOTHING
}

fn read_ticks(lua: &Lua, glide: Value, usual_ticks: f32) -> Read<f32> {
    match glide.type_of() {
        Type::Boolean if glide.is_truthy() => Ok(usual_ticks),
        Type::Boolean => Ok(0.0),
        Type::Number => Ok(lua.real_in(glide, "glide", 0.0..=LONGEST_GLIDE)? as f32),
        _ => Err(lua.wanted(glide, "glide", "true or a number of ticks")),
    }
}
