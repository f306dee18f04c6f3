//! Sound, sight and paths.

use super::Namespace;
use crate::{
    limits,
    luau::{Operand, Returns, Type, Value},
    script::{
        convert::{Options, Read, entities},
        host::{EntityHandle, Lua},
        run::failure::check_budget,
    },
    sim::{Cell, Cone, Direction, Slot, Stopped, Walk, World},
};
use std::cell::RefCell;

const DEFAULT_DEGREES: f64 = 90.0;

pub fn install(world: Namespace) {
    world.add(c"world.sound_map", sound_map);
    world.add(c"world.sees", sees);
    world.add(c"world.sight_map", sight_map);
    world.add(c"world.distance_map", distance_map);
    world.add(c"world.path", path);
}

/// Runs a search, and fails if it has taken the scripts past a limit.
fn search<T>(lua: &Lua, run: impl FnOnce(&World) -> Result<T, Stopped>) -> Read<T> {
    let result = run(&*lua.host().read()?);
    check_budget(lua)?;
    Ok(result?)
}

/// A walk as a script has described it.
struct Walker {
    walk: Walk<'static>,
    /// The field that holds what an entity adds to the cost of entering its cell.
    cost_field: Option<String>,
}

/// Runs a search for a walker. It fails on a cost that is not one.
fn search_for<T>(
    lua: &mut Lua,
    walker: Walker,
    run: impl FnOnce(&World, &Walk) -> Result<T, Stopped>,
) -> Read<T> {
    let Some(field) = &walker.cost_field else {
        return search(lua, |world| run(world, &walker.walk));
    };
    let world = lua.host().read()?;
    let lua = RefCell::new(lua);
    let mistake = RefCell::new(None);
    let cost = |slot| match read_cost(&mut lua.borrow_mut(), slot, field) {
        Ok(cost) => Ok(cost),
        Err(cause) => {
            mistake.replace(Some(cause));
            Err(Stopped)
        }
    };
    let walk = Walk {
        cost: Some(&cost),
        ..walker.walk
    };
    let result = run(&world, &walk);
    check_budget(&lua.borrow())?;
    match mistake.take() {
        Some(cause) => Err(cause),
        None => Ok(result?),
    }
}

/// Reads an entity's own field, or else its kind's. With neither, or with `false`, it adds nothing.
fn read_cost(lua: &mut Lua, slot: Slot, field: &str) -> Read<u32> {
    lua.scope(|lua| {
        let Some(value) = find_field(lua, slot, field).filter(|value| value.is_truthy()) else {
            return Ok(0);
        };
        match lua.whole(value, field, 0..=limits::ENTITY_COST) {
            Ok(cost) => Ok(cost as u32),
            Err(cause) => {
                let entity = entities::operand(lua, slot);
                let entity = lua.describe(lua.push(entity));
                Err(format!("the cost of {entity}: {cause}"))
            }
        }
    })
}

fn find_field<'s>(lua: &Lua<'s>, slot: Slot, field: &str) -> Option<Value<'s>> {
    let host = lua.host();
    if let Some(own) = lua.push(host.entities.fields.get(slot as usize)).as_table()
        && let Some(value) = lua.find(own, field)
    {
        return Some(value);
    }
    let kind = host.world.borrow().entity(slot).kind;
    let of_kind = host.entities.kinds.get()?.get(usize::from(kind))?;
    lua.find(lua.fetch_table(of_kind), field)
}

fn sound_map(lua: &mut Lua) -> Returns {
    let (source, volume) = (lua.cell_on_board(1, 2)?, lua.volume(3)?);
    let map = search(lua, |world| {
        world.sound_map(source, volume, lua.budget_test())
    })?;
    lua.give(lua.new_userdata(map))
}

fn sees(lua: &mut Lua) -> Returns {
    let (from, to) = (lua.cell_on_board(1, 2)?, lua.cell_on_board(3, 4)?);
    lua.give(search(lua, |world| {
        world.sees(from, to, lua.budget_test())
    })?)
}

fn sight_map(lua: &mut Lua) -> Returns {
    let from = lua.cell_on_board(1, 2)?;
    let range = lua.whole(3, "the range", 0..=limits::SIGHT_RANGE)?;
    let degrees = lua.optional(5, |degrees| {
        lua.real_in(degrees, "the degrees", 0.0..=360.0)
    })?;
    let direction = lua.optional(4, |direction| lua.direction(direction))?;
    let cone = direction.map(|direction| Cone {
        direction,
        degrees: degrees.unwrap_or(DEFAULT_DEGREES),
    });
    let map = search(lua, |world| {
        world.sight_map(from, range as i32, cone, lua.budget_test())
    })?;
    lua.give(lua.new_userdata(map))
}

