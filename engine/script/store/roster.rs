//! The entities of a record that is being restored.

use crate::{
    content::Content,
    format::DAMAGED,
    luau::Value,
    script::{
        convert::{Read, entities},
        host::{EntityHandle, HandleKind, Lua},
    },
    sim::{EntityId, KindId, Slot, WorldRecord},
};

/// A record's entities get the slots from 0 up, in the order of their ids.
pub struct Roster<'r> {
    record: &'r WorldRecord,
    /// For each of the record's names, the kind that it stands for under the present rules.
    pub kinds: Vec<Read<KindId>>,
}

impl<'r> Roster<'r> {
    /// Fails if an entity's kind no longer exists.
    pub fn new(record: &'r WorldRecord, content: &Content) -> Read<Self> {
        let roster = Self {
            record,
            kinds: entities::find_kinds(content, &record.names),
        };
        for slot in 0..record.entities.len() {
            roster.kind(slot as Slot)?;
        }
        Ok(roster)
    }

    pub fn slot(&self, id: EntityId) -> Read<Slot> {
        let found = self
            .record
            .entities
            .binary_search_by_key(&id, |entity| entity.id);
        found.map(|slot| slot as Slot).map_err(|_| DAMAGED.into())
    }

    pub fn kind(&self, slot: Slot) -> Read<KindId> {
        let name = self.record.entities[slot as usize].kind;
        self.kinds.get(name as usize).ok_or(DAMAGED)?.clone()
    }

    /// The slot of an entity that scripts already hold, if the record has it too.
    pub fn new_slot(&self, handle: &EntityHandle) -> Option<Slot> {
        let slot = self.slot(handle.id).ok()?;
        (handle.kind == HandleKind::Known(self.kind(slot).ok()?)).then_some(slot)
    }

    /// The Lua value of an entity, which the world does not have yet.
    pub fn entity<'s>(&self, lua: &mut Lua<'s>, id: EntityId) -> Read<Value<'s>> {
        let slot = self.slot(id)?;
        let entity = match lua.host().entities.handles.get(slot as usize) {
            Some(known) => known,
            None => entities::bind(lua, slot, id, self.kind(slot)?),
        };
        Ok(lua.push(entity))
    }
}
