//! A whole match as bytes, and back.

use super::{
    args::Read,
    facts::MatchStatus,
    fields,
    graph::{self, Built, DAMAGED, Graph, Item},
    host::Host,
    raw::{Handle, Lua},
};
use crate::{
    format::{PackedRecord, current::Record, json},
    sim::{Input, Names, Slot, WorldRecord},
};
use rustc_hash::FxHashMap;
use std::{rc::Rc, sync::Arc};

pub use crate::format::Snapshot;

pub fn checkpoint(lua: Lua, host: &Host) -> Read<Arc<PackedRecord>> {
    lua.sweep();
    let (world, payloads) = host.world.borrow().record(&host.content().kinds.names);
    let (facts, actions, mut held) = (
        host.facts.borrow(),
        &host.content().game.actions,
        Names::default(),
    );
    for (name, bit) in actions.iter().zip(0..) {
        if facts
            .input
            .0
            .iter()
            .any(|controls| controls.held >> bit & 1 == 1)
        {
            held.intern(name);
        }
    }
    let mut input = facts.input.translated(actions.iter(), &held);
    input.settle();
    let record = Record {
        world: world.into(),
        graph: graph::write(lua, &payloads)?,
        held: held.iter().map(str::to_owned).collect(),
        input: input.into(),
        profile: json::write_object(&facts.profile),
        outcome: facts.outcome.clone().map(Into::into),
        music: facts.music.clone(),
        is_closed: facts.is_closed,
    };
    PackedRecord::pack(&record).map(Arc::new)
}

pub fn take(lua: Lua, host: &Host) -> Read<Snapshot> {
    let (now, facts) = (checkpoint(lua, host)?, host.facts.borrow());
    Ok(Snapshot {
        tick: host.world.borrow().tick,
        now,
        checkpoints: facts.checkpoints.clone(),
        versions: facts.versions.clone(),
    })
}

pub fn restore(lua: Lua, host: &Host, snapshot: &Snapshot) -> Read<()> {
    let record = snapshot.now.open()?;
    rebuild(lua, host, &record.world.into(), &record.graph)?;
    let input = Input::from(record.input).translated(
        record.held.iter().map(|name| &**name),
        &host.content().game.actions,
    );
    host.facts.replace(MatchStatus {
        previous_input: input.clone(),
        input,
        profile: serde_json::from_str(&record.profile).or(Err(DAMAGED))?,
        outcome: record.outcome.map(Into::into),
        music: record.music,
        is_closed: record.is_closed,
        versions: snapshot.versions.clone(),
        checkpoints: snapshot.checkpoints.clone(),
        ..MatchStatus::default()
    });
    Ok(())
}

/// Time, input, the profile and the count of ids go on.
pub fn go_back(lua: Lua, host: &Host, checkpoint: &PackedRecord) -> Read<()> {
    let mut record = checkpoint.open()?;
    (record.world.tick, record.world.last_id) =
        (host.world.borrow().tick, host.world.borrow().last_id());
    rebuild(lua, host, &record.world.into(), &record.graph)?;
    let facts = &mut *host.facts.borrow_mut();
    (facts.outcome, facts.music) = (record.outcome.map(Into::into), record.music);
    Ok(())
}

/// Empties `state` and the world. A Lua value whose entity has a new slot stays that entity's.
pub fn clear(lua: Lua, host: &Host, new_slot: impl Fn(&Handle) -> Option<Slot>) {
    lua.push(host.state.get());
    lua.clear_table(-1);
    lua.push(());
    lua.set_metatable(-2);
    lua.pop(1);
    let mut world = host.world.borrow_mut();
    for (slot, kept) in host.entities.take_all() {
        lua.push(kept);
        match lua
            .handle(-1)
            .and_then(|handle| Some((handle, new_slot(handle)?)))
        {
            Some((handle, slot)) => {
                lua.release(handle.fields.take());
                handle.slot.set(Ok(slot));
                host.entities.bind(slot, kept);
            }
            None => lua.bury(kept, world.get(slot)),
        }
        lua.pop(1);
    }
    world.clear();
    host.glides.take();
    super::visits::forget_lists(lua);
    lua.release_payloads();
}

fn rebuild(lua: Lua, host: &Host, world: &WorldRecord, graph: &Graph) -> Read<()> {
    let lost = |name| {
        format!(
            "the kind \"{name}\" is in use in the match, but has been deleted or renamed; give its new name formerly: [\"{name}\"]"
        )
    };
    let kinds: Vec<_> = world
        .names
        .iter()
        .map(|name| host.content().kinds.follow(name).ok_or_else(|| lost(name)))
        .collect();
    let kind_of = |slot: Slot| {
        kinds
            .get(world.entities[slot as usize].kind as usize)
            .ok_or(DAMAGED)?
            .clone()
    };
    let slot_of = |id| {
        world
            .entities
            .binary_search_by_key(&id, |entity| entity.id)
            .ok()
            .map(|slot| slot as Slot)
    };
    (0..world.entities.len() as Slot).try_for_each(|slot| kind_of(slot).map(drop))?;
    clear(lua, host, |handle| {
        slot_of(handle.id).filter(|&slot| kind_of(slot) == Ok(handle.kind.get()))
    });

    let push_living = |id| {
        let slot = slot_of(id).ok_or(DAMAGED)?;
        if host.entities.handle(slot).is_some() {
            lua.push(host.entities.handle(slot));
        } else {
            lua.push_handle(Handle {
                id,
                kind: kind_of(slot)?.into(),
                slot: Ok(slot).into(),
                fields: Default::default(),
            });
            host.entities.bind(slot, lua.keep(-1));
        }
        Ok(())
    };
    let (built, mut own_traits) = (Built::new(lua, graph, &push_living)?, FxHashMap::default());
    for &(id, table) in &graph.fields {
        let slot = slot_of(id).ok_or(DAMAGED)?;
        push_living(id)?;
        built.push(Item::Table(table), &push_living)?;
        let stale = |cause| format!("{} has its own {cause}", lua.describe(lua.absolute(-2)));
        if let Some((traits, look)) = fields::derive(lua, kind_of(slot)?, -1).map_err(stale)? {
            own_traits.insert(slot, Rc::new(traits));
            host.entities.looks.borrow_mut().insert(slot, look);
        }
        let fields = lua.take();
        lua.handle(-1).inspect(|handle| handle.fields.set(fields));
        lua.pop(1);
    }
    let payload = |&item| {
        built.push(item, &push_living)?;
        let payload = lua.payload(-1);
        lua.pop(1);
        Ok(payload)
    };
    let payloads = graph
        .payloads
        .iter()
        .map(payload)
        .collect::<Read<Vec<_>>>()?;
    lua.pop(1);
    host.world
        .borrow_mut()
        .restore(world, &kinds, &own_traits, &payloads)
}
