//! The part of `draw` that adds shapes to the frame.

use super::{
    Namespace,
    camera::{FURTHEST, drawing, pixels, point},
};
use crate::{
    content::{Color, Rect, Turn},
    fault::unknown,
    limits,
    luau::{NOTHING, Returns, Type, Value},
    script::{
        convert::{Options, Read},
        host::Lua,
        run::failure::{check_budget, fault_here},
    },
    sim::Direction,
    view::{Figure, Shape, Stamp, Text, TextRequest},
};

const MONO_SIZE: f32 = 8.0;
const TEXT_OPTIONS: &[&str] = &["font", "size", "color", "align", "width", "shadow"];
const SPRITE_OPTIONS: &[&str] = &[
    "frame", "facing", "tint", "scale", "scale_x", "scale_y", "width", "height", "rotation",
];

pub fn install(draw: Namespace) {
    draw.add(c"draw.layer", layer);
    draw.add(c"draw.rect", rect);
    draw.add(c"draw.circle", circle);
    draw.add(c"draw.line", line);
    draw.add(c"draw.polygon", polygon);
    draw.add(c"draw.text", text);
    draw.add(c"draw.measure", measure);
    draw.add(c"draw.sprite", sprite);
    draw.add(c"draw.mix", mix);
}

/// Counts shapes, letters or corners against the frame's limit, before any work is done on them.
fn weigh(lua: &Lua, weight: usize) -> Read<()> {
    let mut drawing = drawing(lua)?;
    drawing.weight = drawing.weight.saturating_add(weight);
    if drawing.weight > limits::SHAPES_IN_A_FRAME {
        let limit = limits::SHAPES_IN_A_FRAME;
        return Err(format!(
            "this frame is past its limit of {limit} shapes and letters"
        ));
    }
    Ok(())
}

fn add(lua: &Lua, color: Color, figure: Figure) -> Returns {
    weigh(lua, 1)?;
    let mut drawing = drawing(lua)?;
    let layer = drawing.layer;
    drawing.frame.shapes.push(Shape {
        layer,
        color,
        figure,
    });
    NOTHING
}

fn thickness(lua: &Lua, argument: i32) -> Read<Option<f32>> {
    lua.optional(argument, |value| pixels(lua, value, "the thickness"))
}

fn layer(lua: &mut Lua) -> Returns {
    drawing(lua)?.layer = pixels(lua, 1, "the layer")?;
    NOTHING
}

fn rect(lua: &mut Lua) -> Returns {
    let (x, y) = point(lua, 1, 2)?;
    let area = Rect::new(
        x,
        y,
        pixels(lua, 3, "the width")?,
        pixels(lua, 4, "the height")?,
    );
    add(
        lua,
        lua.color(5, "the colour")?,
        Figure::Rect(area, thickness(lua, 6)?),
    )
}

fn circle(lua: &mut Lua) -> Returns {
    let color = lua.color(4, "the colour")?;
    let (middle, radius) = (point(lua, 1, 2)?, pixels(lua, 3, "the radius")?);
    add(
        lua,
        color,
        Figure::Circle(middle, radius, thickness(lua, 5)?),
    )
}

fn line(lua: &mut Lua) -> Returns {
    let color = lua.color(5, "the colour")?;
    let (from, to) = (point(lua, 1, 2)?, point(lua, 3, 4)?);
    add(
        lua,
        color,
        Figure::Line(from, to, thickness(lua, 6)?.unwrap_or(1.0)),
    )
}

fn polygon(lua: &mut Lua) -> Returns {
    let numbers = lua.list(1, "the points", |lua, number| {
        pixels(lua, number, "a coordinate")
    })?;
    let (points, []) = numbers.as_chunks::<2>() else {
        return Err("the points are an x and a y each".into());
    };
    let color = lua.color(2, "the colour")?;
    weigh(lua, points.len())?;
    add(
        lua,
        color,
        Figure::Polygon(points.iter().map(|&[x, y]| (x, y)).collect()),
    )
}

fn alignment(lua: &Lua, value: Value) -> Read<f32> {
    match lua.string(value, "align")? {
        "left" => Ok(0.0),
        "center" => Ok(0.5),
        "right" => Ok(1.0),
        other => Err(unknown("alignment", other, ["left", "center", "right"])),
    }
}

fn read_letters(lua: &mut Lua) -> Read<String> {
    let given = lua.argument(1);
    if !matches!(given.type_of(), Type::Text | Type::Number) {
        return Err(lua.wanted(given, "the text", "text or a number"));
    }
    let text = lua.stringify(given);
    Ok(lua.host().resolve_texts(&text).into_owned())
}

