//! The entities that a selector matches, oldest first.

use super::{EntityId, Slot};
use std::ops::RangeInclusive;

/// The most members that a block holds.
const BLOCK: usize = 256;

#[derive(Clone, Copy)]
struct GroupMember {
    id: EntityId,
    slot: Slot,
}

/// A set of entities, sorted by id. It is kept in blocks, so that joining and leaving move little.
/// A tree would take twice the memory.
#[derive(Default)]
pub(super) struct Group {
    /// None is empty.
    blocks: Vec<Vec<GroupMember>>,
    count: usize,
    /// It changes whenever the members do.
    pub version: u64,
}

impl Group {
    /// Returns the block that an id belongs in, and its place there.
    fn find(&self, id: EntityId) -> (usize, usize) {
        let blocks_begun = self.blocks.partition_point(|block| block[0].id <= id);
        let block = blocks_begun.saturating_sub(1);
        let place = self.blocks[block].partition_point(|member| member.id < id);
        (block, place)
    }

    /// Adds an entity, which must not be a member.
    pub fn join(&mut self, id: EntityId, slot: Slot) {
        self.count += 1;
        self.version += 1;
        let member = GroupMember { id, slot };
        match self.blocks.last_mut() {
            Some(last) if last[last.len() - 1].id > id => self.insert_among_younger(member),
            Some(last) if last.len() < BLOCK => last.push(member),
            _ => self.blocks.push(vec![member]),
        }
    }

    fn insert_among_younger(&mut self, member: GroupMember) {
        let (block, place) = self.find(member.id);
        let members = &mut self.blocks[block];
        members.insert(place, member);
        if members.len() > BLOCK {
            let younger_half = members.split_off(BLOCK / 2);
            self.blocks.insert(block + 1, younger_half);
        }
    }

    /// Takes out an entity, which must be a member.
    pub fn leave(&mut self, id: EntityId) {
        self.count -= 1;
        self.version += 1;
        let (block, place) = self.find(id);
        let members = &mut self.blocks[block];
        members.remove(place);
        let is_mostly_spare = members.capacity() > 4 * members.len() + 8;
        if members.is_empty() {
            self.blocks.remove(block);
        } else if is_mostly_spare {
            members.shrink_to(2 * members.len());
        }
    }

    /// Returns the slot of a member.
    pub fn slot_of(&self, id: EntityId) -> Option<Slot> {
        if self.blocks.is_empty() {
            return None;
        }
        let (block, place) = self.find(id);
        let member = self.blocks[block].get(place)?;
        (member.id == id).then_some(member.slot)
    }

    /// Returns the members that have one of some ids, oldest first.
    pub fn slots_among(&self, ids: RangeInclusive<EntityId>) -> Vec<Slot> {
        if self.blocks.is_empty() {
            return Vec::new();
        }
        let (block, place) = self.find(*ids.start());
        let later = self.blocks[block + 1..].iter().flatten();
        let members = self.blocks[block][place..].iter().chain(later);
        let mut slots = Vec::with_capacity(self.count.min(ids.clone().count()));
        for member in members.take_while(|member| ids.contains(&member.id)) {
            slots.push(member.slot);
        }
        slots
    }

    pub fn clear(&mut self) {
        self.blocks = Vec::new();
        self.count = 0;
        self.version += 1;
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.blocks.iter().flatten().map(|member| member.slot)
    }

    pub fn count(&self) -> usize {
        self.count
    }
}
