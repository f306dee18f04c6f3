//! `print`, `audio` and `fx`.

use crate::{
    content::Color,
    script::{
        Burst, Effect,
        args::Read,
        host::Host,
        raw::{Lua, Returns},
    },
};

pub fn install(lua: Lua) {
    lua.define(c"print", |lua: Lua, host: &Host| {
        let mut line = String::new();
        for index in 1..=lua.top() {
            if line.len() <= crate::limits::EFFECT_BYTES {
                line.extend([if index > 1 { "\t" } else { "" }, &lua.stringify(index)]);
            }
        }
        host.effect(Effect::Print(line)).map(|()| 0)
    });
    lua.define_table(c"audio", |lua| {
        lua.define(c"audio.play", |lua: Lua, host: &Host| {
            let (name, options) = (sound(lua, 1)?, lua.options(2, &["volume", "pitch"])?);
            let (volume, pitch) = (
                options.real(c"volume", 0.0..=4.0)?,
                options.real(c"pitch", 0.05..=20.0)?,
            );
            cause(
                host,
                Effect::Play {
                    name,
                    volume: volume.unwrap_or(1.0),
                    pitch: pitch.unwrap_or(1.0),
                },
            )
        });
        lua.define(c"audio.music", |lua: Lua, host: &Host| {
            host.may_change()?;
            host.facts.borrow_mut().music = lua.optional(1, |index| sound(lua, index))?;
            Ok(0)
        });
    });
    lua.define_table(c"fx", |lua| {
        lua.define(c"fx.particles", particles);
        lua.define(c"fx.shake", |lua: Lua, host: &Host| {
            let (pixels, seconds) = (
                lua.real_in(1, "the pixels", 0.0..=1000.0)?,
                lua.real_in(2, "the seconds", 0.0..=60.0)?,
            );
            cause(
                host,
                Effect::Shake {
                    pixels: pixels as f32,
                    seconds: seconds as f32,
                },
            )
        });
    });
}

fn sound(lua: Lua, index: i32) -> Read<String> {
    let name = lua.string(index, "the sound")?;
    lua.host().content().sounds.find(name).map(|_| name.into())
}

fn cause(host: &Host, effect: Effect) -> Returns {
    host.may_change()?;
    // A crowd of explosions is no mistake, and nobody can hear or see more than this.
    if host.effects.borrow().len() < crate::limits::EFFECTS / 2 {
        host.effect(effect)?;
    }
    Ok(0)
}

fn particles(lua: Lua, host: &Host) -> Returns {
    let options = lua.options(
        3,
        &[
            "color", "count", "speed", "seconds", "size", "gravity", "screen",
        ],
    )?;
    let colors = options.read(c"color", |index, name| match lua.is_table(index) {
        true => lua
            .list(index, name, |item| lua.color(item, name))
            .map(|colors| colors.into_iter().take(64).collect()),
        false => Ok(vec![lua.color(index, name)?]),
    })?;
    let burst = Burst {
        at: (lua.real(1, "x")? as f32, lua.real(2, "y")? as f32),
        is_on_screen: options.flag(c"screen"),
        colors: colors
            .filter(|colors: &Vec<_>| !colors.is_empty())
            .unwrap_or(vec![Color::WHITE]),
        count: options.real(c"count", 0.0..=1000.0)?.unwrap_or(12.0) as usize,
        speed: options.real(c"speed", 0.0..=1e5)?.unwrap_or(40.0),
        seconds: options.real(c"seconds", 0.0..=60.0)?.unwrap_or(0.5),
        size: options.real(c"size", 0.0..=1000.0)?.unwrap_or(2.0),
        gravity: options.real(c"gravity", -1e5..=1e5)?.unwrap_or(0.0),
    };
    cause(host, Effect::Particles(burst))
}
