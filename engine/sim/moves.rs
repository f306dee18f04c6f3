//! The moves of one round.

use super::entity::Precedence;
use super::gatherings::Gatherings;
use super::stride::Stride;
use super::{Cell, Data, Direction, Slot};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The end of a list of waiters.
pub(super) const NO_MOVE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MoveProgress {
    /// It has not been resolved.
    Fresh,
    /// It is in or behind a circle, and the moves in its way are being resolved.
    Waiting,
    Done,
}

/// What one entity tries to do in a round. Moves refer to each other by their places in the round.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub precedence: Precedence,
    pub slot: Slot,
    pub direction: Direction,
    /// Whether it comes from `step` and not from `go`.
    pub is_step: bool,
    pub progress: MoveProgress,
    pub stride: Stride,
    /// The next cell in its direction, unless that is off the board.
    pub target: Option<(u16, u16)>,
    /// The start of a linked list of the moves that wait for this one.
    pub first_waiter: u32,
    /// The next in the list that this one is in.
    pub next_waiter: u32,
}

impl Move {
    /// Returns the cell ahead, if this round's stride has to look at it.
    #[inline]
    pub fn ahead(&self) -> Option<Cell> {
        self.target
            .filter(|_| self.stride.enters || self.stride.leaves_centre)
            .map(|(x, y)| (x.into(), y.into()))
    }

    /// Returns the data of its `collide`.
    #[inline]
    pub fn hit(&self, blocked: bool, edge: bool) -> Data {
        Data::Hit {
            direction: self.direction,
            blocked,
            edge,
        }
    }

    /// Returns whether this must let the move of someone in its way resolve first.
    pub fn waits_for(&self, other: &Self) -> bool {
        if other.progress != MoveProgress::Fresh {
            return false;
        }
        // Of two that meet head on, one has to go first.
        if other.direction == self.direction.opposite() {
            return other.precedence < self.precedence;
        }
        let follows = self.stride.leaves_centre && other.direction == self.direction;
        other.stride.enters || follows
    }
}

/// The moves out of one crowded cell that are alike to those who may have to wait for them.
pub(super) struct Leavers {
    direction: Direction,
    /// Their places in the round. Some may have been resolved.
    indexes: BTreeSet<usize>,
}

impl Leavers {
    /// Sorts the moves at some places into groups.
    pub fn group(mut indexes: Vec<usize>, moves: &[Move]) -> Vec<Self> {
        let manner = |&index: &usize| (moves[index].direction as u8, moves[index].stride.enters);
        indexes.sort_by_key(manner);
        let groups = indexes.chunk_by(|a, b| manner(a) == manner(b));
        let to_leavers = |group: &[usize]| Self {
            direction: moves[group[0]].direction,
            indexes: group.iter().copied().collect(),
        };
        groups.map(to_leavers).collect()
    }

    /// Returns the last of them that the move at `index` has to wait for.
    pub fn last_awaited(&mut self, moves: &[Move], index: usize) -> Option<usize> {
        let next = &moves[index];
        let is_head_on = self.direction == next.direction.opposite();
        let end = if is_head_on { index } else { moves.len() };
        loop {
            let last = *self.indexes.range(..end).next_back()?;
            if moves[last].progress == MoveProgress::Fresh {
                return next.waits_for(&moves[last]).then_some(last);
            }
            self.indexes.remove(&last);
        }
    }
}

/// What movement keeps from one round to the next.
#[derive(Default)]
pub(super) struct Movement {
    /// Everyone who has asked for a step or is going, and some who no longer are.
    pub movers: Vec<Slot>,
    /// For this round, the moves that start in each crowded cell.
    pub leavers: FxHashMap<Cell, Vec<Leavers>>,
    /// For this round and its events, who is in the crowded cells that many come to.
    pub gatherings: Gatherings,
    /// Scratch space for a round's moves, kept for its capacity.
    pub moves: Vec<Move>,
    /// Scratch space for the search through a circle, kept for its capacity.
    pub stack: Vec<usize>,
    /// Scratch space for those in a move's way, kept for its capacity.
    pub met: Vec<Slot>,
}
