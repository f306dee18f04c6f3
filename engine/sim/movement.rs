//! Asking to move, and the rounds in which everyone does.

use super::cell::area;
use super::grid::set_bits;
use super::moves::{Move, MoveProgress, NO_MOVE};
use super::stride::Stride;
use super::{Cell, Direction, Entity, Slot, World};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;
use std::mem;

/// How many moves are prefetched together, and made between two calls of `go_on`.
const BATCH: usize = u64::BITS as usize;

/// With no more moves than this, what they look at is in the processor's cache anyway.
const CACHED_MOVES: usize = 32 * BATCH;

impl World {
    /// Puts an entity in the list of movers, unless it is there.
    #[inline(always)]
    pub(super) fn enlist(&mut self, slot: Slot) -> &mut Entity {
        let entity = &mut self.entities[slot as usize];
        if !entity.is_listed {
            entity.is_listed = true;
            self.movement.movers.push(slot);
        }
        entity
    }

    /// Asks for a move of one cell in the next round.
    #[inline(always)]
    pub fn step(&mut self, slot: Slot, direction: Direction) {
        let entity = self.enlist(slot);
        entity.step = Some(direction);
        entity.facing = direction;
    }

    /// Keeps an entity moving at its speed, until it is stopped or blocked.
    pub fn go(&mut self, slot: Slot, direction: Direction) {
        let entity = self.enlist(slot);
        entity.going = Some(direction);
        entity.facing = direction;
    }

    /// Takes back both `go` and `step`.
    pub fn stop(&mut self, slot: Slot) {
        let entity = self.entity_mut(slot);
        entity.going = None;
        entity.step = None;
    }

    /// Returns whether a step would succeed if nobody else moved.
    pub fn can_step(&self, slot: Slot, direction: Direction) -> bool {
        let mover = self.entity(slot);
        let Some(target) = self.target(mover, direction) else {
            return false;
        };
        area(target, mover.traits.size)
            .all(|cell| mover.covers(cell) || !self.has_blocker(cell, mover))
    }

    /// Returns the cell that a step leads to, unless the mover would leave the board.
    #[inline(always)]
    fn target(&self, mover: &Entity, direction: Direction) -> Option<Cell> {
        let ahead = direction.ahead_of(mover.cell());
        if self.grid.fits(ahead, mover.traits.size) {
            return Some(ahead);
        }
        if mover.traits.wraps {
            return Some(self.wrapped(ahead, mover.traits.size));
        }
        None
    }

    #[cold]
    fn wrapped(&self, (x, y): Cell, (width, height): (i32, i32)) -> Cell {
        (
            x.rem_euclid(self.grid.width - width + 1),
            y.rem_euclid(self.grid.height - height + 1),
        )
    }

    /// Moves everyone as far as the next centre of a cell. Returns false, and ends the tick's
    /// movement, once nobody has anywhere to go. A round's events must be taken before the next.
    ///
    /// It gives up half done if `go_on` returns false or the event queue is overfull.
    pub fn move_round(&mut self, go_on: impl Fn() -> bool) -> bool {
        let mut moves = mem::take(&mut self.movement.moves);
        self.plan_moves(&mut moves);
        let waiting = self.resolve_in_order(&mut moves, &go_on);
        if waiting > 0 {
            self.resolve_circles(&mut moves, &go_on);
        }
        let anyone_moved = !moves.is_empty();
        self.movement.moves = moves;
        if !anyone_moved {
            for &slot in &self.movement.movers {
                self.entities[slot as usize].spent = 0;
            }
        }
        anyone_moved
    }

    /// Again and again, resolves the first move that waits for no other. Returns how many are left
    /// waiting, each of which is in a circle of moves or behind one.
    #[inline]
    fn resolve_in_order(&mut self, moves: &mut [Move], go_on: &impl Fn() -> bool) -> usize {
        let mut untried = 0..moves.len();
        let mut woken = BinaryHeap::new();
        let mut waiting = 0;
        loop {
            // A move that has been woken was tried before, so it precedes all untried ones.
            let first_woken = woken.pop().map(|Reverse(index)| index);
            let Some(index) = first_woken.or_else(|| untried.next()) else {
                return waiting;
            };
            if index % BATCH == 0 {
                if !go_on() {
                    return waiting;
                }
                if moves.len() > CACHED_MOVES {
                    self.prefetch(&moves[index..moves.len().min(index + BATCH)]);
                }
            }
            let next = &moves[index];
            if next.is_step && self.has_empty_cell_ahead(next) {
                // With the stride a constant, most of `advance` is compiled away.
                self.advance(next, Stride::STEP);
            } else if self.has_empty_cell_ahead(next) {
                self.advance(next, next.stride);
            } else if self.events.is_overfull() || !go_on() {
                return waiting;
            } else if !self.attempt_or_wait(moves, index) {
                waiting += 1;
                continue;
            }
            moves[index].progress = MoveProgress::Done;
            let mut waiter = moves[index].first_waiter;
            while waiter != NO_MOVE {
                woken.push(Reverse(waiter as usize));
                waiting -= 1;
                waiter = moves[waiter as usize].next_waiter;
            }
        }
    }

