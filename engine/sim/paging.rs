//! Bringing a world's pages up to date, at the cost of those that have changed.

use super::pages::{PAGE_IDS, PageNumber};
use super::{ANY, Entity, EntityPage, EntityPages, MotionRecord, PagedEntity, Slot, World};
use std::rc::Rc;
use std::sync::Arc;

impl World {
    /// Returns the living entities. They share all that has not changed with the last such pages.
    pub fn entity_pages(&mut self) -> EntityPages {
        let changed = self.entities.take_changed_pages();
        if !changed.is_empty() {
            self.rewrite_pages(&changed);
        }
        self.paged.pages.age_clock = self.age_clock();
        self.paged.pages.clone()
    }

    fn rewrite_pages(&mut self, numbers: &[PageNumber]) {
        let earlier = self.paged.pages.clone();
        let mut unseen = earlier.pages();
        let mut pages = Vec::with_capacity(unseen.len() + numbers.len());
        let mut entities = Vec::new();
        for &number in numbers {
            let (before, rest) = unseen.split_at(unseen.partition_point(|old| old.number < number));
            pages.extend_from_slice(before);
            let old = rest.first().filter(|old| old.number == number);
            unseen = &rest[usize::from(old.is_some())..];

            entities.clear();
            for slot in self.settle_page(number) {
                entities.push(self.entity(slot).paged());
            }
            match old {
                Some(old) if old.entities().eq(entities.iter().copied()) => pages.push(old.clone()),
                _ => pages.extend(EntityPage::new(&entities).map(Arc::new)),
            }
        }
        pages.extend_from_slice(unseen);
        self.paged.pages = EntityPages::new(0, pages).expect("a world keeps to its limits");
    }

    /// Counts the entities of a page as unchanged from now on, and returns them, oldest first.
    pub(super) fn settle_page(&mut self, number: PageNumber) -> Vec<Slot> {
        let slots = self.slots_in_page(number);
        let mut has_own_traits = false;
        for &slot in &slots {
            self.entities.mark_unchanged(slot as usize);
            has_own_traits |= self.has_own_traits(slot);
        }
        if has_own_traits {
            self.paged.with_own_traits.insert(number);
        } else {
            self.paged.with_own_traits.remove(&number);
        }
        slots
    }

    /// Returns the living entities of a page, oldest first.
    pub(super) fn slots_in_page(&self, number: PageNumber) -> Vec<Slot> {
        let first = number * PAGE_IDS;
        match self.groups.get(ANY as usize) {
            Some(everyone) => everyone.slots_among(first..=first + (PAGE_IDS - 1)),
            None => Vec::new(),
        }
    }

    #[inline]
    pub(super) fn has_own_traits(&self, slot: Slot) -> bool {
        let entity = self.entity(slot);
        !Rc::ptr_eq(&entity.traits, self.kind_traits(entity.kind))
    }
}

impl Entity {
    #[inline]
    pub(super) fn paged(&self) -> PagedEntity {
        PagedEntity {
            id: self.id,
            kind: self.kind,
            cell: (self.x, self.y),
            born: self.born,
            facing: self.facing,
            motion: self.motion(),
        }
    }

    /// Returns how it moves, unless it rests on a centre.
    #[inline]
    pub(super) fn motion(&self) -> Option<MotionRecord> {
        let motion = MotionRecord {
            offset: self.offset,
            going: self.going,
            step: self.step,
        };
        (motion != MotionRecord::default()).then_some(motion)
    }
}
