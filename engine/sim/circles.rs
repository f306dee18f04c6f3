//! Moves that wait for each other in a circle.
//!
//! Here each of four movers wants the cell of the next. Such a ring turns as one, even if its
//! members block each other:
//!
//! ```text
//! → ↓
//! ↑ ←
//! ```

use super::moves::{Move, MoveProgress};
use super::{Slot, World};
use std::mem;

/// Two that swap places are no ring: they meet head on.
const SMALLEST_RING: usize = 3;

/// How many entries of one move on the stack can make a difference.
const TELLING_ENTRIES: u8 = 2;

impl World {
    /// Resolves the moves that are left when all of them wait. It gives up half done if `go_on`
    /// returns false or the event queue is overfull.
    pub(super) fn resolve_circles(&mut self, moves: &mut [Move], go_on: &impl Fn() -> bool) {
        let mut stack = mem::take(&mut self.movement.stack);
        let mut met = mem::take(&mut self.movement.met);
        'moves: for first in 0..moves.len() {
            // A depth-first search. It has a stack of its own, since a circle can be any length.
            stack.push(first);
            while let Some(&index) = stack.last() {
                if moves[index].progress == MoveProgress::Done {
                    stack.pop();
                } else if self.events.is_overfull() || !go_on() {
                    break 'moves;
                } else {
                    self.visit_move(moves, index, &mut stack, &mut met);
                }
            }
        }
        stack.clear();
        self.movement.stack = stack;
        self.movement.met = met;
    }

    /// The first visit to the move on top of the stack pushes those that it waits for. If there
    /// are none, or on coming back from them, it is resolved.
    fn visit_move(
        &mut self,
        moves: &mut [Move],
        index: usize,
        stack: &mut Vec<usize>,
        met: &mut Vec<Slot>,
    ) {
        let next = moves[index];
        self.list_in_the_way(&next, met);
        if next.progress == MoveProgress::Fresh {
            moves[index].progress = MoveProgress::Waiting;
            let depth = stack.len();
            let leavers = met.iter().filter_map(|&slot| self.move_of(moves, slot));
            stack.extend(leavers.rev().filter(|&other| next.waits_for(&moves[other])));
            if stack.len() > depth {
                thin_out(stack, moves.len());
                return;
            }
        }
        let has_turned = match self.ring_closed_by(moves, stack, met) {
            Some(ring) => self.turn_ring(moves, ring),
            None => false,
        };
        if !has_turned {
            moves[index].progress = MoveProgress::Done;
            self.attempt(&next, met);
        }
    }

    /// Returns the moves of the ring that the one on top of the stack closes by meeting `met`, if
    /// it closes any.
    fn ring_closed_by(&self, moves: &[Move], stack: &[usize], met: &[Slot]) -> Option<Vec<usize>> {
        let is_waiting = |index: &usize| moves[*index].progress == MoveProgress::Waiting;
        let mut leavers = met.iter().filter_map(|&slot| self.move_of(moves, slot));
        let head = leavers.find(is_waiting)?;
        let start = stack.iter().rposition(|&index| index == head)?;
        let ring: Vec<usize> = stack[start..].iter().copied().filter(is_waiting).collect();
        let leaders = ring.iter().cycle().skip(1);
        let is_closed = ring
            .iter()
            .zip(leaders)
            .all(|(&follower, &leader)| self.takes_cell_of(&moves[follower], &moves[leader]));
        (is_closed && ring.len() >= SMALLEST_RING).then_some(ring)
    }

    fn takes_cell_of(&self, follower: &Move, leader: &Move) -> bool {
        let leader = self.entity(leader.slot);
        follower.stride.enters
            && !leader.traits.is_large()
            && follower.ahead() == Some(leader.cell())
    }

    /// Moves all of a ring and returns true, unless an outsider blocks one of them.
    fn turn_ring(&mut self, moves: &mut [Move], mut ring: Vec<usize>) -> bool {
        ring.sort_unstable();
        let is_in_ring = |slot| {
            let index = self.move_of(moves, slot);
            index.is_some_and(|index| ring.binary_search(&index).is_ok())
        };
        let mut meetings = Vec::new();
        for &index in &ring {
            let mut outsiders = Vec::new();
            self.list_in_the_way(&moves[index], &mut outsiders);
            outsiders.retain(|&slot| !is_in_ring(slot));
            if outsiders
                .iter()
                .any(|&other| self.blocks(other, moves[index].slot))
            {
                return false;
            }
            meetings.push(outsiders);
        }
        for (index, outsiders) in ring.into_iter().zip(meetings) {
            moves[index].progress = MoveProgress::Done;
            self.attempt(&moves[index], &outsiders);
        }
        true
    }
}

/// Keeps the stack in proportion to the moves. Where crowds follow each other in a circle, every
/// mover pushes the whole crowd ahead, so it would grow with the square of their size.
///
/// A move is visited at its topmost entry. One more entry within a circle shows that the circle
/// passes a cell twice and so is no ring. Those further down change nothing.
fn thin_out(stack: &mut Vec<usize>, move_count: usize) {
    if stack.len() <= 2 * usize::from(TELLING_ENTRIES) * move_count {
        return;
    }
    let mut times_seen = vec![0_u8; move_count];
    stack.reverse();
    stack.retain(|&index| {
        times_seen[index] = times_seen[index].saturating_add(1);
        times_seen[index] <= TELLING_ENTRIES
    });
    stack.reverse();
}
