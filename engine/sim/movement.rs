//! Rounds of movement, and the order in which movers meet what is in their way.

use super::{Cell, Data, Direction, Entity, Slot, World, builtin, entity::area, stride::Stride};
use rustc_hash::FxHashMap;
use std::{cmp::Reverse, collections::BinaryHeap, hint::black_box, mem::take};

const NOBODY: u32 = u32::MAX;
const BATCH: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Fresh,
    /// Those in its way are being resolved.
    Waiting,
    Done,
}

#[derive(Clone, Copy)]
struct Move {
    order: u64,
    slot: Slot,
    direction: Direction,
    is_step: bool,
    progress: Progress,
    stride: Stride,
    /// `None` is off the board.
    target: Option<(u16, u16)>,
    /// The moves that wait for this one form a list.
    first_waiter: u32,
    next_waiter: u32,
}

impl Move {
    /// The cell ahead, if this round's stride has to look at it.
    #[inline]
    fn ahead(&self) -> Option<Cell> {
        self.target
            .filter(|_| self.stride.enters || self.stride.leaves_centre)
            .map(|(x, y)| (x.into(), y.into()))
    }
}

#[derive(Default)]
pub struct Movement {
    /// Everyone who asked for a step or is going, and some who no longer are.
    movers: Vec<Slot>,
    /// For this round, the moves that start in each crowded cell, in order.
    leavers: FxHashMap<Cell, Vec<usize>>,
    // Scratch space, kept for its capacity.
    moves: Vec<Move>,
    stack: Vec<usize>,
    met: Vec<Slot>,
}

impl World {
    #[inline]
    pub(super) fn enlist(&mut self, slot: Slot) -> &mut Entity {
        let entity = &mut self.entities[slot as usize];
        if !std::mem::replace(&mut entity.listed, true) {
            self.movement.movers.push(slot);
        }
        entity
    }

    #[inline]
    pub fn step(&mut self, slot: Slot, direction: Direction) {
        let entity = self.enlist(slot);
        (entity.step, entity.facing) = (Some(direction), direction);
    }

    pub fn go(&mut self, slot: Slot, direction: Direction) {
        let entity = self.enlist(slot);
        (entity.going, entity.facing) = (Some(direction), direction);
    }

    pub fn stop(&mut self, slot: Slot) {
        let entity = &mut self.entities[slot as usize];
        (entity.going, entity.step) = (None, None);
    }

    pub fn can_step(&self, slot: Slot, direction: Direction) -> bool {
        let mover = self.entity(slot);
        self.target(mover, direction).is_some_and(|target| {
            area(target, mover.traits.size)
                .all(|cell| mover.covers(cell) || !self.has_blocker(cell, mover))
        })
    }

    fn has_blocker(&self, cell: Cell, mover: &Entity) -> bool {
        mover
            .traits
            .blocked_by
            .iter()
            .any(|&selector| self.oldest_at(cell, selector).is_some())
    }

    #[inline(always)]
    fn target(&self, mover: &Entity, direction: Direction) -> Option<Cell> {
        let ((x, y), (dx, dy), size) = (mover.cell(), direction.offset(), mover.traits.size);
        if self.grid.fits((x + dx, y + dy), size) {
            return Some((x + dx, y + dy));
        }
        mover
            .traits
            .wraps
            .then(|| self.wrapped((x + dx, y + dy), size))
    }

    #[cold]
    fn wrapped(&self, (x, y): Cell, (width, height): (i32, i32)) -> Cell {
        (
            x.rem_euclid(self.grid.width - width + 1),
            y.rem_euclid(self.grid.height - height + 1),
        )
    }

