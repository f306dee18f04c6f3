//! Moves into a crowded cell. They have the results that `collision.rs` gives, in time that
//! hardly grows with the crowd.

use super::events::CROWD_MET;
use super::gatherings::{Attendee, FLAME, Reception};
use super::moves::{Leavers, Move, MoveProgress};
use super::{ANY, Cell, Event, SelectorPair, Slot, Subject, World, builtin};

impl World {
    /// Returns the cell ahead, if it holds a crowd and is all that the mover would newly cover.
    #[inline]
    pub(super) fn crowd_ahead(&self, next: &Move) -> Option<Cell> {
        let cell = next.ahead().filter(|&cell| self.is_crowded(cell))?;
        let mover = self.entity(next.slot);
        (!mover.traits.is_large() && mover.cell() != cell).then_some(cell)
    }

    /// Returns the last move out of a crowded cell that the move at `index` has to wait for.
    pub(super) fn awaited_in_crowd(
        &mut self,
        cell: Cell,
        moves: &[Move],
        index: usize,
    ) -> Option<usize> {
        if !self.movement.leavers.contains_key(&cell) {
            let leavers = self.list_leavers(cell, moves);
            self.movement.leavers.insert(cell, leavers);
        }
        let groups = self.movement.leavers.get_mut(&cell)?.iter_mut();
        groups
            .filter_map(|group| group.last_awaited(moves, index))
            .max()
    }

    /// It goes through the crowd or the moves, whichever are fewer.
    fn list_leavers(&self, cell: Cell, moves: &[Move]) -> Vec<Leavers> {
        let indexes: Vec<usize> = if self.grid.occupants(cell).nth(moves.len()).is_some() {
            let starts_here = |&index: &usize| self.entity(moves[index].slot).covers(cell);
            (0..moves.len()).filter(starts_here).collect()
        } else {
            let occupants = self.grid.occupants(cell);
            occupants
                .filter_map(|slot| self.move_of(moves, slot))
                .collect()
        };
        let is_fresh = |&index: &usize| moves[index].progress == MoveProgress::Fresh;
        Leavers::group(indexes.into_iter().filter(is_fresh).collect(), moves)
    }

    /// Resolves a move into a crowd that waits for nobody. `met` is scratch space.
    pub(super) fn attempt_in_crowd(&mut self, next: &Move, cell: Cell, met: &mut Vec<Slot>) {
        let mover = self.entity(next.slot);
        let is_noticed = self.wants_collisions_of(next.slot)
            || !self.blasts.flames.is_empty()
            || self.has_blocker(cell, mover);
        if !is_noticed {
            return self.advance(next, next.stride);
        }
        let gatherings = &mut self.movement.gatherings;
        match gatherings.receive(cell) {
            Reception::NoIndex => {
                self.list_in_the_way(next, met);
                return self.attempt(next, met);
            }
            Reception::NewIndex => {
                for slot in self.grid.occupants(cell) {
                    gatherings.enter(cell, slot, &self.entities[slot as usize]);
                }
            }
            Reception::Index => {}
        }
        self.attempt_by_index(next, cell);
    }

    fn wants_collisions_of(&self, mover: Slot) -> bool {
        let wanted = &self.events.wanted[builtin::COLLIDE as usize];
        self.entity(mover).traits.is_any(wanted)
    }

    fn attempt_by_index(&mut self, next: &Move, cell: Cell) {
        if next.stride.leaves_centre {
            let stays = |slot| self.entity(slot).going != Some(next.direction);
            if let Some(blocker) = self.first_blocker(cell, next.slot, stays) {
                return self.refuse_to_set_off(next, Some(blocker.slot));
            }
        }
        if !next.stride.enters {
            return self.advance(next, next.stride);
        }
        let blocker = self.first_blocker(cell, next.slot, |_| true);
        if self.wants_collisions_of(next.slot) {
            self.movement.gatherings.note_encounter(cell, blocker);
            let subjects = [Subject::Slot(next.slot), Subject::None];
            let hit = next.hit(blocker.is_some(), false);
            self.events.emit(CROWD_MET, subjects, hit);
        }
        if blocker.is_some() {
            return self.halt_at_border(next);
        }
        let present = &self.movement.gatherings.present;
        let flames: Vec<Attendee> = present.after(None, cell, FLAME).collect();
        for flame in flames {
            self.walk_into_flame(next.slot, flame.slot);
        }
        self.advance(next, next.stride);
    }

    /// Returns the first in an indexed cell that blocks a mover and passes a test.
    fn first_blocker(
        &self,
        cell: Cell,
        mover: Slot,
        test: impl Fn(Slot) -> bool,
    ) -> Option<Attendee> {
        let first_of = |&selector| {
            let mut blockers = self.movement.gatherings.present.after(None, cell, selector);
            blockers.find(|blocker| test(blocker.slot))
        };
        let blocked_by = self.entity(mover).traits.blocked_by.iter();
        blocked_by.filter_map(first_of).min()
    }

    /// Takes the oldest event that waits. Of a mover's meetings with a crowd, it may leave out
    /// those that no handler selects.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        loop {
            let event = self.events.queue.pop_front()?;
            if event.name != CROWD_MET {
                return Some(event);
            }
            if let Some(meeting) = self.next_meeting(event) {
                return Some(meeting);
            }
        }
    }

    /// Returns the next `collide` that an encounter stands for, and then puts that back.
    #[cold]
    fn next_meeting(&mut self, encounter: Event) -> Option<Event> {
        let Subject::Slot(slot) = encounter.subjects[0] else {
            return None;
        };
        let mover = &self.entities[slot as usize];
        // A handler without selectors also gets the meetings of a mover that has been removed.
        let selects_mover = |pair: &&SelectorPair| {
            pair.mover == ANY || (mover.alive && mover.traits.is(pair.mover))
        };
        let pairs = self.events.wanted_pairs.iter().filter(selects_mover);
        let selectors = pairs.map(|pair| pair.other);
        let other = self
            .movement
            .gatherings
            .next_met(selectors, &self.entities)?;
        self.events.queue.push_front(encounter.clone());
        Some(Event {
            name: builtin::COLLIDE,
            subjects: [Subject::Slot(slot), Subject::Slot(other)],
            ..encounter
        })
    }
}
