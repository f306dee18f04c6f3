//! Cells, and distances within them.

/// A cell's column and row, counted from 0 at the top left.
pub type Cell = (i32, i32);

/// The length of a cell. It has many small factors, so that speeds such as n/8 and n/640 are exact.
pub const UNIT: i32 = 1024 * 9 * 125 * 7;

/// The distance from a cell's centre to its border.
pub(super) const HALF: i32 = UNIT / 2;

/// Returns the cells of a rectangle, row by row, given its top left cell and its size.
pub(super) fn area((x, y): Cell, (width, height): (i32, i32)) -> impl Iterator<Item = Cell> {
    (y..y + height).flat_map(move |y| (x..x + width).map(move |x| (x, y)))
}
