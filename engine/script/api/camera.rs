//! The part of `draw` that places the board on the screen.

use super::Namespace;
use crate::{
    luau::{NOTHING, Returns, Value},
    script::{
        convert::{Argument, Options, Read},
        host::{Away, Drawing, FogRequest, Lua, Phase, Whereabouts},
    },
    view::{FogStyle, SCREEN_LAYER},
};
use std::cell::RefMut;

/// No coordinate is further from the screen's corner than this.
pub const FURTHEST: f64 = 1e7;

/// How much of the fog's colour lies on remembered cells.
const DEFAULT_DIM: f32 = 0.6;

pub fn install(draw: Namespace) {
    draw.add(c"draw.board", board);
    draw.add(c"draw.cell", cell);
    draw.add(c"draw.position", position);
    draw.add(c"draw.visible_cells", visible_cells);
    draw.add(c"draw.fog", fog);
    draw.add(c"draw.time", |lua| lua.give(drawing(lua)?.frame.time));
}

/// Fails outside a `draw` handler.
pub fn drawing<'s>(lua: &Lua<'s>) -> Read<RefMut<'s, Drawing>> {
    let host = lua.host();
    if host.phase.get() != Phase::Drawing {
        return Err("call it from an on(\"draw\", ...) handler".into());
    }
    Ok(host.drawing.borrow_mut())
}

/// A coordinate or a length.
pub fn pixels<'v, 's: 'v>(lua: &Lua<'s>, value: impl Argument<'v>, name: &str) -> Read<f32> {
    Ok(lua.real(value, name)?.clamp(-FURTHEST, FURTHEST) as f32)
}

pub fn point<'v, 's: 'v>(
    lua: &Lua<'s>,
    x: impl Argument<'v>,
    y: impl Argument<'v>,
) -> Read<(f32, f32)> {
    Ok((pixels(lua, x, "x")?, pixels(lua, y, "y")?))
}

fn give_on_screen(lua: &Lua, cell: (f32, f32)) -> Returns {
    let (x, y) = drawing(lua)?.frame.camera.to_screen(cell);
    lua.give_all([x.into(), y.into()])
}

fn cell(lua: &mut Lua) -> Returns {
    give_on_screen(lua, point(lua, 1, 2)?)
}

fn position(lua: &mut Lua) -> Returns {
    give_on_screen(lua, locate(lua, lua.argument(1))?.corner)
}

fn visible_cells(lua: &mut Lua) -> Returns {
    let ((left, top), (right, bottom)) = drawing(lua)?.frame.camera.shown();
    lua.give_all([left, top, right, bottom].map(Into::into))
}

fn fog(lua: &mut Lua) -> Returns {
    let rows = lua.table(1, "the rows")?;
    let options = Options::new(lua, 2, &["hides", "color", "dim", "layer"])?;
    let hides = match options.get(lua, "hides") {
        Some(list) if list.as_table().is_some() => {
            Some(lua.list(list, "hides", |lua, name| lua.selector(name))?)
        }
        Some(name) => Some(vec![lua.selector(name)?]),
        None => None,
    };
    let color = options.color(lua, "color")?;
    let layer = options.real(lua, "layer", -FURTHEST..=FURTHEST)?;
    let style = FogStyle {
        color: color.unwrap_or(lua.host().content().game.background),
        dim: options.real(lua, "dim", 0.0..=1.0)?.unwrap_or(DEFAULT_DIM),
        layer: layer.unwrap_or(SCREEN_LAYER - 1.0),
        hides,
    };
    let rows = lua.keep_table(rows);
    drawing(lua)?.fog = Some(FogRequest { rows, style });
    NOTHING
}

/// A part of the board, in cells.
struct Footprint {
    corner: (f32, f32),
    size: (i32, i32),
}

/// Finds an entity as it is drawn, or a table with `x` and `y`.
fn locate(lua: &Lua, subject: Value) -> Read<Footprint> {
    let time = drawing(lua)?.frame.time;
    if let Some(table) = subject.as_table() {
        let corner = point(lua, lua.get(table, "x"), lua.get(table, "y"))?;
        return Ok(Footprint {
            corner,
            size: (1, 1),
        });
    }
    let handle = lua
        .entity(subject)
        .ok_or_else(|| lua.wanted(subject, "the subject", "an entity"))?;
    Ok(match handle.whereabouts.get() {
        Whereabouts::InWorld(slot) => lua.host().with_scene(|scene| Footprint {
            corner: scene.pose(slot, time).corner,
            size: scene.world.entity(slot).traits.size,
        }),
        Whereabouts::Away(Away { cell: (x, y), .. }) | Whereabouts::Gone { cell: (x, y), .. } => {
            Footprint {
                corner: (x as f32, y as f32),
                size: (1, 1),
            }
        }
    })
}

fn board(lua: &mut Lua) -> Returns {
    let known = [
        "x",
        "y",
        "width",
        "height",
        "cell_pixels",
        "follow",
        "hidden",
    ];
    let options = Options::new(lua, 1, &known)?;
    let followed = options.read(lua, "follow", |subject| locate(lua, subject))?;
    let camera = &mut drawing(lua)?.frame.camera;
    let view = &mut camera.view;
    let edges = [
        ("x", &mut view.x),
        ("y", &mut view.y),
        ("width", &mut view.width),
        ("height", &mut view.height),
    ];
    for (name, edge) in edges {
        if let Some(given) = options.real(lua, name, -FURTHEST..=FURTHEST)? {
            *edge = given;
        }
    }
    if let Some(given) = options.real(lua, "cell_pixels", 0.01..=10_000.0)? {
        camera.cell_pixels = given;
    }
    camera.hides_entities = options.flag(lua, "hidden");
    camera.aim(match followed {
        Some(Footprint { corner, size }) => (
            corner.0 + size.0 as f32 / 2.0,
            corner.1 + size.1 as f32 / 2.0,
        ),
        None => (0.0, 0.0),
    });
    NOTHING
}