fn distance_map(lua: &mut Lua) -> Returns {
    let goals = read_cells(lua, lua.argument(1), "the goals")?;
    let walker = read_walker(lua, 2)?;
    for &goal in &goals {
        lua.host().read()?.check_inside(goal)?;
    }
    let go_on = lua.budget_test();
    let map = search_for(lua, walker, |world, walk| {
        world.distance_map(&goals, walk, go_on)
    })?;
    lua.give(lua.new_userdata(map))
}

fn path(lua: &mut Lua) -> Returns {
    let (from, to) = (lua.cell_on_board(1, 2)?, lua.cell_on_board(3, 4)?);
    let walker = read_walker(lua, 5)?;
    let go_on = lua.budget_test();
    let route = search_for(lua, walker, |world, walk| world.path(from, to, walk, go_on))?;
    let Some(steps) = route else {
        return lua.give(Operand::NIL);
    };
    let names = Direction::NAMES.map(|name| lua.push(name));
    let list = lua.new_table(steps.len(), 0);
    for (position, step) in (1..).zip(steps) {
        lua.set_item(list, position, names[step as usize]);
    }
    lua.give(list)
}

/// An entity, or a table with `x` and `y`.
fn read_place(lua: &Lua, place: Value) -> Read<Cell> {
    if let Some(handle) = lua.entity(place) {
        Ok(entities::stance(lua.host(), handle).0)
    } else if let Some(table) = place.as_table() {
        lua.cell(lua.get(table, "x"), lua.get(table, "y"))
    } else {
        Err(lua.wanted(place, "a place", "an entity or a table with x and y"))
    }
}

/// A selector, a place or a list of places.
fn read_cells(lua: &mut Lua, value: Value, name: &str) -> Read<Vec<Cell>> {
    if value.type_of() == Type::Text {
        let selector = lua.selector(value)?;
        let world = lua.host().read()?;
        return Ok(world
            .all(selector)
            .map(|slot| world.entity(slot).cell())
            .collect());
    }
    match value.as_table() {
        Some(list) if lua.find(list, "x").is_none() => {
            lua.list(value, name, |lua, place| read_place(lua, place))
        }
        _ => Ok(vec![read_place(lua, value)?]),
    }
}

/// An entity that is to walk, or a table of options.
fn read_walker(lua: &mut Lua, argument: i32) -> Read<Walker> {
    if let Some(walker) = lua.entity(argument) {
        let walk = walk_of(lua, walker)?;
        return Ok(Walker {
            walk: walk.ok_or_else(|| entities::not_on_board(lua, lua.argument(argument)))?,
            cost_field: None,
        });
    }
    let options = Options::new(
        lua,
        argument,
        &[
            "blocked_by",
            "avoid",
            "diagonal",
            "corners",
            "wraps",
            "limit",
            "cost",
        ],
    )?;
    let mut walk = Walk {
        diagonal: options.flag(lua, "diagonal"),
        keeps_off_corners: options
            .get(lua, "corners")
            .is_some_and(|corners| !corners.is_truthy()),
        wraps: options.flag(lua, "wraps"),
        limit: options
            .whole(lua, "limit", 0..=1_000_000_000)?
            .map(|limit| limit as i32),
        ..Walk::default()
    };
    if let Some(list) = options.get(lua, "blocked_by") {
        walk.blocked_by = lua.list(list, "blocked_by", |lua, name| lua.selector(name))?;
    }
    if let Some(places) = options.get(lua, "avoid") {
        walk.avoid = read_cells(lua, places, "avoid")?;
    }
    let cost_field = options.read(lua, "cost", |name| match name.as_str() {
        Some(name) => Ok(name.to_owned()),
        None => Err(lua.wanted(name, "cost", "the name of a field")),
    })?;
    Ok(Walker { walk, cost_field })
}

/// `None` if the walker is not on the board.
fn walk_of(lua: &Lua, walker: &EntityHandle) -> Read<Option<Walk<'static>>> {
    let world = lua.host().read()?;
    let Some(slot) = entities::living_slot(lua.host(), walker) else {
        return Ok(None);
    };
    let traits = &world.entity(slot).traits;
    Ok(Some(Walk {
        blocked_by: traits.blocked_by.clone(),
        wraps: traits.wraps,
        ..Walk::default()
    }))
}
