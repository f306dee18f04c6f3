//! The entities of a record that is being restored.

use crate::{
    format::DAMAGED,
    luau::Value,
    script::{
        convert::{Read, entities},
        host::{Host, Lua},
    },
    sim::{EntityId, Rewind, Slot},
};

/// Finds the entities of a restore that has begun. They have slots, but may not be on the board.
pub struct Roster<'r>(pub &'r Rewind);

impl Roster<'_> {
    /// Fails if the record has no such entity, and so is damaged.
    pub fn slot(&self, host: &Host, id: EntityId) -> Read<Slot> {
        let slot = self.0.slot(&host.world.borrow(), id);
        slot.ok_or_else(|| DAMAGED.into())
    }

    /// Returns the Lua value of an entity.
    pub fn entity<'s>(&self, lua: &mut Lua<'s>, id: EntityId) -> Read<Value<'s>> {
        let entity = entities::operand(lua, self.slot(lua.host(), id)?);
        Ok(lua.push(entity))
    }
}
