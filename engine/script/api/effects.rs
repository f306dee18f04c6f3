//! `audio` and `fx`.

use super::Namespace;
use crate::{
    content::{Color, EngineVersion},
    luau::{NOTHING, Returns, Value},
    script::{
        convert::{Options, Read},
        host::{Burst, Effect, Lua},
    },
};

const MOST_COLORS: usize = 64;

pub fn install(globals: Namespace) {
    globals.add_table("audio", |audio| {
        audio.add(c"audio.play", play);
        audio.add(c"audio.music", music);
    });
    globals.add_table("fx", |fx| {
        fx.add(c"fx.particles", particles);
        fx.add(c"fx.shake", shake);
    });
}

fn cause(lua: &Lua, effect: Effect) -> Returns {
    lua.host().may_change()?;
    lua.host().effects.borrow_mut().add_if_noticeable(effect);
    NOTHING
}

fn sound_name(lua: &Lua, value: Value) -> Read<String> {
    let name = lua.string(value, "the sound")?;
    lua.host().content().sounds.find(name)?;
    Ok(name.into())
}

fn play(lua: &mut Lua) -> Returns {
    let name = sound_name(lua, lua.argument(1))?;
    let options = Options::new(lua, 2, &["volume", "pitch", "pan"])?;
    let volume = options.real(lua, "volume", 0.0..=4.0)?.unwrap_or(1.0);
    let pitch = options.real(lua, "pitch", 0.05..=20.0)?.unwrap_or(1.0);
    let pan = options.real(lua, "pan", -1.0..=1.0)?.unwrap_or(0.0);
    cause(
        lua,
        Effect::Play {
            name,
            volume,
            pitch,
            pan,
        },
    )
}

fn read_fade(lua: &mut Lua) -> Read<Option<f32>> {
    match Options::new(lua, 2, &["fade_seconds"]) {
        Ok(options) => options.real(lua, "fade_seconds", 0.0..=60.0),
        // Release 0.1 took any second argument.
        Err(_) if !is_called_with_version_line(lua) => Ok(None),
        Err(cause) => Err(cause),
    }
}

fn is_called_with_version_line(lua: &Lua) -> bool {
    let host = lua.host();
    let pack = host.modules.borrow().pack_of_own_call(lua.calls());
    pack.is_some_and(|pack| host.rules.packs[pack].engine_version > EngineVersion::FIRST)
}

fn music(lua: &mut Lua) -> Returns {
    lua.host().may_change()?;
    let name = lua.optional(1, |name| sound_name(lua, name))?;
    if let Some(seconds) = read_fade(lua)?
        && lua.host().status.borrow().music != name
    {
        cause(lua, Effect::FadeMusic(seconds))?;
    }
    lua.host().status.borrow_mut().music = name;
    NOTHING
}

fn shake(lua: &mut Lua) -> Returns {
    let pixels = lua.real_in(1, "the pixels", 0.0..=1000.0)? as f32;
    let seconds = lua.real_in(2, "the seconds", 0.0..=60.0)? as f32;
    cause(lua, Effect::Shake { pixels, seconds })
}

/// One colour, a list of them, or nothing for white.
fn read_colors(lua: &mut Lua, given: Option<Value>) -> Read<Vec<Color>> {
    let mut colors = match given {
        Some(list) if list.as_table().is_some() => {
            lua.list(list, "color", |lua, color| lua.color(color, "color"))?
        }
        Some(color) => vec![lua.color(color, "color")?],
        None => Vec::new(),
    };
    colors.truncate(MOST_COLORS);
    colors.shrink_to_fit();
    if colors.is_empty() {
        colors.push(Color::WHITE);
    }
    Ok(colors)
}

fn particles(lua: &mut Lua) -> Returns {
    let known = [
        "color", "count", "speed", "seconds", "size", "gravity", "screen",
    ];
    let options = Options::new(lua, 3, &known)?;
    let burst = Burst {
        colors: read_colors(lua, options.get(lua, "color"))?,
        at: (lua.real(1, "x")? as f32, lua.real(2, "y")? as f32),
        is_on_screen: options.flag(lua, "screen"),
        count: options.real(lua, "count", 0.0..=1000.0)?.unwrap_or(12.0) as usize,
        speed: options.real(lua, "speed", 0.0..=1e5)?.unwrap_or(40.0),
        seconds: options.real(lua, "seconds", 0.0..=60.0)?.unwrap_or(0.5),
        size: options.real(lua, "size", 0.0..=1000.0)?.unwrap_or(2.0),
        gravity: options.real(lua, "gravity", -1e5..=1e5)?.unwrap_or(0.0),
    };
    cause(lua, Effect::Particles(burst))
}