    /// Moves everyone as far as the next centre. Returns false, and ends the tick's movement, once
    /// nobody has anywhere to go. It gives up half done if `go_on` says so or the queue is overfull.
    pub fn move_round(&mut self, go_on: impl Fn() -> bool) -> bool {
        let mut moves = take(&mut self.movement.moves);
        self.plan(&mut moves);
        let (mut untried, mut woken, mut waiting) = (0..moves.len(), BinaryHeap::new(), 0);
        while let Some(index) = woken
            .pop()
            .map(|Reverse(index)| index)
            .or_else(|| untried.next())
        {
            if index % BATCH == 0 && moves.len() > 32 * BATCH {
                self.warm(&moves[index..moves.len().min(index + BATCH)]);
            }
            let next = &moves[index];
            // Nearly every move is into an empty cell, with nobody to wait for or meet.
            match next.ahead() {
                Some(cell)
                    if self.grid.is_empty(cell) && !self.entity(next.slot).traits.is_large() =>
                {
                    self.advance(next, next.stride)
                }
                _ if self.events.is_overfull() || !go_on() => break,
                _ if self.attempt_or_wait(&mut moves, index) => {}
                _ => {
                    waiting += 1;
                    continue;
                }
            }
            moves[index].progress = Progress::Done;
            let mut waiter = moves[index].first_waiter;
            while waiter != NOBODY {
                woken.push(Reverse(waiter as usize));
                (waiter, waiting) = (moves[waiter as usize].next_waiter, waiting - 1);
            }
        }
        for index in 0..if waiting > 0 { moves.len() } else { 0 } {
            if moves[index].progress != Progress::Done && !self.events.is_overfull() && go_on() {
                self.untangle(&mut moves, index);
            }
        }
        let moved = !moves.is_empty();
        self.movement.moves = moves;
        if !moved {
            for &slot in &self.movement.movers {
                self.entities[slot as usize].spent = 0;
            }
        }
        moved
    }

    /// Reads what these moves will look at. Here the reads overlap; later each would wait for the memory in turn.
    #[inline(never)]
    fn warm(&self, moves: &[Move]) {
        let mut slots = [0; BATCH];
        for (slot, next) in slots.iter_mut().zip(moves) {
            let (x, y) = next.target.unwrap_or_default();
            *slot = self.grid.peek((x.into(), y.into()));
            black_box(self.grid.peek(self.entity(next.slot).cell()));
        }
        for slot in slots {
            black_box((
                self.entities
                    .get(slot as usize)
                    .map(|entity| (entity.alive, entity.traits.priority)),
                self.grid.has_next(slot),
            ));
        }
    }

    fn plan(&mut self, moves: &mut Vec<Move>) {
        moves.clear();
        self.movement.leavers.clear();
        let (mut movers, mut sorted) = (take(&mut self.movement.movers), true);
        movers.retain(|&slot| {
            let entity = self.entity(slot);
            let left = entity.traits.speed - entity.spent;
            let wish = match (entity.step, entity.going) {
                (Some(direction), _) => Some((direction, true, Stride::STEP)),
                (None, Some(direction)) if left > 0 => Some((
                    direction,
                    false,
                    Stride::plan(entity.offset, direction, left, entity.traits.cuts_corners),
                )),
                _ => None,
            };
            if let Some((direction, is_step, stride)) = wish {
                let (order, target) = (
                    entity.order(),
                    self.target(entity, direction)
                        .map(|(x, y)| (x as u16, y as u16)),
                );
                sorted &= moves.last().is_none_or(|last| last.order < order);
                moves.push(Move {
                    order,
                    slot,
                    direction,
                    is_step,
                    progress: Progress::Fresh,
                    stride,
                    target,
                    first_waiter: NOBODY,
                    next_waiter: NOBODY,
                });
            }
            let entity = &mut self.entities[slot as usize];
            (entity.step, entity.request) = (None, moves.len() as u32);
            entity.listed = entity.going.is_some() || entity.spent > 0;
            entity.listed
        });
        self.movement.movers = movers;
        if !sorted {
            moves.sort_unstable_by_key(|next| next.order);
            for (index, next) in moves.iter().enumerate() {
                self.entities[next.slot as usize].request = index as u32 + 1;
            }
        }
    }

    /// An entity's place among this round's moves. `request` may be left over from an earlier round.
    #[inline]
    fn move_of(&self, moves: &[Move], slot: Slot) -> Option<usize> {
        let index = (self.entity(slot).request as usize).wrapping_sub(1);
        moves
            .get(index)
            .is_some_and(|found| found.slot == slot)
            .then_some(index)
    }

