//! `draw`.

use crate::{
    content::{Color, Rect},
    fault::unknown,
    limits,
    script::{
        args::Read,
        host::{Host, Phase},
        raw::{Lua, Returns, Value},
        scene,
    },
    sim::Direction,
    view::{Figure, Frame, Shape, Text},
};
use std::{cell::RefMut, ops::RangeInclusive};

const ANYWHERE: RangeInclusive<f64> = -1e7..=1e7;

pub fn install(lua: Lua) {
    lua.define(c"draw.board", board);
    lua.define(c"draw.layer", |lua: Lua, host: &Host| {
        frame(host)?.layer = real(lua, 1, "the layer")?;
        Ok(0)
    });
    lua.define(c"draw.cell", |lua: Lua, host: &Host| {
        give_point(lua, frame(host)?.camera.to_screen(point(lua, 1)?))
    });
    lua.define(c"draw.position", |lua: Lua, host: &Host| {
        let corner = locate(lua, 1)?.0;
        give_point(lua, frame(host)?.camera.to_screen(corner))
    });
    lua.define(c"draw.time", |lua: Lua, host: &Host| {
        lua.give(frame(host)?.time)
    });
    lua.define(c"draw.rect", |lua: Lua, host: &Host| {
        let ((x, y), width, height) = (
            point(lua, 1)?,
            real(lua, 3, "the width")?,
            real(lua, 4, "the height")?,
        );
        add(
            host,
            lua.color(5, "the colour")?,
            Figure::Rect(Rect::new(x, y, width, height), thickness(lua, 6)?),
        )
    });
    lua.define(c"draw.circle", |lua: Lua, host: &Host| {
        add(
            host,
            lua.color(4, "the colour")?,
            Figure::Circle(
                point(lua, 1)?,
                real(lua, 3, "the radius")?,
                thickness(lua, 5)?,
            ),
        )
    });
    lua.define(c"draw.line", |lua: Lua, host: &Host| {
        add(
            host,
            lua.color(5, "the colour")?,
            Figure::Line(
                point(lua, 1)?,
                point(lua, 3)?,
                thickness(lua, 6)?.unwrap_or(1.0),
            ),
        )
    });
    lua.define(c"draw.polygon", |lua: Lua, host: &Host| {
        let numbers = lua.list(1, "the points", |item| real(lua, item, "a coordinate"))?;
        let (points, []) = numbers.as_chunks() else {
            return Err("the points are an x and a y each".into());
        };
        add(
            host,
            lua.color(2, "the colour")?,
            Figure::Polygon(
                points
                    .iter()
                    .map(|&point: &[f32; 2]| point.into())
                    .collect(),
            ),
        )
    });
    lua.define(c"draw.text", text);
    lua.define(c"draw.sprite", sprite);
    lua.define(c"draw.mix", |lua: Lua, _: &Host| {
        lua.give(
            lua.color(1, "a colour")?
                .mix(lua.color(2, "a colour")?, lua.real(3, "the amount")?)
                .to_string(),
        )
    });
}

fn frame(host: &Host) -> Read<RefMut<'_, Frame>> {
    match host.phase.get() {
        Phase::Drawing => Ok(host.frame.borrow_mut()),
        _ => Err("call it from an on(\"draw\", ...) handler".into()),
    }
}

fn add(host: &Host, color: Color, figure: Figure) -> Returns {
    let frame = &mut *frame(host)?;
    frame.weight += match &figure {
        Figure::Text(text) => text.text.len() + 1,
        Figure::Polygon(points) => points.len() + 1,
        _ => 1,
    };
    if frame.weight > limits::SHAPES_IN_A_FRAME {
        return Err(format!(
            "this frame is past its limit of {} shapes and letters",
            limits::SHAPES_IN_A_FRAME
        ));
    }
    frame.shapes.push(Shape {
        layer: frame.layer,
        color,
        figure,
    });
    Ok(0)
}

fn real(lua: Lua, index: i32, name: &str) -> Read<f32> {
    Ok(lua
        .real(index, name)?
        .clamp(*ANYWHERE.start(), *ANYWHERE.end()) as f32)
}

fn point(lua: Lua, index: i32) -> Read<(f32, f32)> {
    Ok((real(lua, index, "x")?, real(lua, index + 1, "y")?))
}

fn thickness(lua: Lua, index: i32) -> Read<Option<f32>> {
    lua.optional(index, |index| real(lua, index, "the thickness"))
}

fn give_point(lua: Lua, (x, y): (f32, f32)) -> Returns {
    lua.push(x);
    lua.push(y);
    Ok(2)
}

