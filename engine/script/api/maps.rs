//! Sound, sight and paths, and the maps that they give.

use crate::{
    limits,
    script::{
        args::Read,
        failure::check_budget,
        host::Host,
        raw::{Lua, Returns, Value},
    },
    sim::{Cell, Cone, Heard, Map, MapKind, Stopped, Walk},
};

pub fn install(lua: Lua) {
    lua.define(c"world.sound", |lua: Lua, host: &Host| {
        let sound = Heard {
            source: lua.cell(1)?,
            volume: volume(lua, 3)?,
            data: lua.payload(4),
        };
        host.change()?.sound(sound).map(|()| 0)
    });
    lua.define(c"world.sound_map", |lua: Lua, host: &Host| {
        let map = host
            .read()?
            .sound_map(on_board(lua, 1)?, volume(lua, 3)?, || {
                lua.overrun().is_none()
            });
        give(lua, in_time(lua, map)?)
    });
    lua.define(c"world.sees", |lua: Lua, host: &Host| {
        let sees = host.read()?.sees(on_board(lua, 1)?, on_board(lua, 3)?, || {
            lua.overrun().is_none()
        });
        lua.give(in_time(lua, sees)?)
    });
    lua.define(c"world.sight_map", |lua: Lua, host: &Host| {
        let (from, range) = (
            on_board(lua, 1)?,
            lua.whole(3, "the range", 0..=limits::SIGHT_RANGE)? as i32,
        );
        let degrees = lua
            .optional(5, |index| lua.real_in(index, "the degrees", 0.0..=360.0))?
            .unwrap_or(90.0);
        let cone = lua
            .optional(4, |index| lua.direction(index))?
            .map(|direction| Cone { direction, degrees });
        let map = host
            .read()?
            .sight_map(from, range, cone, || lua.overrun().is_none());
        give(lua, in_time(lua, map)?)
    });
    lua.define(c"world.distance_map", |lua: Lua, host: &Host| {
        let (goals, walk, world) = (cells(lua, 1, "the goals")?, walk(lua, 2)?, host.read()?);
        goals
            .iter()
            .try_for_each(|&goal| world.check_inside(goal).map(drop))?;
        let map = world.distance_map(&goals, &walk, || lua.overrun().is_none());
        drop(world);
        give(lua, in_time(lua, map)?)
    });
    lua.define(c"world.path", |lua: Lua, host: &Host| {
        let (from, to, walk) = (on_board(lua, 1)?, on_board(lua, 3)?, walk(lua, 5)?);
        let route = host
            .read()?
            .path(from, to, &walk, || lua.overrun().is_none());
        let Some(steps) = in_time(lua, route)? else {
            return lua.give(());
        };
        lua.new_table(steps.len(), 0);
        for (number, step) in (1..).zip(steps) {
            lua.push(step);
            lua.set_item(-2, number);
        }
        Ok(1)
    });
}

pub fn push_metatable(lua: Lua) {
    fn this<'a>(lua: Lua<'a>) -> Read<&'a Map> {
        lua.map(1)
            .ok_or_else(|| "call it on a map, with a colon".into())
    }
    lua.new_table(0, 3);
    lua.define_table(c"__index", |lua| {
        lua.define(c"map:at", |lua: Lua, _: &Host| {
            let map = this(lua)?;
            lua.give(
                map.at(lua.cell(2)?)
                    .or((!matches!(map.kind, MapKind::Distance { .. })).then_some(0)),
            )
        });
        lua.define(c"map:toward", |lua: Lua, _: &Host| {
            lua.give(this(lua)?.toward(lua.cell(2)?).map(|(way, _)| way))
        });
        lua.define(c"map:cells", |lua: Lua, _: &Host| {
            let map = this(lua)?;
            lua.new_table(0, 0);
            for (number, ((x, y), value)) in (1..).zip(map.cells()) {
                lua.new_table(0, 3);
                lua.put(c"x", x);
                lua.put(c"y", y);
                lua.put(c"value", value);
                lua.set_item(-2, number);
            }
            Ok(1)
        });
    });
    lua.put(c"__metatable", "map");
    lua.put(c"__type", "map");
    lua.freeze(-1);
}

