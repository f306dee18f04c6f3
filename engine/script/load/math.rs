//! The functions of `math` that the system's C library would work out, with different last digits
//! on different systems.

use crate::{
    luau::Returns,
    script::{api::Namespace, convert::Read, host::Lua},
};

pub fn make_portable(math: Namespace) {
    math.add(c"math.sin", |lua| apply(lua, libm::sin));
    math.add(c"math.cos", |lua| apply(lua, libm::cos));
    math.add(c"math.tan", |lua| apply(lua, libm::tan));
    math.add(c"math.asin", |lua| apply(lua, libm::asin));
    math.add(c"math.acos", |lua| apply(lua, libm::acos));
    math.add(c"math.sinh", |lua| apply(lua, libm::sinh));
    math.add(c"math.cosh", |lua| apply(lua, libm::cosh));
    math.add(c"math.tanh", |lua| apply(lua, libm::tanh));
    math.add(c"math.exp", |lua| apply(lua, libm::exp));
    math.add(c"math.log10", |lua| apply(lua, libm::log10));
    math.add(c"math.atan2", |lua| {
        lua.give(libm::atan2(number(lua, 1)?, number(lua, 2)?))
    });
    math.add(c"math.pow", |lua| {
        lua.give(libm::pow(number(lua, 1)?, number(lua, 2)?))
    });
    math.add(c"math.atan", atan);
    math.add(c"math.log", log);
    math.add(c"math.randomseed", |_| {
        Err("the seed belongs to the match; choose it with --seed".into())
    });
}

fn number(lua: &Lua, argument: i32) -> Read<f64> {
    lua.argument(argument)
        .as_number()
        .ok_or_else(|| lua.wanted(argument, "its argument", "a number"))
}

fn apply(lua: &Lua, function: fn(f64) -> f64) -> Returns {
    lua.give(function(number(lua, 1)?))
}

fn atan(lua: &mut Lua) -> Returns {
    let x = lua.argument(2).as_number().unwrap_or(1.0);
    lua.give(libm::atan2(number(lua, 1)?, x))
}

fn log(lua: &mut Lua) -> Returns {
    let number = number(lua, 1)?;
    lua.give(match lua.argument(2).as_number() {
        None => libm::log(number),
        Some(2.0) => libm::log2(number),
        Some(10.0) => libm::log10(number),
        Some(base) => libm::log(number) / libm::log(base),
    })
}
