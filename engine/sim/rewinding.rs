//! Turning a world's entities into those of a snapshot, at the cost of those that differ.
//!
//! It takes two steps, because the scripts' values need the entities' slots, and the entities'
//! own traits come from those values.

use super::lifecycle::are_indexed_alike;
use super::pages::PageNumber;
use super::{Entity, EntityId, EntityPages, KindId, PagedEntity, Slot, Traits, World, WorldRecord};
use crate::limits;
use rustc_hash::FxHashMap;
use std::mem;
use std::rc::Rc;
use std::sync::Arc;

pub(super) const DAMAGED: &str = "the match's data is damaged";

/// An entity that has its slot, but is not yet in the grid or the groups.
#[derive(Clone, Copy)]
struct Arrival {
    id: EntityId,
    slot: Slot,
}

/// A restore between its two steps.
pub struct Rewind {
    target: EntityPages,
    /// Oldest first.
    arrivals: Vec<Arrival>,
}

impl Rewind {
    /// Returns the slot of one of the snapshot's entities.
    pub fn slot(&self, world: &World, id: EntityId) -> Option<Slot> {
        match self.arrivals.binary_search_by_key(&id, |entity| entity.id) {
            Ok(place) => Some(self.arrivals[place].slot),
            Err(_) => world.slot_of(id),
        }
    }
}

impl World {
    /// Returns whether a record can be restored without a call of [`Self::clear`] first.
    pub fn can_rewind_to(&self, record: &WorldRecord) -> bool {
        !self.paged.is_spoiled && self.size() == record.size
    }

    /// Gives a slot to each of a snapshot's entities, whose kinds must be this world's. Those that
    /// the world has already keep theirs, and the world's others are first shown to `bury`.
    ///
    /// No entity may be waiting for [`Self::sweep`]. Fails if the snapshot is damaged.
    pub fn begin_restore(
        &mut self,
        record: &WorldRecord,
        target: EntityPages,
        mut bury: impl FnMut(Slot, &Entity),
    ) -> Result<Rewind, String> {
        if record.tick > limits::TICKS || target.youngest() > Some(record.last_id) {
            return Err(DAMAGED.into());
        }
        if self.size() != record.size {
            self.reset(record.size.0, record.size.1)?;
        }
        self.paged.is_spoiled = true;
        self.forget_all_but_entities();
        self.tick = record.tick;
        self.last_id = record.last_id;
        self.age_clock_lead = target.age_clock.wrapping_sub(record.tick as u32);
        self.streams.restore(record.seed, &record.streams);

        let mut arrivals = Vec::new();
        for number in self.pages_that_may_differ(&target) {
            let mut present = self.slots_in_page(number).into_iter().peekable();
            for wanted in target
                .page(number)
                .into_iter()
                .flat_map(|page| page.entities())
            {
                while let Some(slot) = present.next_if(|&slot| self.gives_way(slot, &wanted)) {
                    self.discard(slot, &mut bury);
                }
                let same = present.next_if(|&slot| self.entity(slot).id == wanted.id);
                arrivals.extend(self.make_like(same, &wanted)?);
            }
            for slot in present {
                self.discard(slot, &mut bury);
            }
        }
        Ok(Rewind { target, arrivals })
    }

    /// Puts the entities on the board. `own_traits` has the traits of those that have set any.
    /// Fails if one no longer fits the board or the limits.
    pub(super) fn finish_rewind(
        &mut self,
        rewind: &Rewind,
        own_traits: &FxHashMap<Slot, Rc<Traits>>,
        kind_name: impl Fn(KindId) -> String,
    ) -> Result<(), String> {
        let describe = |world: &Self, slot: Slot, cause: String| {
            format!("a live {}: {cause}", kind_name(world.entity(slot).kind))
        };
        for &Arrival { slot, .. } in &rewind.arrivals {
            if let Some(own) = own_traits.get(&slot)
                && *own != self.entity(slot).traits
            {
                self.entity_mut(slot).traits = own.clone();
            }
            let admitted = self.admit(slot);
            admitted.map_err(|cause| describe(self, slot, cause))?;
        }
        for (&slot, own) in own_traits {
            if *own != self.entity(slot).traits {
                let changed = self.set_traits(slot, own.clone());
                changed.map_err(|cause| describe(self, slot, cause))?;
            }
        }
        for number in self.entities.take_changed_pages() {
            self.settle_page(number);
        }
        self.paged.pages = rewind.target.clone();
        self.paged.is_spoiled = false;
        Ok(())
    }

