//! The methods of the maps that searches give.

use super::Namespace;
use crate::{
    luau::{Returns, Table},
    script::{convert::Read, host::Lua, run::failure::check_budget},
    sim::{Map, MapKind},
};

pub(super) fn register_class(lua: &Lua) {
    let class = Namespace::new(lua);
    class.set("__index", methods(lua));
    class.set("__metatable", "map");
    class.set("__type", "map");
    class.table.freeze();
    lua.register_class::<Map>(class.table);
}

pub fn methods<'s>(lua: &Lua<'s>) -> Table<'s> {
    let methods = Namespace::new(lua);
    methods.add(c"map:at", at);
    methods.add(c"map:toward", toward);
    methods.add(c"map:cells", cells);
    methods.seal("map")
}

fn this<'s>(lua: &Lua<'s>) -> Read<&'s Map> {
    lua.map(1)
        .ok_or_else(|| "call it on a map, with a colon".into())
}

/// A cell that cannot be reached has no distance. One that no sound or sight reaches has 0.
fn at(lua: &mut Lua) -> Returns {
    let map = this(lua)?;
    let value = map.at(lua.cell(2, 3)?);
    match map.kind {
        MapKind::Distance { .. } => lua.give(value),
        MapKind::Sound | MapKind::Sight => lua.give(value.unwrap_or(0)),
    }
}

fn toward(lua: &mut Lua) -> Returns {
    let step = this(lua)?.toward(lua.cell(2, 3)?);
    lua.give(step.map(|(direction, _)| direction.name()))
}

fn cells(lua: &mut Lua) -> Returns {
    let map = this(lua)?;
    let list = lua.new_table(0, 0);
    for (position, ((x, y), value)) in (1..).zip(map.cells()) {
        check_budget(lua)?;
        lua.scope(|lua| {
            let cell = lua.new_table(0, 3);
            lua.set(cell, "x", x);
            lua.set(cell, "y", y);
            lua.set(cell, "value", value);
            lua.set_item(list, position, cell);
        });
    }
    lua.give(list)
}
