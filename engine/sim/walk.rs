//! How a walker of one cell may move.

use super::{Cell, SelectorId, Slot, Stopped};

/// Gives what an entity adds to the cost of entering its cell, or gives the search up.
pub type EntityCost<'a> = &'a dyn Fn(Slot) -> Result<u32, Stopped>;

/// How a walker may move.
#[derive(Default)]
pub struct Walk<'a> {
    /// What it cannot enter, in any order.
    pub blocked_by: Vec<SelectorId>,
    /// Cells that it does not enter.
    pub avoid: Vec<Cell>,
    /// Whether it has eight directions, and not four.
    pub diagonal: bool,
    /// Whether a diagonal step needs both cells beside it to be open.
    pub keeps_off_corners: bool,
    /// Whether it leaves by one edge of the board and comes in at the other.
    pub wraps: bool,
    /// The most that its route may cost.
    pub limit: Option<i32>,
    /// Without it, entering any cell costs 1.
    pub cost: Option<EntityCost<'a>>,
}

impl Walk<'_> {
    /// Returns the most that its route may cost. A map holds a cost plus one.
    pub(super) fn most_cost(&self) -> i32 {
        self.limit.unwrap_or(i32::MAX - 1)
    }

    /// Returns whether it has four directions, stays within the edges, and pays 1 for each step.
    pub(super) fn is_plain(&self) -> bool {
        self.cost.is_none() && !self.diagonal && !self.wraps
    }

    /// Returns whether each step to an open neighbour is allowed, and costs 1.
    pub(super) fn is_uniform(&self) -> bool {
        self.cost.is_none() && !(self.diagonal && self.keeps_off_corners)
    }
}
