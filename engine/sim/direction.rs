//! The eight directions.

use super::Cell;

/// A way to one of a cell's neighbours. Ties between directions are broken in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Left,
    Down,
    Right,
    UpLeft,
    DownLeft,
    DownRight,
    UpRight,
}

use Direction::*;

impl Direction {
    /// The straight directions, then the diagonal ones.
    pub const ALL: [Self; 8] = [Up, Left, Down, Right, UpLeft, DownLeft, DownRight, UpRight];

    /// What scripts call them, in the same order.
    pub const NAMES: [&str; 8] = [
        "up",
        "left",
        "down",
        "right",
        "up_left",
        "down_left",
        "down_right",
        "up_right",
    ];

    const OFFSETS: [(i32, i32); 8] = [
        (0, -1),
        (-1, 0),
        (0, 1),
        (1, 0),
        (-1, -1),
        (-1, 1),
        (1, 1),
        (1, -1),
    ];

    /// Returns the four straight directions, or all eight.
    pub fn ways(diagonal: bool) -> &'static [Self] {
        let count = if diagonal { 8 } else { 4 };
        &Self::ALL[..count]
    }

    /// Returns what a step this way adds to a column and a row.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        Self::OFFSETS[self as usize]
    }

    /// Returns the neighbour of a cell in this direction. A script may give any cell at all, so
    /// the sums wrap.
    #[inline]
    pub(super) fn ahead_of(self, (x, y): Cell) -> Cell {
        let (dx, dy) = self.offset();
        (x.wrapping_add(dx), y.wrapping_add(dy))
    }

    /// Returns the way back.
    pub fn opposite(self) -> Self {
        match self {
            Up => Down,
            Left => Right,
            Down => Up,
            Right => Left,
            UpLeft => DownRight,
            DownLeft => UpRight,
            DownRight => UpLeft,
            UpRight => DownLeft,
        }
    }

    /// Returns what scripts call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
