//! `random` and `random_stream`. Each pack has its own, so that one's draws do not move another's.

use super::Namespace;
use crate::{
    limits,
    luau::Returns,
    script::host::{GAME, LIBRARY, Lua, NO_MATCH, Phase},
    sim::Streams,
};

/// Every whole number up to this is exact in Lua.
const LARGEST_BOUND: i64 = 1 << 53;

/// Adds the functions to the globals of a pack, or of its tests.
pub fn install(globals: Namespace, pack: usize, is_test: bool) {
    let host = globals.lua.host();
    let owner = if is_test {
        "(tests)"
    } else {
        &host.rules.packs[pack].name
    };
    let stream = host.world.borrow_mut().streams.open(owner);
    if pack == LIBRARY {
        globals.add(c"random", library_random);
    } else {
        globals.add_closure(c"random", [stream.into()], random);
    }
    globals.add_closure(c"random_stream", [owner.into()], random_stream);
}

/// Its upvalue is the name of its owner.
fn random_stream(lua: &mut Lua) -> Returns {
    let owner = lua.string(lua.upvalue(1), "the owner")?;
    let name = format!("{owner}/{:.200}", lua.string(1, "the stream's name")?);
    let streams = &mut lua.host().world.borrow_mut().streams;
    if streams.count() >= limits::NAMES {
        return Err(format!(
            "this is past the limit of {} random streams",
            limits::NAMES
        ));
    }
    lua.give(lua.new_closure(c"random", [streams.open(&name).into()], random))
}

/// Its upvalue is its stream.
#[inline(always)]
fn random(lua: &mut Lua) -> Returns {
    let host = lua.host();
    let stream = lua.upvalue(1).coerced_number() as u32;
    // `random(n)` in play is among the most frequent calls of all, and so has a short way.
    if lua.argument_count() == 1 && host.phase.get() == Phase::Playing {
        let given = lua.argument(1).coerced_number();
        let count = given as u32;
        if count >= 1 && f64::from(count) == given {
            let number = host.world.borrow_mut().streams.below(stream, count.into());
            return lua.give(number as u32 + 1);
        }
    }
    draw_for_phase(lua, stream)
}

/// `lib` draws for whoever called it.
fn library_random(lua: &mut Lua) -> Returns {
    let host = lua.host();
    let caller = host
        .modules
        .borrow()
        .calling_game_or_mod(lua.calls())
        .unwrap_or(GAME);
    let stream = host
        .world
        .borrow_mut()
        .streams
        .open(&host.rules.packs[caller].name);
    draw_for_phase(lua, stream)
}

#[inline(never)]
fn draw_for_phase(lua: &Lua, stream: u32) -> Returns {
    let host = lua.host();
    match host.phase.get() {
        Phase::Playing | Phase::Driving => draw(lua, &mut host.world.borrow_mut().streams, stream),
        Phase::Drawing => draw(lua, &mut host.drawing.borrow_mut().streams, 0),
        Phase::Observing => Err("an invariant may not draw random numbers".into()),
        Phase::Loading | Phase::Requiring => Err(NO_MATCH.into()),
    }
}

fn draw(lua: &Lua, streams: &mut Streams, stream: u32) -> Returns {
    let bound = |argument: i32| lua.whole(argument, "a bound", -LARGEST_BOUND..=LARGEST_BOUND);
    let (low, high) = match lua.argument_count() {
        0 => return lua.give(streams.fraction(stream)),
        1 => (1, bound(1)?),
        _ => (bound(1)?, bound(2)?),
    };
    if low > high {
        return Err(format!("there is no whole number from {low} to {high}"));
    }
    let count = (high - low) as u64 + 1;
    lua.give(low + streams.below(stream, count) as i64)
}
