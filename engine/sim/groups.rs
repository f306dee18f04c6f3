//! The entities that a selector matches, oldest first.

use super::{EntityId, Slot};

const BLOCK: usize = 256;

/// Sorted by id, in blocks that are never empty, so that joining and leaving move little. A tree
/// would take twice the memory.
#[derive(Default)]
pub struct Group {
    blocks: Vec<Vec<(EntityId, Slot)>>,
    count: usize,
    /// Changes whenever the members do.
    pub version: u64,
}

impl Group {
    /// The block that an id belongs in, and its place there.
    fn find(&self, id: EntityId) -> (usize, usize) {
        let block = self
            .blocks
            .partition_point(|block| block[0].0 <= id)
            .saturating_sub(1);
        (
            block,
            self.blocks[block].partition_point(|member| member.0 < id),
        )
    }

    pub fn join(&mut self, id: EntityId, slot: Slot) {
        (self.count, self.version) = (self.count + 1, self.version + 1);
        match self.blocks.last_mut() {
            Some(last) if last[last.len() - 1].0 > id => {
                let (block, place) = self.find(id);
                self.blocks[block].insert(place, (id, slot));
                if self.blocks[block].len() > BLOCK {
                    let half = self.blocks[block].split_off(BLOCK / 2);
                    self.blocks.insert(block + 1, half);
                }
            }
            Some(last) if last.len() < BLOCK => last.push((id, slot)),
            _ => self.blocks.push(vec![(id, slot)]),
        }
    }

    /// It must be a member.
    pub fn leave(&mut self, id: EntityId) {
        let (block, place) = self.find(id);
        (self.count, self.version) = (self.count - 1, self.version + 1);
        let members = &mut self.blocks[block];
        members.remove(place);
        if members.is_empty() {
            self.blocks.remove(block);
        } else if members.capacity() > 4 * members.len() + 8 {
            members.shrink_to(2 * members.len());
        }
    }

    pub fn clear(&mut self) {
        *self = Self {
            version: self.version + 1,
            ..Self::default()
        };
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.blocks.iter().flatten().map(|member| member.1)
    }

    pub fn count(&self) -> usize {
        self.count
    }
}