fn lay_out<'s>(lua: &Lua<'s>, text: String, options: Options<'s>) -> Read<Text> {
    let host = lua.host();
    let name = options.read(lua, "font", |name| lua.string(name, "font"))?;
    let font = host.content().fonts.find(name)?;
    let usual_size = font.as_ref().map_or(MONO_SIZE, |font| font.size);
    let size = options
        .real(lua, "size", 0.1..=2000.0)?
        .unwrap_or(usual_size);
    let width = options.real(lua, "width", 0.0..=FURTHEST)?;
    let mut layout = None;
    if let Some(font) = &font {
        let request = TextRequest {
            text: &text,
            font,
            size,
            width,
        };
        let go_on = || lua.overrun().is_none();
        let result = host.drawing.borrow_mut().layouts.get(&request, &go_on);
        check_budget(lua)?;
        layout = Some(result?);
    }
    let align = options.read(lua, "align", |word| alignment(lua, word))?;
    Ok(Text {
        text,
        at: (0.0, 0.0),
        size,
        align: align.unwrap_or(0.0),
        width,
        shadow: options.color(lua, "shadow")?,
        layout,
    })
}

/// Returns the text's height.
fn text(lua: &mut Lua) -> Returns {
    let letters = read_letters(lua)?;
    let options = Options::new(lua, 4, TEXT_OPTIONS)?;
    let at = point(lua, 2, 3)?;
    weigh(lua, letters.len())?;
    let text = Text {
        at,
        ..lay_out(lua, letters, options)?
    };
    let color = options.color(lua, "color")?.unwrap_or(Color::WHITE);
    if lua.host().is_instrumented {
        note_mono_letters(lua, &text);
    }
    let (_, height) = text.extent();
    add(lua, color, Figure::Text(text))?;
    lua.give(height)
}

/// Keeps where each letter was first left to `mono`, so that `check` can name those that it lacks.
fn note_mono_letters(lua: &Lua, text: &Text) {
    let noted = &lua.host().drawing;
    for letter in text.mono_letters() {
        if !letter.is_ascii_graphic() && !noted.borrow().mono_letters.contains_key(&letter) {
            let place = fault_here(lua, "");
            noted.borrow_mut().mono_letters.insert(letter, place);
        }
    }
}

fn measure(lua: &mut Lua) -> Returns {
    let letters = read_letters(lua)?;
    let options = Options::new(lua, 2, TEXT_OPTIONS)?;
    let most = limits::SHAPES_IN_A_FRAME;
    if letters.len() > most {
        return Err(format!("this is past the limit of {most} bytes in a text"));
    }
    let (width, height) = lay_out(lua, letters, options)?.extent();
    lua.give_all([width.into(), height.into()])
}

fn sprite(lua: &mut Lua) -> Returns {
    let content = lua.host().content();
    let options = Options::new(lua, 4, SPRITE_OPTIONS)?;
    let sprite = content.sprites.find(lua.bytes(1, "the sprite")?)?;
    let sprite = &content.sprites.list[sprite as usize];
    let as_painted = if sprite.turn == Turn::Rotate {
        Direction::Right
    } else {
        Direction::Down
    };
    let facing = options
        .read(lua, "facing", |facing| lua.direction(facing))?
        .unwrap_or(as_painted);
    let time = drawing(lua)?.frame.time;
    let number = match options.whole(lua, "frame", 1..=1 << 40)? {
        Some(from_one) => from_one as u64 - 1,
        None => sprite.frames_in(time, facing, content.game.ticks_per_second),
    };
    let scale = options.real(lua, "scale", 0.0..=1000.0)?.unwrap_or(1.0);
    let stamp = Stamp::new(content, sprite, number, facing, (0.0, 0.0), scale);
    let mut stamp = stamp.stretched((0.0, 0.0), stretch(lua, options, stamp.area)?);
    (stamp.area.x, stamp.area.y) = point(lua, 2, 3)?;
    let degrees = options.read(lua, "rotation", |degrees| lua.real(degrees, "rotation"))?;
    stamp.radians += (degrees.unwrap_or(0.0) % 360.0).to_radians() as f32;
    let tint = options.color(lua, "tint")?.unwrap_or(Color::WHITE);
    add(lua, tint, Figure::Stamp(stamp))
}

/// Returns what multiplies the sides of a sprite. A `width` or a `height` alone keeps its shape.
fn stretch<'s>(lua: &Lua<'s>, options: Options<'s>, unstretched: Rect) -> Read<(f32, f32)> {
    let to_fit = |name, side: f32| {
        let wanted = options.real(lua, name, 0.0..=FURTHEST)?;
        Read::Ok(wanted.filter(|_| side > 0.0).map(|wanted| wanted / side))
    };
    let factor = |name| Read::Ok(options.real(lua, name, -1000.0..=1000.0)?.unwrap_or(1.0));
    let across = to_fit("width", unstretched.width)?;
    let down = to_fit("height", unstretched.height)?;
    Ok((
        across.or(down).unwrap_or(1.0) * factor("scale_x")?,
        down.or(across).unwrap_or(1.0) * factor("scale_y")?,
    ))
}

fn mix(lua: &mut Lua) -> Returns {
    let (from, to) = (lua.color(1, "a colour")?, lua.color(2, "a colour")?);
    let mixed = from.mix(to, lua.real(3, "the amount")?);
    lua.give(&mixed.to_string())
}
