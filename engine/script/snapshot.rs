//! A whole match as bytes, and back. These types are part of the save format.

use super::{
    args::Read,
    facts::{MatchStatus, Outcome},
    fields,
    graph::{self, Built, DAMAGED, Graph, Item},
    host::Host,
    raw::{Handle, Lua},
};
use crate::{
    limits,
    sim::{Input, Names, Slot, WorldRecord},
};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, rc::Rc, sync::Arc};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

#[derive(Serialize, Deserialize)]
pub struct Record<'a> {
    pub world: WorldRecord,
    #[serde(borrow)]
    pub graph: Graph<'a>,
    /// The actions that the bits of `input` stand for.
    held: Vec<String>,
    input: Input,
    /// As JSON.
    pub profile: String,
    pub outcome: Option<Outcome>,
    pub music: Option<String>,
    is_closed: bool,
}

/// A [`Record`], compressed.
#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    hash: u64,
    bytes: Vec<u8>,
}

impl Checkpoint {
    pub fn open<T>(&self, read: impl FnOnce(Record) -> Read<T>) -> Read<T> {
        let bytes = unpack(&self.bytes).ok_or(DAMAGED)?;
        read(postcard::from_bytes(&bytes).or(Err(DAMAGED))?)
    }
}

/// Decompresses, but not to a size that is past the limit or that the bytes cannot hold.
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let (size, block) = lz4_flex::block::uncompressed_size(packed).ok()?;
    (size <= limits::STORED_BYTES.min(block.len().saturating_mul(256)))
        .then(|| lz4_flex::decompress(block, size).ok())?
}

/// A match at the end of one tick. It is cheap to clone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub tick: u64,
    pub(super) now: Arc<Checkpoint>,
    checkpoints: Vec<Arc<Checkpoint>>,
    pub versions: BTreeMap<String, String>,
}

impl Snapshot {
    pub fn hash(&self) -> u64 {
        self.checkpoints
            .iter()
            .fold(self.now.hash, |hash, earlier| {
                xxh3_64_with_seed(&earlier.hash.to_le_bytes(), hash)
            })
    }

    /// Its size, without the older checkpoints that it shares with the snapshots before it.
    pub fn bytes(&self) -> usize {
        self.now.bytes.len()
            + size_of_val(&self.checkpoints[..])
            + self.checkpoints.last().map_or(0, |last| last.bytes.len())
            + 200
    }
}

pub fn checkpoint(lua: Lua, host: &Host) -> Read<Arc<Checkpoint>> {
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
        world,
        graph: graph::write(lua, &payloads)?,
        held: held.iter().map(str::to_owned).collect(),
        input,
        profile: serde_json::to_string(&facts.profile).or(Err(DAMAGED))?,
        outcome: facts.outcome.clone(),
        music: facts.music.clone(),
        is_closed: facts.is_closed,
    };
    let bytes = postcard::to_stdvec(&record).or(Err(DAMAGED))?;
    if bytes.len() > limits::STORED_BYTES {
        return Err(format!(
            "the match is past its limit of {} MB",
            limits::STORED_BYTES >> 20
        ));
    }
    Ok(Checkpoint {
        hash: xxh3_64(&bytes),
        bytes: lz4_flex::compress_prepend_size(&bytes),
    }
    .into())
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
    snapshot.now.open(|record| {
        rebuild(lua, host, &record)?;
        let input = record.input.translated(
            record.held.iter().map(|name| &**name),
            &host.content().game.actions,
        );
        host.facts.replace(MatchStatus {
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
    })
}

/// Time, input, the profile and the count of ids go on.
pub fn go_back(lua: Lua, host: &Host, checkpoint: &Checkpoint) -> Read<()> {
    checkpoint.open(|mut record| {
        (record.world.tick, record.world.last_id) =
            (host.world.borrow().tick, host.world.borrow().last_id());
        rebuild(lua, host, &record)?;
        let facts = &mut *host.facts.borrow_mut();
        (facts.outcome, facts.music) = (record.outcome, record.music);
        Ok(())
    })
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

fn rebuild(lua: Lua, host: &Host, Record { world, graph, .. }: &Record) -> Read<()> {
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
