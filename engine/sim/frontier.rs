//! The cells that a search has yet to go on from, cheapest first.

use super::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A step that costs 1 raises a route's estimate by at most 2, so most cells need no heap.
const NEAR_LEVELS: usize = 3;

/// A queue by estimated cost, in which no cell is cheaper than the last one taken. Among equals the
/// newest comes first, so that a search runs straight at its target.
#[derive(Default)]
pub(super) struct Frontier {
    /// The estimate of the cell that was taken last.
    pub level: u64,
    /// The cells at `level`, and at the next levels.
    near: [Vec<Cell>; NEAR_LEVELS],
    far: BinaryHeap<Reverse<(u64, Cell)>>,
}

impl Frontier {
    /// Adds a cell if it `is_wanted`. For a near one that takes no branch.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, cell: Cell, estimate: u64) {
        let above = estimate - self.level;
        if above < NEAR_LEVELS as u64 {
            let cells = &mut self.near[above as usize];
            let length = cells.len() + usize::from(is_wanted);
            cells.push(cell);
            cells.truncate(length);
        } else if is_wanted {
            self.far.push(Reverse((estimate, cell)));
        }
    }

    /// Takes a cheapest cell, whose estimate is then `level`.
    #[inline]
    pub fn pop(&mut self) -> Option<Cell> {
        loop {
            if let Some(cell) = self.near[0].pop() {
                return Some(cell);
            }
            self.next_level()?;
        }
    }

    /// Returns `None` if no cell is left.
    fn next_level(&mut self) -> Option<()> {
        if self.near.iter().all(Vec::is_empty) {
            let Reverse((estimate, _)) = self.far.peek()?;
            self.level = *estimate;
        } else {
            self.level += 1;
            self.near.rotate_left(1);
        }
        while let Some(&Reverse((estimate, cell))) = self.far.peek()
            && estimate == self.level
        {
            self.far.pop();
            self.near[0].push(cell);
        }
        Some(())
    }
}
