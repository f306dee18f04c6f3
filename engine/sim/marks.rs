//! What a search notes of each cell. It is kept from one search to the next, and only what was
//! touched is wiped, so a short route costs the same on any board.

/// A search that has touched more cells than this gives its memory back.
const MOST_KEPT: usize = 1 << 20;

/// What is known of a cell. Zero is for nothing, so that the system can hand out blank pages.
pub(super) mod passage {
    pub const UNEXAMINED: u8 = 0;
    pub const OPEN: u8 = 1;
    pub const BLOCKED: u8 = 2;
    /// It is open, but no best route goes straight through it.
    pub const DEAD_END: u8 = 3;
}

/// Cells are given by their places on the board, row by row.
#[derive(Default)]
pub(super) struct Marks {
    passages: Vec<u8>,
    /// The least cost to a goal that has been found, plus one.
    costs: Vec<u32>,
    /// The cells that have been examined. Only those have a cost.
    touched: Vec<u32>,
}

impl Marks {
    /// Makes room for a board. It must be blank, as [`Self::wipe`] leaves it.
    pub fn prepare(&mut self, cell_count: usize) {
        if self.passages.len() != cell_count {
            self.passages = vec![passage::UNEXAMINED; cell_count];
            self.costs = vec![0; cell_count];
        }
    }

    pub fn wipe(&mut self) {
        if self.touched.len() > MOST_KEPT {
            *self = Self::default();
        }
        for index in self.touched.drain(..) {
            self.passages[index as usize] = passage::UNEXAMINED;
            self.costs[index as usize] = 0;
        }
    }

    #[inline]
    pub fn passage(&self, index: usize) -> u8 {
        self.passages[index]
    }

    #[inline]
    pub fn set_passage(&mut self, index: usize, passage: u8) {
        if self.passages[index] == passage::UNEXAMINED {
            self.touched.push(index as u32);
        }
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
}
