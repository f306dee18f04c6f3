//! Indexes of the crowded cells that many movers come to in one round.
//!
//! Listing a crowd for each mover would take time with the square of its size. Instead a mover
//! looks up what blocks it, and leaves one event for all that it has met. Handlers can change tags,
//! so only when that event's turn comes is it known which of those meetings they want. For that, a
//! journal tells who was in the cell at the time.

use super::entity::Precedence;
use super::{ANY, Cell, Entity, SelectorId, Slot};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Bound;

/// Flames are listed under this, as under one more selector.
pub(super) const FLAME: SelectorId = SelectorId::MAX;

/// Making an index costs about as much as listing a crowd so many times.
const LISTINGS_BEFORE_INDEX: u32 = 8;

/// Someone in a crowd. These sort in the order in which a mover meets them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Attendee {
    /// As it was during the round.
    pub precedence: Precedence,
    pub slot: Slot,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RollEntry {
    cell: Cell,
    selector: SelectorId,
    /// `None` sorts first, and so serves to begin a range.
    attendee: Option<Attendee>,
}

fn entries_of(cell: Cell, attendee: Attendee, entity: &Entity) -> impl Iterator<Item = RollEntry> {
    let selectors = entity.traits.selectors.iter().copied();
    let selectors = selectors.chain(entity.is_flame.then_some(FLAME));
    selectors.map(move |selector| RollEntry {
        cell,
        selector,
        attendee: Some(attendee),
    })
}

/// Who is in the indexed cells at one moment, by selector.
#[derive(Default)]
pub(super) struct Roll(BTreeSet<RollEntry>);

impl Roll {
    fn add(&mut self, cell: Cell, attendee: Attendee, entity: &Entity) {
        // A handler that selects only the mover also gets its meetings with the removed.
        let entries = entries_of(cell, attendee, entity);
        self.0
            .extend(entries.filter(|entry| entity.alive || entry.selector == ANY));
    }

    fn remove(&mut self, cell: Cell, attendee: Attendee, entity: &Entity) {
        for entry in entries_of(cell, attendee, entity) {
            self.0.remove(&entry);
        }
    }

    /// Returns those in a cell that a selector matches, in order, from the one after `last` on.
    pub fn after(
        &self,
        last: Option<Attendee>,
        cell: Cell,
        selector: SelectorId,
    ) -> impl Iterator<Item = Attendee> {
        let start = RollEntry {
            cell,
            selector,
            attendee: last,
        };
        self.0
            .range((Bound::Excluded(start), Bound::Unbounded))
            .take_while(move |entry| entry.cell == cell && entry.selector == selector)
            .filter_map(|entry| entry.attendee)
    }
}

/// One mover's meetings with a crowd.
struct Encounter {
    cell: Cell,
    /// The mover met nobody after this one.
    blocker: Option<Attendee>,
    /// The last one whose meeting has been delivered.
    delivered: Option<Attendee>,
}

enum JournalEntry {
    Came(Cell, Attendee),
    Left(Cell, Attendee),
    Met(Encounter),
}

#[derive(Default)]
pub(super) struct Gatherings {
    /// How many movers have come to each crowded cell.
    callers: FxHashMap<Cell, u32>,
    /// Who is in the indexed cells now. It is good only until the round's events are delivered.
    pub present: Roll,
    /// What has happened in those cells, from the encounter that is being delivered on.
    journal: VecDeque<JournalEntry>,
    /// Who was in those cells at that encounter, by the selectors that they have now.
    past: Roll,
    /// The same by slot, to find the entries of an entity whose selectors change.
    past_cells: BTreeMap<Slot, Vec<(Cell, Attendee)>>,
}

/// What a mover finds at a crowded cell.
pub(super) enum Reception {
    /// Few have come so far, so listing the crowd is cheaper.
    NoIndex,
    /// The mover is to index the occupants, with [`Gatherings::enter`].
    NewIndex,
    Index,
}

impl Gatherings {
    pub fn clear(&mut self) {
        if self.is_active() {
            *self = Self::default();
        }
    }

