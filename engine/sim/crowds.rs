//! Finding one entity in a cell without looking at all of a crowd.

use super::cell::area;
use super::{Cell, Entity, EntityId, SelectorId, Slot};
use rustc_hash::FxHashMap;
use std::cell::{RefCell, RefMut};
use std::collections::BTreeSet;

/// More entities than this in one cell are a crowd.
pub(super) const CROWD: usize = 16;

/// An occupant under one of its selectors. These sort by selector, and then oldest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CrowdEntry {
    selector: SelectorId,
    id: EntityId,
    slot: Slot,
}

fn entries_of(slot: Slot, entity: &Entity) -> impl Iterator<Item = CrowdEntry> {
    let id = entity.id;
    let selectors = entity.traits.selectors.iter();
    selectors.map(move |&selector| CrowdEntry { selector, id, slot })
}

/// An index of the occupants of one crowded cell.
pub(super) struct Crowd(BTreeSet<CrowdEntry>);

impl Crowd {
    pub fn new<'a>(occupants: impl Iterator<Item = (Slot, &'a Entity)>) -> Self {
        // A crowd can have many times as many entries as occupants. With those in order, what is
        // left is a stable sort by few distinct keys, which takes only a few passes.
        let mut occupants: Vec<_> = occupants.collect();
        occupants.sort_unstable_by_key(|(_, entity)| entity.id);
        let mut entries = Vec::new();
        for (slot, entity) in occupants {
            entries.extend(entries_of(slot, entity));
        }
        entries.sort_by_key(|entry| entry.selector);
        Self(entries.into_iter().collect())
    }

    /// Returns the oldest occupant that a selector matches.
    pub fn oldest(&self, selector: SelectorId) -> Option<Slot> {
        let least = CrowdEntry {
            selector,
            id: 0,
            slot: 0,
        };
        let first = self.0.range(least..).next()?;
        (first.selector == selector).then_some(first.slot)
    }

    /// Returns whether any selector of a sorted list matches an occupant. It goes through the list
    /// or the crowd, whichever is shorter.
    pub fn has_any(&self, sorted: &[SelectorId]) -> bool {
        if sorted.len() <= self.0.len() {
            return sorted
                .iter()
                .any(|&selector| self.oldest(selector).is_some());
        }
        let is_listed = |entry: &CrowdEntry| sorted.binary_search(&entry.selector).is_ok();
        self.0.iter().any(is_listed)
    }
}

/// The indexes of the crowded cells that have been asked about. Each is kept up to date until its
/// cell is empty.
#[derive(Default)]
pub(super) struct Crowds(RefCell<FxHashMap<Cell, Crowd>>);

impl Crowds {
    /// Returns a cell's index, which `build` makes if there is none yet.
    pub fn of(&self, cell: Cell, build: impl FnOnce() -> Crowd) -> RefMut<'_, Crowd> {
        RefMut::map(self.0.borrow_mut(), |all| {
            all.entry(cell).or_insert_with(build)
        })
    }

    /// Returns whether no cell has an index.
    #[inline]
    pub fn is_empty(&mut self) -> bool {
        self.0.get_mut().is_empty()
    }

    /// Notes that an entity has come to its cells.
    #[inline]
    pub fn enter(&mut self, slot: Slot, entity: &Entity) {
        if !self.is_empty() {
            self.add_entries(slot, entity);
        }
    }

    /// Notes that an entity is about to leave its cells.
    #[inline]
    pub fn leave(&mut self, slot: Slot, entity: &Entity) {
        if !self.is_empty() {
            self.remove_entries(slot, entity);
        }
    }

    #[cold]
    fn add_entries(&mut self, slot: Slot, entity: &Entity) {
        for cell in area(entity.cell(), entity.traits.size) {
            if let Some(crowd) = self.0.get_mut().get_mut(&cell) {
                crowd.0.extend(entries_of(slot, entity));
            }
        }
    }

    #[cold]
    fn remove_entries(&mut self, slot: Slot, entity: &Entity) {
        let crowds = self.0.get_mut();
        for cell in area(entity.cell(), entity.traits.size) {
            let Some(crowd) = crowds.get_mut(&cell) else {
                continue;
            };
            for entry in entries_of(slot, entity) {
                crowd.0.remove(&entry);
            }
            if crowd.0.is_empty() {
                crowds.remove(&cell);
            }
        }
    }
}