    /// Nearly every move is into one empty cell, with nobody to wait for or to meet.
    #[inline(always)]
    fn has_empty_cell_ahead(&self, next: &Move) -> bool {
        match next.ahead() {
            Some(cell) => self.grid.is_empty(cell) && !self.entity(next.slot).traits.is_large(),
            None => false,
        }
    }

    /// Reads what a batch of moves will look at. Here the reads overlap, whereas later each would
    /// wait for the memory in turn.
    #[inline(never)]
    fn prefetch(&self, moves: &[Move]) {
        let target_of = |next: &Move| {
            let (x, y) = next.target.unwrap_or_default();
            (x.into(), y.into())
        };
        let mut is_occupied = 0;
        for (place, next) in moves.iter().enumerate() {
            is_occupied |= u64::from(!self.grid.is_empty(target_of(next))) << place;
        }
        let mut slots_ahead = [0; BATCH];
        let count = is_occupied.count_ones() as usize;
        for (slot, place) in slots_ahead.iter_mut().zip(set_bits(is_occupied)) {
            *slot = self.grid.likely_occupant(target_of(&moves[place]));
        }
        for &slot in &slots_ahead[..count] {
            let entity = self.entities.get(slot as usize);
            let fields = entity.map(|entity| (entity.alive, entity.traits.priority));
            black_box((fields, self.grid.has_next(slot)));
        }
    }

    /// Lists this round's moves in order of precedence, and drops those who are done from the
    /// list of movers.
    fn plan_moves(&mut self, moves: &mut Vec<Move>) {
        moves.clear();
        self.movement.leavers.clear();
        self.movement.gatherings.clear();
        let mut movers = mem::take(&mut self.movement.movers);
        let mut is_sorted = true;
        let mut last = None;
        let mut kept = 0;
        // With `retain`, each mover would cost a call.
        for place in 0..movers.len() {
            let slot = movers[place];
            if let Some(next) = self.plan_move(slot) {
                is_sorted &= last < Some(next.precedence);
                last = Some(next.precedence);
                moves.push(next);
            }
            let entity = self.entity_mut(slot);
            entity.step = None;
            entity.move_number = moves.len() as u32;
            entity.is_listed = entity.going.is_some() || entity.spent > 0;
            if entity.is_listed {
                movers[kept] = slot;
                kept += 1;
            }
        }
        movers.truncate(kept);
        self.movement.movers = movers;
        if !is_sorted {
            moves.sort_unstable_by_key(|next| next.precedence);
            for (index, next) in moves.iter().enumerate() {
                self.entity_mut(next.slot).move_number = index as u32 + 1;
            }
        }
    }

    /// Returns an entity's move in this round, if it has one. A step comes before going on.
    #[inline(always)]
    fn plan_move(&self, slot: Slot) -> Option<Move> {
        let entity = self.entity(slot);
        let left = entity.traits.speed - entity.spent;
        let (direction, stride) = match (entity.step, entity.going) {
            (Some(direction), _) => (direction, Stride::STEP),
            (None, Some(direction)) if left > 0 => {
                let cuts_corners = entity.traits.cuts_corners;
                (
                    direction,
                    Stride::plan(entity.offset, direction, left, cuts_corners),
                )
            }
            _ => return None,
        };
        Some(Move {
            precedence: entity.precedence(),
            slot,
            direction,
            is_step: entity.step.is_some(),
            progress: MoveProgress::Fresh,
            stride,
            target: self
                .target(entity, direction)
                .map(|(x, y)| (x as u16, y as u16)),
            first_waiter: NO_MOVE,
            next_waiter: NO_MOVE,
        })
    }
}
