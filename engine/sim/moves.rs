//! The moves of one round.

use super::entity::Precedence;
use super::stride::Stride;
use super::{Cell, Direction, Slot};
use rustc_hash::FxHashMap;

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

/// What movement keeps from one round to the next.
#[derive(Default)]
pub(super) struct Movement {
    /// Everyone who has asked for a step or is going, and some who no longer are.
    pub movers: Vec<Slot>,
    /// For this round, the moves that start in each crowded cell, in order.
    pub leavers: FxHashMap<Cell, Vec<usize>>,
    /// Scratch space for a round's moves, kept for its capacity.
    pub moves: Vec<Move>,
    /// Scratch space for the search through a circle, kept for its capacity.
    pub stack: Vec<usize>,
    /// Scratch space for those in a move's way, kept for its capacity.
    pub met: Vec<Slot>,
}