    /// Those in the cells that a move would newly cover, in the order in which it meets them.
    fn in_the_way(&self, next: &Move, met: &mut Vec<Slot>) {
        met.clear();
        let Some(target) = next.ahead() else { return };
        let mover = self.entity(next.slot);
        if mover.traits.is_large() {
            let cells = area(target, mover.traits.size).filter(|&cell| !mover.covers(cell));
            met.extend(cells.flat_map(|cell| self.grid.occupants(cell)));
        } else if target != mover.cell() {
            met.extend(self.grid.occupants(target));
        }
        if met.len() > 1 {
            met.sort_unstable_by_key(|&slot| self.entity(slot).order());
            met.dedup();
        }
    }

    /// If a move is into a crowd that it can meet without anything coming of it, the moves out of that.
    fn unnoticed_crowd(&mut self, moves: &[Move], next: &Move) -> Option<&[usize]> {
        let (cell, mover) = (
            next.ahead().filter(|&cell| self.is_crowded(cell))?,
            self.entity(next.slot),
        );
        let is_noticed = mover
            .traits
            .is_any(&self.events.wanted[builtin::COLLIDE as usize])
            || !self.blasts.flames.is_empty();
        if is_noticed
            || mover.traits.is_large()
            || mover.cell() == cell
            || self.has_blocker(cell, mover)
        {
            return None;
        } else if !self.movement.leavers.contains_key(&cell) {
            let mut leavers: Vec<_> = self
                .grid
                .occupants(cell)
                .filter_map(|slot| self.move_of(moves, slot))
                .collect();
            leavers.sort_unstable();
            self.movement.leavers.insert(cell, leavers);
        }
        let leavers = self.movement.leavers.get_mut(&cell)?;
        while leavers
            .pop_if(|last| moves[*last].progress == Progress::Done)
            .is_some()
        {}
        Some(leavers)
    }

    /// Returns false if the move has joined the waiters of the last of those who are leaving its way.
    fn attempt_or_wait(&mut self, moves: &mut [Move], index: usize) -> bool {
        let (next, mut met) = (moves[index], take(&mut self.movement.met));
        let leaver = if let Some(leavers) = self.unnoticed_crowd(moves, &next) {
            met.clear();
            leavers
                .iter()
                .rev()
                .copied()
                .find(|&other| waits_for(&next, &moves[other]))
        } else {
            self.in_the_way(&next, &mut met);
            met.iter()
                .rev()
                .filter_map(|&slot| self.move_of(moves, slot))
                .find(|&other| waits_for(&next, &moves[other]))
        };
        match leaver {
            Some(leaver) => {
                moves[index].next_waiter =
                    std::mem::replace(&mut moves[leaver].first_waiter, index as u32)
            }
            None => self.attempt(&next, &met),
        }
        self.movement.met = met;
        leaver.is_none()
    }

    /// Resolves a move that waits, through others, for a circle of them. A stack, since a circle can be any length.
    fn untangle(&mut self, moves: &mut [Move], first: usize) {
        let (mut stack, mut met) = (take(&mut self.movement.stack), take(&mut self.movement.met));
        stack.push(first);
        while let Some(&index) = stack.last() {
            let next = moves[index];
            if next.progress == Progress::Done {
                stack.pop();
                continue;
            }
            self.in_the_way(&next, &mut met);
            if next.progress == Progress::Fresh {
                moves[index].progress = Progress::Waiting;
                let depth = stack.len();
                let others = met
                    .iter()
                    .rev()
                    .filter_map(|&slot| self.move_of(moves, slot));
                stack.extend(others.filter(|&other| waits_for(&next, &moves[other])));
                if stack.len() > depth {
                    continue;
                }
            }
            if !self.turn_ring(moves, &stack, &met) {
                moves[index].progress = Progress::Done;
                self.attempt(&next, &met);
            }
        }
        (self.movement.stack, self.movement.met) = (stack, met);
    }