    /// Returns whether any cell may be indexed.
    #[inline]
    pub fn is_active(&self) -> bool {
        !self.callers.is_empty()
    }

    /// Counts a mover who has come to a crowded cell.
    pub fn receive(&mut self, cell: Cell) -> Reception {
        let callers = self.callers.entry(cell).or_default();
        *callers += 1;
        match (*callers).cmp(&LISTINGS_BEFORE_INDEX) {
            Ordering::Less => Reception::NoIndex,
            Ordering::Equal => Reception::NewIndex,
            Ordering::Greater => Reception::Index,
        }
    }

    fn is_indexed(&self, cell: Cell) -> bool {
        let callers = self.callers.get(&cell);
        callers.is_some_and(|&callers| callers >= LISTINGS_BEFORE_INDEX)
    }

    /// Notes that an entity has come to a cell.
    pub fn enter(&mut self, cell: Cell, slot: Slot, entity: &Entity) {
        if self.is_indexed(cell) {
            let precedence = entity.precedence();
            let attendee = Attendee { precedence, slot };
            self.present.add(cell, attendee, entity);
            self.journal.push_back(JournalEntry::Came(cell, attendee));
        }
    }

    /// Notes that an entity has left a cell.
    pub fn leave(&mut self, cell: Cell, slot: Slot, entity: &Entity) {
        if self.is_indexed(cell) {
            let precedence = entity.precedence();
            let attendee = Attendee { precedence, slot };
            self.present.remove(cell, attendee, entity);
            self.journal.push_back(JournalEntry::Left(cell, attendee));
        }
    }

    /// Notes that a mover has met those in a cell, up to the one that blocks it.
    pub fn note_encounter(&mut self, cell: Cell, blocker: Option<Attendee>) {
        self.journal.push_back(JournalEntry::Met(Encounter {
            cell,
            blocker,
            delivered: None,
        }));
    }

    /// Returns the next whom the mover of the oldest encounter has met, and one of some selectors
    /// matches. If there is none, that encounter is over.
    pub fn next_met(
        &mut self,
        selectors: impl Iterator<Item = SelectorId>,
        entities: &[Entity],
    ) -> Option<Slot> {
        let mut encounter = self.take_encounter(entities)?;
        let (last, cell) = (encounter.delivered, encounter.cell);
        let first_of = |selector| self.past.after(last, cell, selector).next();
        let next = selectors.filter_map(first_of).min()?;
        if encounter.blocker.is_some_and(|blocker| blocker < next) {
            return None;
        }
        encounter.delivered = Some(next);
        self.journal.push_front(JournalEntry::Met(encounter));
        Some(next.slot)
    }

    /// Reads the journal up to the oldest encounter, and brings `past` to that moment.
    fn take_encounter(&mut self, entities: &[Entity]) -> Option<Encounter> {
        loop {
            match self.journal.pop_front()? {
                JournalEntry::Met(encounter) => return Some(encounter),
                JournalEntry::Came(cell, attendee) => {
                    self.past
                        .add(cell, attendee, &entities[attendee.slot as usize]);
                    let cells = self.past_cells.entry(attendee.slot).or_default();
                    cells.push((cell, attendee));
                }
                JournalEntry::Left(cell, attendee) => {
                    self.past
                        .remove(cell, attendee, &entities[attendee.slot as usize]);
                    let cells = self.past_cells.entry(attendee.slot).or_default();
                    cells.retain(|&(other, _)| other != cell);
                }
            }
        }
    }

    /// Call it before an entity is removed, or its selectors change.
    #[inline]
    pub fn forget_selectors(&mut self, slot: Slot, entity: &Entity) {
        for &(cell, attendee) in self.past_cells.get(&slot).into_iter().flatten() {
            for entry in entries_of(cell, attendee, entity) {
                if entry.selector != ANY {
                    self.past.0.remove(&entry);
                }
            }
        }
    }

    /// Call it after an entity's selectors have changed.
    #[inline]
    pub fn note_selectors(&mut self, slot: Slot, entity: &Entity) {
        for &(cell, attendee) in self.past_cells.get(&slot).into_iter().flatten() {
            self.past.add(cell, attendee, entity);
        }
    }
}