/// The corner and size in cells of an entity as it is drawn, or of a table with `x` and `y`.
fn locate(lua: Lua, index: i32) -> Read<((f32, f32), (i32, i32))> {
    let (host, time) = (lua.host(), frame(lua.host())?.time);
    match lua.value(index) {
        Value::Entity(handle) => Ok(match handle.slot.get() {
            Ok(slot) => {
                let world = host.world.borrow();
                let entity = world.entity(slot);
                (
                    scene::with_look(host, slot, entity, |look| {
                        host.glides.borrow().locate(&world, entity, look, time).0
                    }),
                    entity.traits.size,
                )
            }
            Err(((x, y), _)) => ((x as f32, y as f32), (1, 1)),
        }),
        Value::Table => {
            lua.get_field(index, c"x");
            lua.get_field(index, c"y");
            let corner = point(lua, lua.top() - 1);
            lua.pop(2);
            Ok((corner?, (1, 1)))
        }
        _ => Err(lua.wanted(index, "the subject", "an entity")),
    }
}

fn board(lua: Lua, host: &Host) -> Returns {
    let options = lua.options(
        1,
        &[
            "x",
            "y",
            "width",
            "height",
            "cell_pixels",
            "follow",
            "hidden",
        ],
    )?;
    let focus = options.read(c"follow", |index, _| locate(lua, index))?;
    let camera = &mut frame(host)?.camera;
    let Rect {
        x,
        y,
        width,
        height,
    } = &mut camera.view;
    for (name, value) in [(c"x", x), (c"y", y), (c"width", width), (c"height", height)] {
        *value = options.real(name, ANYWHERE)?.unwrap_or(*value);
    }
    camera.cell_pixels = options
        .real(c"cell_pixels", 0.01..=10_000.0)?
        .unwrap_or(camera.cell_pixels);
    camera.hides_entities = options.flag(c"hidden");
    camera.aim(focus.map_or((0.0, 0.0), |((x, y), size)| {
        (x + size.0 as f32 / 2.0, y + size.1 as f32 / 2.0)
    }));
    Ok(0)
}

fn text(lua: Lua, host: &Host) -> Returns {
    if !matches!(lua.value(1), Value::Text(_) | Value::Number(_)) {
        return Err(lua.wanted(1, "the text", "text or a number"));
    }
    let options = lua.options(4, &["size", "color", "align", "width", "shadow"])?;
    let align = options.read(c"align", |index, name| {
        let (word, ways) = (lua.string(index, name)?, ["left", "center", "right"]);
        ways.iter()
            .position(|way| *way == word)
            .ok_or_else(|| unknown("alignment", word, ways))
    })?;
    let text = Text {
        text: lua.stringify(1),
        at: point(lua, 2)?,
        size: options.real(c"size", 0.1..=2000.0)?.unwrap_or(8.0),
        align: align.unwrap_or(0) as f32 / 2.0,
        width: options.real(c"width", 0.0..=1e7)?,
        shadow: options.color(c"shadow")?,
    };
    let height = text.lines().count() as f32 * text.size;
    add(
        host,
        options.color(c"color")?.unwrap_or(Color::WHITE),
        Figure::Text(text),
    )?;
    lua.give(height)
}

fn sprite(lua: Lua, host: &Host) -> Returns {
    let (content, options) = (
        host.content(),
        lua.options(4, &["frame", "facing", "tint", "scale"])?,
    );
    let sprite = &content.sprites.list[content.sprites.find(lua.bytes(1, "the sprite")?)? as usize];
    let number = options.read(c"frame", |index, name| {
        Ok(lua.whole(index, name, 1..=1 << 40)? as usize - 1)
    })?;
    let number = number.unwrap_or((frame(host)?.time / sprite.frame_ticks) as usize);
    let at_rest = if sprite.turn == crate::content::Turn::Rotate {
        Direction::Right
    } else {
        Direction::Down
    };
    let facing = options
        .read(c"facing", |index, _| lua.direction(index))?
        .unwrap_or(at_rest);
    let mut stamp = scene::stamp(
        content,
        sprite,
        number,
        facing,
        (0.0, 0.0),
        options.real(c"scale", 0.0..=1000.0)?.unwrap_or(1.0),
    );
    (stamp.area.x, stamp.area.y) = point(lua, 2)?;
    add(
        host,
        options.color(c"tint")?.unwrap_or(Color::WHITE),
        Figure::Stamp(stamp),
    )
}