    fn forget_all_but_entities(&mut self) {
        for flame in mem::take(&mut self.blasts).flames {
            self.entity_mut(flame.slot).is_flame = false;
        }
        // A tick that failed may have stopped in the middle of its movement.
        for &slot in &self.movement.movers {
            self.entities[slot as usize].spent = 0;
        }
        self.timers = Default::default();
        self.sounds = Default::default();
        self.events.queue.clear();
        if let Some(trails) = &mut self.trails {
            trails.clear();
        }
    }

    /// Returns them in order. A page does not show own traits, so those with any are among them.
    fn pages_that_may_differ(&self, target: &EntityPages) -> Vec<PageNumber> {
        let mut numbers: Vec<_> = self.entities.changed_pages().collect();
        numbers.extend(&self.paged.with_own_traits);
        let mut ours = self.paged.pages.pages().iter().peekable();
        for theirs in target.pages() {
            while let Some(page) = ours.next_if(|page| page.number < theirs.number) {
                numbers.push(page.number);
            }
            if ours.next_if(|page| Arc::ptr_eq(page, theirs)).is_none() {
                numbers.push(theirs.number);
            }
        }
        numbers.extend(ours.map(|page| page.number));
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// Returns whether an entity is older than the next wanted one, or only has its id.
    fn gives_way(&self, slot: Slot, wanted: &PagedEntity) -> bool {
        let entity = self.entity(slot);
        entity.id < wanted.id || (entity.id == wanted.id && entity.kind != wanted.kind)
    }

    fn discard(&mut self, slot: Slot, bury: &mut impl FnMut(Slot, &Entity)) {
        self.remove_from_indexes(slot);
        self.retire(slot);
        self.sweep(bury);
    }

    /// Makes an entity like a wanted one, or adds that. Returns it if it has yet to be admitted.
    #[inline]
    fn make_like(
        &mut self,
        same: Option<Slot>,
        wanted: &PagedEntity,
    ) -> Result<Option<Arrival>, String> {
        let (id, kind) = (wanted.id, wanted.kind);
        let cell = (wanted.cell.0.into(), wanted.cell.1.into());
        let mut has_to_arrive = true;
        let slot = match same {
            None => self.store(id, kind, self.kind_traits(kind).clone(), cell),
            Some(slot)
                if self.has_own_traits(slot)
                    || !self.grid.fits(cell, self.kind_traits(kind).size) =>
            {
                self.withdraw(slot);
                let entity = self.entity_mut(slot);
                (entity.x, entity.y) = wanted.cell;
                slot
            }
            Some(slot) if self.entity(slot).paged() == *wanted => return Ok(None),
            Some(slot) => {
                self.relocate(slot, cell);
                has_to_arrive = false;
                slot
            }
        };
        self.entity_mut(slot).born = wanted.born;
        self.restore_stance(slot, wanted.facing, wanted.motion)?;
        Ok(has_to_arrive.then_some(Arrival { id, slot }))
    }

    /// Takes over the board of a world under other rules, so that a restore finds little to do.
    /// It does nothing if the kinds in use would be in other cells or groups under these rules.
    ///
    /// Both worlds are of no use until they have been restored.
    pub fn take_board(&mut self, donor: &mut Self) {
        if donor.paged.is_spoiled || !donor.removed_slots.is_empty() {
            return;
        }
        let pages = donor.entity_pages();
        let suits = |&kind: &KindId| {
            let ours = self.kinds.get(usize::from(kind));
            ours.is_some_and(|ours| are_indexed_alike(ours, donor.kind_traits(kind)))
        };
        if !pages.kinds().iter().all(suits) {
            return;
        }
        mem::swap(self, donor);
        // These belong to the rules and the scripts, and not to the board.
        mem::swap(&mut self.kinds, &mut donor.kinds);
        mem::swap(&mut self.events, &mut donor.events);
        mem::swap(&mut self.streams, &mut donor.streams);
        mem::swap(&mut self.trails, &mut donor.trails);
        donor.paged.is_spoiled = true;

        for &kind in pages.kinds() {
            let old = donor.kind_traits(kind);
            if old == self.kind_traits(kind) {
                self.kinds[usize::from(kind)] = old.clone();
            } else {
                self.replace_kinds_traits(kind, old);
            }
        }
    }

    fn replace_kinds_traits(&mut self, kind: KindId, old: &Rc<Traits>) {
        let new = self.kind_traits(kind).clone();
        // A kind's second selector is its name.
        let slots: Vec<Slot> = self.all(old.selectors[1]).collect();
        for slot in slots {
            if Rc::ptr_eq(&self.entity(slot).traits, old) {
                self.entity_mut(slot).traits = new.clone();
            }
        }
    }
}
