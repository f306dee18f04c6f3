//! Making and finding entities, blasts and sounds.

use super::Namespace;
use crate::{
    luau::{NOTHING, Returns},
    script::{
        convert::{Read, entities, fields::NewFields, payloads},
        host::Lua,
    },
    sim::{ANY, Cell, Heard, KindId, SelectorId, Slot},
};

const MOST_POWER: i64 = 1_000_000;

pub fn install(world: Namespace) {
    world.add(c"world.spawn", spawn);
    world.add(c"world.blast", blast);
    world.add(c"world.sound", sound);
    world.add(c"world.all", all);
    world.add(c"world.first", first);
    world.add(c"world.count", count);
    world.add(c"world.at", at);
    world.add(c"world.all_at", all_at);
}

#[inline]
fn give_entity(lua: &mut Lua, slot: Option<Slot>) -> Returns {
    let entity = slot.map(|slot| entities::operand(lua, slot));
    lua.give(entity)
}

fn optional_fields<'s>(
    lua: &mut Lua<'s>,
    kind: KindId,
    argument: i32,
) -> Read<Option<NewFields<'s>>> {
    let given = lua.argument(argument);
    if given.is_nil() {
        return Ok(None);
    }
    let fields = NewFields::copy(lua, kind, given)?;
    lua.try_for_each(fields.table, |lua, key, _| {
        super::unread_fields::check(lua, key);
        Read::Ok(())
    })?;
    Ok(Some(fields))
}

fn spawn(lua: &mut Lua) -> Returns {
    let host = lua.host();
    host.may_change()?;
    let (kind, cell) = (lua.kind(1)?, lua.cell(2, 3)?);
    let fields = optional_fields(lua, kind, 4)?;
    let own_traits = fields
        .as_ref()
        .and_then(|fields| Some(fields.mirror.as_ref()?.traits.clone()));
    let slot = host.world.borrow_mut().spawn_with(kind, cell, own_traits)?;
    if let Some(fields) = fields {
        fields.give_to(lua, slot)?;
    }
    give_entity(lua, Some(slot))
}

fn blast(lua: &mut Lua) -> Returns {
    lua.host().may_change()?;
    let (kind, cell) = (lua.kind(1)?, lua.cell(2, 3)?);
    let power = lua.whole(4, "the power", 0..=MOST_POWER)?;
    let fields =
        optional_fields(lua, kind, 5)?.map(|fields| payloads::token(lua, fields.table.value()));
    lua.host()
        .change()?
        .blast(kind, cell, power as u32, fields)?;
    NOTHING
}

fn sound(lua: &mut Lua) -> Returns {
    let sound = Heard {
        source: lua.cell(1, 2)?,
        volume: lua.volume(3)?,
        data: payloads::keep(lua, lua.argument(4)),
    };
    lua.host().change()?.sound(sound)?;
    NOTHING
}

fn all(lua: &mut Lua) -> Returns {
    let selector = lua.selector(1)?;
    let world = lua.host().read()?;
    let list = entities::new_list(lua, world.all(selector), world.count(selector));
    lua.give(list)
}

fn first(lua: &mut Lua) -> Returns {
    let oldest = lua.host().read()?.all(lua.selector(1)?).next();
    give_entity(lua, oldest)
}

fn count(lua: &mut Lua) -> Returns {
    lua.give(lua.host().read()?.count(lua.selector(1)?))
}

#[inline]
fn cell_and_selector(lua: &Lua) -> Read<(Cell, SelectorId)> {
    let cell = lua.cell_on_board(1, 2)?;
    let selector = lua.optional(3, |selector| lua.selector(selector))?;
    Ok((cell, selector.unwrap_or(ANY)))
}

fn at(lua: &mut Lua) -> Returns {
    let (cell, selector) = cell_and_selector(lua)?;
    let oldest = lua.host().world.borrow().oldest_at(cell, selector);
    give_entity(lua, oldest)
}

fn all_at(lua: &mut Lua) -> Returns {
    let (cell, selector) = cell_and_selector(lua)?;
    let world = lua.host().world.borrow();
    let mut slots: Vec<_> = world.occupants(cell, selector).collect();
    slots.sort_unstable_by_key(|&slot| world.entity(slot).id);
    let list = entities::new_list(lua, slots.iter().copied(), slots.len());
    lua.give(list)
}
