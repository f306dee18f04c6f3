//! What one move meets in its way, and what comes of that.

use super::cell::area;
use super::moves::Move;
use super::stride::Stride;
use super::world::{MOST_TRAILS, Trail};
use super::{Cell, Data, Slot, World, builtin};
use std::mem;

impl World {
    /// Returns the place of an entity's move in this round, if it has one.
    #[inline]
    pub(super) fn move_of(&self, moves: &[Move], slot: Slot) -> Option<usize> {
        let index = (self.entity(slot).move_number as usize).wrapping_sub(1);
        let is_its_own = moves.get(index).is_some_and(|found| found.slot == slot);
        is_its_own.then_some(index)
    }

    /// Lists those in the cells that a move would newly cover, in the order in which it meets them.
    #[inline]
    pub(super) fn list_in_the_way(&self, next: &Move, met: &mut Vec<Slot>) {
        met.clear();
        let Some(target) = next.ahead() else {
            return;
        };
        let mover = self.entity(next.slot);
        if mover.traits.is_large() {
            let cells = area(target, mover.traits.size).filter(|&cell| !mover.covers(cell));
            met.extend(cells.flat_map(|cell| self.grid.occupants(cell)));
        } else if target != mover.cell() {
            met.extend(self.grid.occupants(target));
        }
        if met.len() > 1 {
            met.sort_unstable_by_key(|&slot| self.entity(slot).precedence());
            met.dedup();
        }
    }

    /// Resolves a move and returns true, unless someone is still to leave its way. Then it joins
    /// the waiters of the last of those.
    pub(super) fn attempt_or_wait(&mut self, moves: &mut [Move], index: usize) -> bool {
        let next = moves[index];
        let mut met = mem::take(&mut self.movement.met);
        let crowd = self.crowd_ahead(&next);
        let awaited = if let Some(cell) = crowd {
            self.awaited_in_crowd(cell, moves, index)
        } else {
            self.list_in_the_way(&next, &mut met);
            let leavers = met.iter().filter_map(|&slot| self.move_of(moves, slot));
            leavers.rev().find(|&other| next.waits_for(&moves[other]))
        };
        if let Some(awaited) = awaited {
            moves[index].next_waiter = moves[awaited].first_waiter;
            moves[awaited].first_waiter = index as u32;
        } else if let Some(cell) = crowd {
            self.attempt_in_crowd(&next, cell, &mut met);
        } else {
            self.attempt(&next, &met);
        }
        self.movement.met = met;
        awaited.is_none()
    }

    #[inline]
    pub(super) fn blocks(&self, other: Slot, mover: Slot) -> bool {
        let blocked_by = &self.entity(mover).traits.blocked_by;
        self.entity(other).traits.is_any_of_sorted(blocked_by)
    }

    /// Resolves a move, given those in its way.
    pub(super) fn attempt(&mut self, next: &Move, met: &[Slot]) {
        if next.stride.leaves_centre {
            // One who is going the same way will have made room by the time that it gets there.
            let stands_in_the_way = |&other: &Slot| {
                self.blocks(other, next.slot) && self.entity(other).going != Some(next.direction)
            };
            let blocker = met.iter().copied().find(stands_in_the_way);
            if next.target.is_none() || blocker.is_some() {
                return self.refuse_to_set_off(next, blocker);
            }
        }
        if next.stride.enters {
            self.enter(next, met);
        } else {
            self.advance(next, next.stride);
        }
    }

    /// Stops a mover in the middle of its cell, before a blocker or for `None` the board's edge.
    pub(super) fn refuse_to_set_off(&mut self, next: &Move, blocker: Option<Slot>) {
        self.entity_mut(next.slot).going = None;
        self.collide(next, blocker, true);
    }

    /// Meets those in the cell ahead up to the first that blocks, and enters if none does.
    #[inline]
    fn enter(&mut self, next: &Move, met: &[Slot]) {
        if next.target.is_none() {
            self.collide(next, None, true);
            self.halt_at_border(next);
            return;
        }
        let blocker = met.iter().position(|&other| self.blocks(other, next.slot));
        if let Some(blocker) = blocker {
            for &other in &met[..=blocker] {
                self.collide(next, Some(other), true);
            }
            self.halt_at_border(next);
            return;
        }
        for &other in met {
            self.collide(next, Some(other), false);
            if self.entity(other).is_flame {
                self.walk_into_flame(next.slot, other);
            }
        }
        self.advance(next, next.stride);
    }

    /// Under `go`, a blocked mover stops at the border of the cell ahead. A step does not happen.
    #[inline]
    pub(super) fn halt_at_border(&mut self, next: &Move) {
        if next.is_step {
            return;
        }
        let entity = self.entity_mut(next.slot);
        entity.going = None;
        let stride = Stride::until_halfway(entity.offset, next.direction);
        self.advance(next, stride);
    }

    /// Emits `collide` with another entity, or with the board's edge for `None`.
    fn collide(&mut self, next: &Move, other: Option<Slot>, blocked: bool) {
        let hit = || next.hit(blocked, other.is_none());
        let traits = &self.entities[next.slot as usize].traits;
        self.events
            .report(builtin::COLLIDE, traits, next.slot, other, hit);
    }

    /// Takes a mover into another cell.
    #[inline(always)]
    fn change_cell(&mut self, slot: Slot, (x, y): (u16, u16)) {
        let target = (x.into(), y.into());
        let entity = &mut self.entities[slot as usize];
        let is_simple = !entity.traits.is_large()
            && entity.traits.damping == 0
            && self.crowds.is_empty()
            && !self.movement.gatherings.is_active();
        if is_simple && self.grid.move_if_alone(slot, entity.cell(), target) {
            (entity.x, entity.y) = (x, y);
        } else {
            self.change_cell_among_others(slot, target);
        }
    }

    #[inline(never)]
    fn change_cell_among_others(&mut self, slot: Slot, target: Cell) {
        let entity = &self.entities[slot as usize];
        let gatherings = &mut self.movement.gatherings;
        if gatherings.is_active() {
            for cell in area(entity.cell(), entity.traits.size) {
                gatherings.leave(cell, slot, entity);
            }
            for cell in area(target, entity.traits.size) {
                gatherings.enter(cell, slot, entity);
            }
        }
        self.relocate(slot, target);
    }

    /// Carries out a stride, and emits `arrive` if it ends on a centre.
    #[inline(always)]
    pub(super) fn advance(&mut self, next: &Move, stride: Stride) {
        let slot = next.slot;
        if let Some(trails) = &mut self.trails
            && trails.len() < MOST_TRAILS
        {
            let entity = &self.entities[slot as usize];
            let (id, from) = (entity.id, Some(entity.position()));
            trails.push(Trail { id, slot, from });
        }
        if stride.enters
            && let Some(target) = next.target
        {
            self.change_cell(slot, target);
        }
        let entity = &mut self.entities[slot as usize];
        entity.offset = stride.offset;
        entity.spent += stride.distance;
        if stride.offset == (0, 0) {
            let arrival = || Data::Arrival(next.direction);
            self.events
                .report(builtin::ARRIVE, &entity.traits, slot, None, arrival);
        }
    }
}
