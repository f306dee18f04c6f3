//! The entities that a selector matches, oldest first.

use super::{EntityId, Slot};

const GONE: Slot = Slot::MAX;

/// Sorted by id. Leavers are marked and cleared out in bulk, so mass removal stays linear.
#[derive(Default)]
pub struct Group {
    members: Vec<(EntityId, Slot)>,
    /// Everything before this has left.
    start: usize,
    count: usize,
    /// Changes whenever the members do.
    pub version: u64,
}

impl Group {
    pub fn join(&mut self, id: EntityId, slot: Slot) {
        self.count += 1;
        self.version += 1;
        if self.members.last().is_none_or(|last| last.0 < id) {
            return self.members.push((id, slot));
        }
        let found = self.members.binary_search_by_key(&id, |member| member.0);
        match found {
            Ok(index) => self.members[index].1 = slot,
            Err(index) => self.members.insert(index, (id, slot)),
        }
        self.start = self.start.min(found.unwrap_or_else(|index| index));
    }

    pub fn leave(&mut self, id: EntityId) {
        let Ok(index) = self.members.binary_search_by_key(&id, |member| member.0) else { return };
        self.members[index].1 = GONE;
        self.count -= 1;
        self.version += 1;
        if self.members.len() > 2 * self.count + 8 {
            self.members.retain(|member| member.1 != GONE);
            self.start = 0;
        }
        while self.members.get(self.start).is_some_and(|member| member.1 == GONE) {
            self.start += 1;
        }
    }

    pub fn clear(&mut self) {
        *self = Self { version: self.version + 1, ..Self::default() };
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.members[self.start..].iter().map(|member| member.1).filter(|&slot| slot != GONE)
    }

    pub fn count(&self) -> usize {
        self.count
    }
}
