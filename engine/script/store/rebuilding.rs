//! Replacing the world and the scripts' values by those of a record.

use super::{builder::Built, roster::Roster};
use crate::{
    format::{DAMAGED, current::Graph},
    luau::RefList,
    script::{
        convert::{Read, entities, fields, payloads},
        host::{HandleKind, Lua, Whereabouts},
    },
    sim::{EntityPages, KindId, Rewind, Slot, Traits, WorldRecord},
    view::Glides,
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Empties `state` and the world.
pub fn clear(lua: &mut Lua) {
    clear_world(lua, &EntityPages::default());
    forget_values(lua);
}

/// Makes the world and the scripts' values those of a record. The Lua value of an entity that the
/// record has too stays that entity's, so that a test's variables hold across `world.go_back`.
///
/// Fails if the record is damaged, or needs a kind, a name or content that these rules lack.
pub fn rebuild(lua: &mut Lua, world: &WorldRecord, pages: &EntityPages, graph: &Graph) -> Read<()> {
    let host = lua.host();
    let kinds = entities::find_kinds(host.content(), &world.names);
    let kinds_in_use = kinds.get(..pages.kinds().len()).ok_or(DAMAGED)?;
    let kinds_in_use: Vec<KindId> = kinds_in_use.iter().cloned().collect::<Read<_>>()?;
    let pages = pages.renumbered(&kinds_in_use);

    let can_rewind = host.world.borrow().can_rewind_to(world);
    let rewind = if can_rewind {
        begin_in_place(lua, world, pages)?
    } else {
        begin_afresh(lua, world, pages)?
    };
    forget_values(lua);
    // The old match goes before the new one is made, so that the two are never in memory together.
    lua.collect_if_large();
    lua.scope(|lua| {
        let roster = Roster(&rewind);
        let built = Built::new(lua, graph, &roster)?;
        let own_traits = restore_fields(lua, graph, &roster, &built)?;
        let mut payloads = Vec::new();
        for &item in &graph.payloads {
            payloads.push(lua.scope(|lua| {
                let value = built.value(lua, item)?;
                Read::Ok(payloads::keep(lua, value))
            })?);
        }
        let mut live = host.world.borrow_mut();
        live.finish_restore(&rewind, world, &kinds, &own_traits, &payloads)
    })
}

/// Leaves alone the entities that are as the record has them.
fn begin_in_place(lua: &mut Lua, record: &WorldRecord, pages: EntityPages) -> Read<Rewind> {
    entities::sweep(lua);
    let host = lua.host();
    let (handles, fields) = (&host.entities.handles, &host.entities.fields);
    let mut world = host.world.borrow_mut();
    world.begin_restore(record, pages, |slot, entity| {
        let index = slot as usize;
        if let Some(value) = handles.get(index) {
            entities::bury(lua, value, fields.get(index), Some(entity));
            handles.remove(index);
        }
    })
}

fn begin_afresh(lua: &mut Lua, record: &WorldRecord, pages: EntityPages) -> Read<Rewind> {
    let host = lua.host();
    let survivors = clear_world(lua, &pages);
    let rewind = host
        .world
        .borrow_mut()
        .begin_restore(record, pages, |_, _| ())?;
    for index in survivors.indexes() {
        lua.scope(|lua| {
            let value = lua.push(survivors.get(index));
            if let Some(handle) = lua.entity(value) {
                let slot = Roster(&rewind).slot(host, handle.id)?;
                handle.whereabouts.set(Whereabouts::InWorld(slot));
                host.entities.handles.set(lua, slot as usize, value);
            }
            Read::Ok(())
        })?;
    }
    Ok(rewind)
}

/// Empties the world, and returns the Lua values of the entities that are among some pages.
fn clear_world(lua: &mut Lua, pages: &EntityPages) -> RefList {
    let host = lua.host();
    let handles = host.entities.handles.take();
    let mut world = host.world.borrow_mut();
    for index in handles.indexes() {
        let Some(value) = handles.get(index) else {
            continue;
        };
        let survives = lua.scope(|lua| {
            let handle = lua.entity(lua.push(value));
            handle.is_some_and(|own| pages.kind_of(own.id).map(HandleKind::Known) == Some(own.kind))
        });
        let entity = world.get(index as Slot);
        if survives {
            entities::bury(lua, value, None, entity);
        } else {
            entities::bury(lua, value, host.entities.fields.get(index), entity);
            handles.remove(index);
        }
    }
    world.clear();
    handles
}

/// Lets go of `state`'s contents and of the entities' fields.
fn forget_values(lua: &mut Lua) {
    let host = lua.host();
    lua.scope(|lua| {
        let state = lua.fetch_table(host.state());
        lua.clear_table(state);
        lua.set_metatable(state.value(), None);
    });
    host.entities.fields.clear();
    host.entities.looks.borrow_mut().clear();
    host.drawing.borrow_mut().glides = Glides::default();
    host.caches.forget_match();
}

/// Gives the entities their own fields, and returns the traits of those that have set any.
fn restore_fields(
    lua: &mut Lua,
    graph: &Graph,
    roster: &Roster,
    built: &Built,
) -> Read<FxHashMap<Slot, Rc<Traits>>> {
    let host = lua.host();
    let mut own_traits = FxHashMap::default();
    for &(id, number) in &graph.fields {
        let slot = roster.slot(host, id)?;
        let kind = host.world.borrow().entity(slot).kind;
        lua.scope(|lua| {
            let entity = entities::operand(lua, slot);
            let table = built.table(lua, number)?;
            let mirror = fields::check_all(lua, kind, table).map_err(|cause| {
                format!("{} has its own {cause}", lua.describe(lua.push(entity)))
            })?;
            if let Some(mirror) = mirror {
                own_traits.insert(slot, Rc::new(mirror.traits));
                host.entities.looks.borrow_mut().insert(slot, mirror.look);
            }
            host.entities.fields.set(lua, slot as usize, table.value());
            Read::Ok(())
        })?;
    }
    Ok(own_traits)
}
