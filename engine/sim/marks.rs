//! What a search notes of each cell. It is kept from one search to the next, and only what was
//! touched is wiped, so a short route costs the same on any board.

use super::obstacles::Obstacles;
use std::hint::select_unpredictable;

/// Cells are examined and wiped in runs of so many, which is a word of the grid's bits. Looking at
/// each cell as a search came to it took a third of that search's time.
pub(super) const RUN: usize = u64::BITS as usize;

/// A search that has touched more runs than this gives its memory back.
const MOST_KEPT: usize = 1 << 14;

/// What is known of a cell. Zero is for nothing, so that the system can hand out blank pages.
pub(super) mod passage {
    pub const UNEXAMINED: u8 = 0;
    /// Its run has been examined, but it may hold any number of entities, and so was left out.
    pub const SHARED: u8 = 1;
    pub const OPEN: u8 = 2;
    pub const BLOCKED: u8 = 3;
    /// It is open, but no best route goes straight through it.
    pub const DEAD_END: u8 = 4;
}

/// Cells are given by their places on the board, row by row.
#[derive(Default)]
pub(super) struct Marks {
    passages: Vec<u8>,
    /// The least cost to a goal that has been found, plus one.
    costs: Vec<u32>,
    /// The runs that have been examined. Only their cells have a cost.
    touched: Vec<usize>,
    /// This and the next are not wiped.
    pub obstacles: Obstacles,
    /// The number that each [strip](super::strips) had when it was last examined.
    pub strip_numbers: Vec<u32>,
}

impl Marks {
    /// Makes room for a board. It must be blank, as [`Self::wipe`] leaves it.
    pub fn prepare(&mut self, cell_count: usize) {
        let length = cell_count.next_multiple_of(RUN);
        if self.passages.len() != length {
            self.passages = vec![passage::UNEXAMINED; length];
            self.costs = vec![0; length];
        }
    }

    pub fn wipe(&mut self) {
        if self.touched.len() > MOST_KEPT {
            *self = Self::default();
        }
        for run in self.touched.drain(..) {
            self.passages[run * RUN..][..RUN].fill(passage::UNEXAMINED);
            self.costs[run * RUN..][..RUN].fill(0);
        }
    }

    /// Begins to examine a run, by marking all its cells as open.
    pub fn open_run(&mut self, run: usize) {
        self.touched.push(run);
        self.passages[run * RUN..][..RUN].fill(passage::OPEN);
    }

    #[inline]
    pub fn passage(&self, index: usize) -> u8 {
        self.passages[index]
    }

    /// The cell's run must have been opened.
    #[inline]
    pub fn set_passage(&mut self, index: usize, passage: u8) {
        self.passages[index] = passage;
    }

    #[inline]
    pub fn cost(&self, index: usize) -> Option<u64> {
        self.costs[index].checked_sub(1).map(u64::from)
    }

    /// The cell must have been examined, and the cost must be below `u32::MAX`.
    #[inline]
    pub fn set_cost(&mut self, index: usize, cost: u64) {
        self.costs[index] = cost as u32 + 1;
    }

    /// Sets a cell's cost if that `is_allowed` and the cell has none as low, and returns whether it
    /// has. It takes no branch, since among scattered walls no processor can predict one.
    #[inline(always)]
    pub fn lower_cost(&mut self, index: usize, cost: u64, is_allowed: bool) -> bool {
        let mark = &mut self.costs[index];
        let is_lowered = is_allowed & (cost < u64::from(mark.wrapping_sub(1)));
        *mark = select_unpredictable(is_lowered, (cost as u32).wrapping_add(1), *mark);
        is_lowered
    }
}