    /// If the mover on top of the stack closes a ring in which everyone can advance, moves them all.
    fn turn_ring(&mut self, moves: &mut [Move], stack: &[usize], met: &[Slot]) -> bool {
        let is_waiting = |index: &usize| moves[*index].progress == Progress::Waiting;
        let Some(head) = met
            .iter()
            .filter_map(|&slot| self.move_of(moves, slot))
            .find(is_waiting)
        else {
            return false;
        };
        let start = stack.iter().rposition(|&index| index == head).unwrap_or(0);
        let mut ring: Vec<usize> = stack[start..].iter().copied().filter(is_waiting).collect();
        let closes = ring
            .iter()
            .zip(ring.iter().cycle().skip(1))
            .all(|(&index, &leader)| {
                let leader = self.entity(moves[leader].slot);
                moves[index].stride.enters
                    && !leader.traits.is_large()
                    && moves[index].ahead() == Some(leader.cell())
            });
        if ring.len() < 3 || !closes {
            return false;
        }
        ring.sort_unstable();
        let mut meetings = Vec::new();
        for &index in &ring {
            let mut met = Vec::new();
            self.in_the_way(&moves[index], &mut met);
            met.retain(|&slot| {
                self.move_of(moves, slot)
                    .is_none_or(|other| ring.binary_search(&other).is_err())
            });
            if met
                .iter()
                .any(|&other| self.blocks(other, moves[index].slot))
            {
                return false;
            }
            meetings.push((index, met));
        }
        for (index, met) in meetings {
            moves[index].progress = Progress::Done;
            self.attempt(&moves[index], &met);
        }
        true
    }

    #[inline]
    fn blocks(&self, other: Slot, mover: Slot) -> bool {
        self.entity(other)
            .traits
            .is_any(&self.entity(mover).traits.blocked_by)
    }

    fn attempt(&mut self, next: &Move, met: &[Slot]) {
        let Move {
            slot,
            direction,
            stride,
            ..
        } = *next;
        let at_edge = next.target.is_none();
        if stride.leaves_centre {
            let stands = |&other: &Slot| {
                self.blocks(other, slot) && self.entity(other).going != Some(direction)
            };
            let blocker = met.iter().copied().find(stands);
            if at_edge || blocker.is_some() {
                self.entities[slot as usize].going = None;
                return self.collide(next, blocker, true);
            }
        }
        if !stride.enters {
            return self.advance(next, stride);
        }
        let blocker = met.iter().position(|&other| self.blocks(other, slot));
        let blocked = at_edge || blocker.is_some();
        if at_edge {
            self.collide(next, None, true);
        }
        for &other in &met[..blocker.map_or(met.len(), |index| index + 1)] {
            self.collide(next, Some(other), blocked);
            if !blocked && self.entity(other).is_flame {
                self.walk_into_flame(slot, other);
            }
        }
        if !blocked {
            self.advance(next, stride);
        } else if !next.is_step {
            let entity = &mut self.entities[slot as usize];
            entity.going = None;
            let stride = Stride::until_halfway(entity.offset, direction);
            self.advance(next, stride);
        }
    }

    fn collide(&mut self, next: &Move, other: Option<Slot>, blocked: bool) {
        let hit = || Data::Hit {
            direction: next.direction,
            blocked,
            edge: other.is_none(),
        };
        self.events.report(
            builtin::COLLIDE,
            &self.entities[next.slot as usize].traits,
            next.slot,
            other,
            hit,
        );
    }

    #[inline(always)]
    fn advance(&mut self, next: &Move, stride: Stride) {
        let slot = next.slot;
        if let Some(trails) = &mut self.trails {
            let entity = &self.entities[slot as usize];
            trails.push((entity.id, Some(entity.position())));
        }
        if let (true, Some((x, y))) = (stride.enters, next.target) {
            self.relocate(slot, (x.into(), y.into()));
        }
        let entity = &mut self.entities[slot as usize];
        entity.offset = stride.offset;
        entity.spent += stride.distance;
        if stride.offset == (0, 0) {
            self.events
                .report(builtin::ARRIVE, &entity.traits, slot, None, || {
                    Data::Arrival(next.direction)
                });
        }
    }
}

/// Whether a move must let that of someone in its way resolve first.
fn waits_for(next: &Move, other: &Move) -> bool {
    other.progress == Progress::Fresh
        && if other.direction == next.direction.opposite() {
            other.order < next.order
        } else {
            other.stride.enters || (next.stride.leaves_centre && other.direction == next.direction)
        }
}
