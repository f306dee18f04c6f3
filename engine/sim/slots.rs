//! The entities by slot, with a note of which have changed.

use super::Entity;
use super::pages::{PageNumber, page_of};
use rustc_hash::FxHashSet;
use std::ops::{Deref, Index, IndexMut};

/// The entity in each slot, or the last one that was in it. Whatever writes to one notes its page,
/// so that a snapshot need not look at the others.
#[derive(Default)]
pub(super) struct EntitySlots {
    entities: Vec<Entity>,
    /// The page of each entity whose `is_changed` is set.
    changed_pages: FxHashSet<PageNumber>,
    /// The page that was noted last. It spares a run of new entities a look-up each.
    last_noted: Option<PageNumber>,
}

impl EntitySlots {
    /// Puts an entity in a slot that has been used, or in the first one after those.
    #[inline]
    pub fn set(&mut self, index: usize, entity: Entity) {
        match self.entities.get_mut(index) {
            Some(old) => *old = entity,
            None => self.entities.push(entity),
        }
        self.note_change(index);
    }

    #[inline]
    fn note_change(&mut self, index: usize) {
        let entity = &mut self.entities[index];
        entity.is_changed = true;
        let page = page_of(entity.id);
        if self.last_noted != Some(page) {
            self.note_page(page);
        }
    }

    #[cold]
    fn note_page(&mut self, page: PageNumber) {
        self.last_noted = Some(page);
        self.changed_pages.insert(page);
    }

    /// Returns the pages that have changed.
    pub fn changed_pages(&self) -> impl Iterator<Item = PageNumber> {
        self.changed_pages.iter().copied()
    }

    /// Returns the pages that have changed, in order, and forgets them. The caller must then pass
    /// each of their living entities to [`Self::mark_unchanged`].
    pub fn take_changed_pages(&mut self) -> Vec<PageNumber> {
        self.last_noted = None;
        let mut pages = Vec::from_iter(std::mem::take(&mut self.changed_pages));
        pages.sort_unstable();
        pages
    }

    /// Has the next write to an entity noted again.
    #[inline]
    pub fn mark_unchanged(&mut self, index: usize) {
        self.entities[index].is_changed = false;
    }
}

impl Deref for EntitySlots {
    type Target = [Entity];

    #[inline]
    fn deref(&self) -> &[Entity] {
        &self.entities
    }
}

impl Index<usize> for EntitySlots {
    type Output = Entity;

    #[inline]
    fn index(&self, index: usize) -> &Entity {
        &self.entities[index]
    }
}

impl IndexMut<usize> for EntitySlots {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Entity {
        if !self.entities[index].is_changed {
            self.note_change(index);
        }
        &mut self.entities[index]
    }
}
