//! Taking entities off the board without ending them, and putting them back.

use super::timers::Timer;
use super::{Cell, Direction, EntityId, KindId, Slot, Traits, World};
use std::num::NonZeroU32;

/// A stashed board's number. It comes from the count of entity ids, and so is never reused.
pub type BoardId = NonZeroU32;

/// An entity that comes back to the board.
pub struct Returning {
    /// The id that it had.
    pub id: EntityId,
    /// Its kind.
    pub kind: KindId,
    /// Its traits, if it has set any of its own.
    pub own_traits: Option<Traits>,
    /// The way that it faces.
    pub facing: Direction,
    /// The ticks that it has spent on a board.
    pub age: u32,
}

impl World {
    /// Returns the ticks that an entity has spent on a board.
    pub fn age(&self, slot: Slot) -> u32 {
        self.age_of(self.entity(slot))
    }

    /// Takes a living entity off the board without an event. Returns its timers, in the order in
    /// which they were set.
    pub fn lift(&mut self, slot: Slot) -> Vec<Timer> {
        let timers = self.timers.list_of(self.tick, slot);
        self.remove_from_indexes(slot);
        self.retire(slot);
        timers
    }

    /// Puts an entity that was lifted at rest in a cell, without an event.
    ///
    /// Fails, and changes nothing, if it does not fit, if the match is at a limit, or if the entity
    /// is not of this match.
    pub fn put(&mut self, entity: Returning, cell: Cell) -> Result<Slot, String> {
        if entity.id > self.last_id || self.slot_of(entity.id).is_some() {
            return Err("this entity is from before the match went back in time".into());
        }
        let traits = self.shared_traits(entity.kind, entity.own_traits);
        let slot = self.insert(entity.id, entity.kind, traits, cell)?;
        self.entity_mut(slot).born = self.age_clock().wrapping_sub(entity.age);
        self.face(slot, entity.facing);
        self.place(slot, cell, (0, 0))?;
        Ok(slot)
    }

    /// Returns a number for a board that is being stashed. Fails if there is none left.
    pub fn new_board_id(&mut self) -> Result<BoardId, String> {
        let id = BoardId::MIN.checked_add(self.last_id);
        let id = id.ok_or("the match has used up its entity ids")?;
        self.last_id = id.get();
        Ok(id)
    }
}
