//! `random` and `random_stream`.

use crate::{
    limits,
    script::{
        host::{Host, NO_MATCH, Phase},
        raw::{Lua, Returns},
    },
    sim::Streams,
};

/// Adds a pack's own functions to the globals on top.
pub fn install(lua: Lua, pack: usize, is_test: bool) {
    let host = lua.host();
    let name = if is_test {
        "(tests)"
    } else {
        &host.rules.packs[pack].name
    };
    lua.push(host.world.borrow_mut().streams.open(name));
    match pack {
        0 => lua.define_closure(c"random", 1, library_random),
        _ => lua.define_closure(c"random", 1, random),
    }
    lua.push(name);
    lua.define_closure(c"random_stream", 1, |lua: Lua, host: &Host| {
        let name = format!(
            "{}/{:.200}",
            lua.string(Lua::upvalue(1), "")?,
            lua.string(1, "the stream's name")?
        );
        let streams = &mut host.world.borrow_mut().streams;
        if streams.count() >= limits::NAMES {
            return Err(format!(
                "this is past the limit of {} random streams",
                limits::NAMES
            ));
        }
        lua.push(streams.open(&name));
        lua.push_function(c"random", 1, random);
        Ok(1)
    });
}

fn random(lua: Lua, host: &Host) -> Returns {
    let (stream, most) = (
        lua.coerced_number(Lua::upvalue(1)) as u32,
        lua.coerced_number(1),
    );
    // `random(n)` in play is among the most frequent calls of all.
    if host.phase.get() == Phase::Playing
        && lua.top() == 1
        && most >= 1.0
        && f64::from(most as u32) == most
    {
        let number = host
            .world
            .borrow_mut()
            .streams
            .below(stream, u64::from(most as u32));
        return lua.give(number as u32 + 1);
    }
    draw(lua, host, stream)
}

/// `lib` draws for whoever called it.
fn library_random(lua: Lua, host: &Host) -> Returns {
    let chunk = |path: &[u8]| {
        host.modules
            .borrow()
            .chunk(path)
            .map(|chunk| chunk.pack)
            .filter(|&pack| pack > 0)
    };
    let stream = host
        .world
        .borrow_mut()
        .streams
        .open(&host.rules.packs[lua.find_caller(chunk).unwrap_or(1)].name);
    draw(lua, host, stream)
}

#[inline(never)]
fn draw(lua: Lua, host: &Host, stream: u32) -> Returns {
    match host.phase.get() {
        Phase::Playing | Phase::Testing => roll(lua, &mut host.world.borrow_mut().streams, stream),
        Phase::Drawing => roll(lua, &mut host.idle_stream.borrow_mut(), 0),
        Phase::Loading | Phase::Requiring => Err(NO_MATCH.into()),
    }
}

fn roll(lua: Lua, streams: &mut Streams, stream: u32) -> Returns {
    let bound = |index| lua.whole(index, "a bound", -(1 << 53)..=1 << 53);
    let (low, high) = match lua.top() {
        0 => return lua.give(streams.fraction(stream)),
        1 => (1, bound(1)?),
        _ => (bound(1)?, bound(2)?),
    };
    if low > high {
        return Err(format!("there is no whole number from {low} to {high}"));
    }
    lua.give((low + streams.below(stream, (high - low) as u64 + 1) as i64) as f64)
}