/// Reports the limit that stopped some work.
fn in_time<T>(lua: Lua, result: Result<T, Stopped>) -> Read<T> {
    check_budget(lua)?;
    Ok(result?)
}

fn give(lua: Lua, map: Map) -> Returns {
    lua.push_map(map);
    Ok(1)
}

fn on_board(lua: Lua, index: i32) -> Read<Cell> {
    lua.host().read()?.check_inside(lua.cell(index)?)
}

fn volume(lua: Lua, index: i32) -> Read<i32> {
    Ok(lua.whole(index, "the volume", 0..=limits::VOLUME)? as i32)
}

/// Reads the table on top as the data of `add_sound`, and leaves more on the stack.
pub fn read_sound(lua: Lua, host: &Host) -> Read<Heard> {
    let data = lua.table(-1, "the data")?;
    [c"x", c"y", c"volume", c"data"]
        .into_iter()
        .for_each(|name| _ = lua.get_field(data, name));
    Ok(Heard {
        source: host.read()?.check_inside(lua.cell(data + 1)?)?,
        volume: volume(lua, data + 3)?,
        data: lua.payload(data + 4),
    })
}

pub fn add_sound(lua: Lua, host: &Host) -> Read<()> {
    let sound = read_sound(lua, host)?;
    host.change()?.sound(sound)
}

/// An entity, or a table with `x` and `y`.
fn place(lua: Lua, index: i32) -> Read<Cell> {
    match lua.value(index) {
        Value::Entity(handle) => Ok(handle.slot.get().map_or_else(
            |place| place.0,
            |slot| lua.host().world.borrow().entity(slot).cell(),
        )),
        Value::Table => {
            lua.get_field(index, c"x");
            lua.get_field(index, c"y");
            let cell = lua.cell(lua.top() - 1);
            lua.pop(2);
            cell
        }
        _ => Err(lua.wanted(index, "a place", "an entity or a table with x and y")),
    }
}

fn cells(lua: Lua, index: i32, name: &str) -> Read<Vec<Cell>> {
    let is_cell = |index| {
        let has_x = lua.get_field(index, c"x");
        lua.pop(1);
        has_x
    };
    match lua.value(index) {
        Value::Text(_) => {
            let (selector, world) = (lua.selector(index)?, lua.host().read()?);
            Ok(world
                .all(selector)
                .map(|slot| world.entity(slot).cell())
                .collect())
        }
        Value::Table if !is_cell(index) => lua.list(index, name, |item| place(lua, item)),
        _ => Ok(vec![place(lua, index)?]),
    }
}

fn walk(lua: Lua, index: i32) -> Read<Walk> {
    if let Some(handle) = lua.handle(index) {
        let world = lua.host().read()?;
        let walker = handle
            .slot
            .get()
            .ok()
            .map(|slot| world.entity(slot))
            .filter(|walker| walker.alive);
        let traits = &walker
            .ok_or_else(|| format!("{} has been removed", lua.describe(index)))?
            .traits;
        return Ok(Walk {
            blocked_by: traits.blocked_by.clone(),
            wraps: traits.wraps,
            ..Walk::default()
        });
    }
    let options = lua.options(
        index,
        &["blocked_by", "avoid", "diagonal", "wraps", "limit"],
    )?;
    Ok(Walk {
        blocked_by: options
            .read(c"blocked_by", |list, name| {
                lua.list(list, name, |item| lua.selector(item))
            })?
            .unwrap_or_default(),
        avoid: options
            .read(c"avoid", |list, name| cells(lua, list, name))?
            .unwrap_or_default(),
        diagonal: options.flag(c"diagonal"),
        wraps: options.flag(c"wraps"),
        limit: options.read(c"limit", |index, name| {
            Ok(lua.whole(index, name, 0..=1_000_000_000)? as i32)
        })?,
    })
}
