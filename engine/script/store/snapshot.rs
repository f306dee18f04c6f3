//! A whole match as a record, and back.

use super::{builder::Built, roster::Roster, writer};
use crate::{
    format::{
        DAMAGED, PackedRecord, Snapshot,
        current::{Graph, Record},
        json,
    },
    script::{
        convert::{Read, entities, fields, payloads},
        host::{EntityHandle, Host, Lua, MatchStatus, Whereabouts},
    },
    sim::{Input, Names, Slot, Traits, WorldRecord},
    view::Glides,
};
use rustc_hash::FxHashMap;
use std::{rc::Rc, sync::Arc};

/// Records the match without its checkpoints. The queue of events must be empty.
pub fn record(lua: &mut Lua) -> Read<Record> {
    entities::sweep(lua);
    let host = lua.host();
    let (world, payloads) = host.world.borrow().record(&host.content().kinds.names);
    let (held, input) = held_input(host);
    let graph = writer::write(lua, &payloads)?;
    let status = host.status.borrow();
    Ok(Record {
        world: world.into(),
        graph,
        held,
        input: input.into(),
        profile: json::write_object(&status.profile),
        outcome: status.outcome.clone(),
        music: status.music.clone(),
        is_closed: status.is_closed,
        scenery: host.world.borrow().scenery().map(str::to_owned),
    })
}

/// The actions that are held, and the input in terms of those alone. So a record does not depend on
/// what other actions the game has.
fn held_input(host: &Host) -> (Vec<String>, Input) {
    let actions = &host.content().game.actions;
    let input = &host.status.borrow().input;
    let mut held = Names::default();
    for (bit, name) in actions.iter().enumerate() {
        if input
            .0
            .iter()
            .any(|controls| controls.held & (1 << bit) != 0)
        {
            held.intern(name);
        }
    }
    let mut input = input.translated(actions.iter(), &held);
    input.settle();
    (held.iter().map(str::to_owned).collect(), input)
}

pub fn take(lua: &mut Lua) -> Read<Snapshot> {
    let now = Arc::new(PackedRecord::pack(&record(lua)?)?);
    let host = lua.host();
    let status = host.status.borrow();
    Ok(Snapshot {
        tick: host.world.borrow().tick,
        now,
        checkpoints: status.checkpoints.clone(),
        versions: status.versions.clone(),
    })
}

pub fn restore(lua: &mut Lua, snapshot: &Snapshot) -> Read<()> {
    let host = lua.host();
    let record = snapshot.now.open()?;
    rebuild(lua, &record.world.into(), &record.graph)?;
    host.world.borrow_mut().set_scenery(record.scenery);
    let held = record.held.iter().map(String::as_str);
    let input = Input::from(record.input).translated(held, &host.content().game.actions);
    host.status.replace(MatchStatus {
        previous_input: input.clone(),
        input,
        profile: serde_json::from_str(&record.profile).or(Err(DAMAGED))?,
        outcome: record.outcome,
        music: record.music,
        is_closed: record.is_closed,
        versions: snapshot.versions.clone(),
        checkpoints: snapshot.checkpoints.clone(),
        ..MatchStatus::default()
    });
    Ok(())
}

/// Goes back to a checkpoint. Time, input, the profile and the count of ids go on.
pub fn go_back(lua: &mut Lua, checkpoint: &PackedRecord) -> Read<()> {
    let host = lua.host();
    let mut record = checkpoint.open()?;
    record.world.tick = host.world.borrow().tick;
    record.world.last_id = host.world.borrow().last_id();
    rebuild(lua, &record.world.into(), &record.graph)?;
    host.world.borrow_mut().set_scenery(record.scenery);
    let mut status = host.status.borrow_mut();
    status.outcome = record.outcome;
    status.music = record.music;
    Ok(())
}

/// Empties `state` and the world.
pub fn clear(lua: &mut Lua) {
    clear_but_for(lua, |_| None);
}

/// A Lua value whose entity has a new slot stays that entity's, so that a test's variables hold
/// across `world.go_back`.
fn clear_but_for(lua: &mut Lua, new_slot: impl Fn(&EntityHandle) -> Option<Slot>) {
    let host = lua.host();
    lua.scope(|lua| {
        let state = lua.fetch_table(host.state());
        lua.clear_table(state);
        lua.set_metatable(state.value(), None);
    });
    let old_handles = host.entities.handles.take();
    let old_fields = host.entities.fields.take();
    let mut world = host.world.borrow_mut();
    for index in 0..old_handles.end() {
        let Some(entity) = old_handles.get(index) else {
            continue;
        };
        lua.scope(|lua| {
            let value = lua.push(entity);
            if let Some(handle) = lua.entity(value)
                && let Some(slot) = new_slot(handle)
            {
                handle.whereabouts.set(Whereabouts::InWorld(slot));
                host.entities.handles.set(lua, slot as usize, value);
            } else {
                entities::bury(lua, entity, old_fields.get(index), world.get(index as Slot));
            }
        });
    }
    world.clear();
    host.entities.looks.borrow_mut().clear();
    host.drawing.borrow_mut().glides = Glides::default();
    host.caches.forget_match();
}

fn rebuild(lua: &mut Lua, world: &WorldRecord, graph: &Graph) -> Read<()> {
    let host = lua.host();
    let roster = Roster::new(world, host.content())?;
    clear_but_for(lua, |handle| roster.new_slot(handle));
    // The old match goes before the new one is made, so that the two are never in memory together.
    lua.collect_if_large();
    lua.scope(|lua| {
        let built = Built::new(lua, graph, &roster)?;
        let own_traits = restore_fields(lua, graph, &roster, &built)?;
        let mut payloads = Vec::new();
        for &item in &graph.payloads {
            payloads.push(lua.scope(|lua| {
                let value = built.value(lua, item)?;
                Read::Ok(payloads::keep(lua, value))
            })?);
        }
        host.world
            .borrow_mut()
            .restore(world, &roster.kinds, &own_traits, &payloads)
    })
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
        let slot = roster.slot(id)?;
        lua.scope(|lua| {
            let entity = roster.entity(lua, id)?;
            let table = built.table(lua, number)?;
            let mirror = fields::check_all(lua, roster.kind(slot)?, table)
                .map_err(|cause| format!("{} has its own {cause}", lua.describe(entity)))?;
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
