//! Finding one entity in a cell without looking at all of a crowd.

use super::{Cell, EntityId, SelectorId, Slot, World, entity::area};
use rustc_hash::FxHashMap;
use std::{cell::RefCell, collections::BTreeSet};

/// More than this in a cell are a crowd.
const CROWD: usize = 16;

/// The crowded cells that have been asked about, each with its occupants under each of their selectors.
pub type Crowds = RefCell<FxHashMap<Cell, BTreeSet<(SelectorId, EntityId, Slot)>>>;

impl World {
    pub(super) fn is_crowded(&self, cell: Cell) -> bool {
        self.grid.occupants(cell).nth(CROWD).is_some()
    }

    fn entries(&self, slot: Slot) -> impl Iterator<Item = (SelectorId, EntityId, Slot)> + '_ {
        let entity = self.entity(slot);
        entity
            .traits
            .selectors
            .iter()
            .map(move |&selector| (selector, entity.id, slot))
    }

    /// The oldest in a cell that a selector matches.
    #[inline]
    pub fn oldest_at(&self, cell: Cell, selector: SelectorId) -> Option<Slot> {
        if !self.is_crowded(cell) {
            return self
                .occupants(cell, selector)
                .min_by_key(|&slot| self.entity(slot).id);
        }
        let mut crowds = self.crowds.borrow_mut();
        let crowd = crowds.entry(cell).or_insert_with(|| {
            self.grid
                .occupants(cell)
                .flat_map(|slot| self.entries(slot))
                .collect()
        });
        crowd
            .range((selector, 0, 0)..(selector + 1, 0, 0))
            .next()
            .map(|entry| entry.2)
    }

    /// Call it after an entity has come to its cells, and before it leaves them.
    #[inline]
    pub(super) fn tell_crowds(&mut self, slot: Slot, has_come: bool) {
        if !self.crowds.get_mut().is_empty() {
            self.update_crowds(slot, has_come);
        }
    }

    #[cold]
    fn update_crowds(&self, slot: Slot, has_come: bool) {
        let (entity, mut crowds) = (self.entity(slot), self.crowds.borrow_mut());
        for cell in area(entity.cell(), entity.traits.size) {
            let Some(crowd) = crowds.get_mut(&cell) else {
                continue;
            };
            self.entries(slot).for_each(|entry| {
                _ = if has_come {
                    crowd.insert(entry)
                } else {
                    crowd.remove(&entry)
                }
            });
            if crowd.is_empty() {
                crowds.remove(&cell);
            }
        }
    }
}
