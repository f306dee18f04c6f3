//! The eight directions.

/// The order is the order in which ties are broken.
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
    pub const ALL: [Self; 8] = [Up, Left, Down, Right, UpLeft, DownLeft, DownRight, UpRight];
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

    /// The four straight directions, or all eight.
    pub fn ways(diagonal: bool) -> &'static [Self] {
        &Self::ALL[..if diagonal { 8 } else { 4 }]
    }

    #[inline]
    pub fn offset(self) -> (i32, i32) {
        [
            (0, -1),
            (-1, 0),
            (0, 1),
            (1, 0),
            (-1, -1),
            (-1, 1),
            (1, 1),
            (1, -1),
        ][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
