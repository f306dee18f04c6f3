//! A whole match as a record, and back.

use super::{rebuilding::rebuild, writer};
use crate::{
    format::{
        DAMAGED, PackedRecord, PagedRecord, Snapshot,
        current::{Graph, Outcome, Record},
        json,
    },
    script::{
        convert::{Read, entities},
        host::{Host, Lua, MatchStatus, Profile},
    },
    sim::{EntityPages, Input, Names, WorldRecord},
};
use std::sync::Arc;

pub use super::rebuilding::clear;

/// Records the match without its checkpoints. The queue of events must be empty.
pub fn record(lua: &mut Lua) -> Read<PagedRecord> {
    entities::sweep(lua);
    let host = lua.host();
    let entities = host.world.borrow_mut().entity_pages();
    let kinds = &host.content().kinds.names;
    let (world, payloads) = host.world.borrow().record(&entities, kinds);
    let (held, input) = held_input(host);
    let graph = writer::write(lua, &payloads)?;
    let status = host.status.borrow();
    let rest = Record {
        world: world.into(),
        graph,
        held,
        input: input.into(),
        profile: json::write_object(&status.profile),
        outcome: status.outcome.clone(),
        music: status.music.clone(),
        is_closed: status.is_closed,
        scenery: host.world.borrow().scenery().map(str::to_owned),
    };
    Ok(PagedRecord { rest, entities })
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
    OpenSnapshot::new(lua.host(), snapshot)?.restore(lua)
}

/// A snapshot that has been unpacked once, to be restored any number of times.
pub struct OpenSnapshot<'a> {
    packed: &'a Snapshot,
    world: WorldRecord,
    entities: EntityPages,
    graph: Graph,
    scenery: Option<String>,
    input: Input,
    profile: Profile,
    outcome: Option<Outcome>,
    music: Option<String>,
    is_closed: bool,
}

impl<'a> OpenSnapshot<'a> {
    /// Unpacks a snapshot for a host's rules. Fails if it is damaged.
    pub fn new(host: &Host, packed: &'a Snapshot) -> Read<Self> {
        let PagedRecord { rest, entities } = packed.now.open_paged()?;
        let held = rest.held.iter().map(String::as_str);
        Ok(Self {
            packed,
            world: rest.world.into(),
            entities,
            graph: rest.graph,
            scenery: rest.scenery,
            input: Input::from(rest.input).translated(held, &host.content().game.actions),
            profile: serde_json::from_str(&rest.profile).or(Err(DAMAGED))?,
            outcome: rest.outcome,
            music: rest.music,
            is_closed: rest.is_closed,
        })
    }

    /// Replaces the match. Fails if the snapshot is damaged, or needs what these rules lack.
    pub fn restore(&self, lua: &mut Lua) -> Read<()> {
        let host = lua.host();
        rebuild(lua, &self.world, &self.entities, &self.graph)?;
        host.world.borrow_mut().set_scenery(self.scenery.clone());
        host.status.replace(MatchStatus {
            previous_input: self.input.clone(),
            input: self.input.clone(),
            profile: self.profile.clone(),
            outcome: self.outcome.clone(),
            music: self.music.clone(),
            is_closed: self.is_closed,
            versions: self.packed.versions.clone(),
            checkpoints: self.packed.checkpoints.clone(),
            ..MatchStatus::default()
        });
        Ok(())
    }
}

/// Goes back to a checkpoint. Time, input, the profile and the count of ids go on.
pub fn go_back(lua: &mut Lua, checkpoint: &PackedRecord) -> Read<()> {
    let host = lua.host();
    let paged = checkpoint.open_paged()?;
    let mut record = paged.rest;
    record.world.tick = host.world.borrow().tick;
    record.world.last_id = host.world.borrow().last_id();
    rebuild(lua, &record.world.into(), &paged.entities, &record.graph)?;
    host.world.borrow_mut().set_scenery(record.scenery);
    let mut status = host.status.borrow_mut();
    status.outcome = record.outcome;
    status.music = record.music;
    Ok(())
}
