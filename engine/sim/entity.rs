//! One entity, as the hot paths see it.

use super::{Cell, Direction, KindId, Traits};
use std::rc::Rc;

/// Counts up from 1 and is never reused, so it also gives age.
pub type EntityId = u32;

/// Where an entity is stored. Slots are reused, and are no part of the match.
pub type Slot = u32;

/// The length of a cell. Speeds of n/8, n/640 and n/(most small numbers) are exact.
pub const UNIT: i32 = 1024 * 9 * 125 * 7;
pub(super) const HALF: i32 = UNIT / 2;

#[derive(Clone, Debug)]
pub struct Entity {
    pub id: EntityId,
    pub kind: KindId,
    pub alive: bool,
    pub facing: Direction,
    pub going: Option<Direction>,
    /// From the cell's centre, in [`UNIT`]s.
    pub offset: (i32, i32),
    pub born: u32,
    pub traits: Rc<Traits>,
    pub(super) x: u16,
    pub(super) y: u16,
    pub(super) step: Option<Direction>,
    pub(super) is_flame: bool,
    /// It is in the list of movers.
    pub(super) listed: bool,
    /// Distance gone under `go` in this tick.
    pub(super) spent: i32,
    /// Its place among this round's moves, plus one.
    pub(super) request: u32,
}

impl Entity {
    #[inline]
    pub fn cell(&self) -> Cell {
        (self.x.into(), self.y.into())
    }

    /// Its top left corner, in cells.
    pub fn position(&self) -> (f32, f32) {
        let part = |offset: i32| offset as f32 / UNIT as f32;
        (
            f32::from(self.x) + part(self.offset.0),
            f32::from(self.y) + part(self.offset.1),
        )
    }

    pub fn covers(&self, (x, y): Cell) -> bool {
        let (left, top) = self.cell();
        (left..left + self.traits.size.0).contains(&x)
            && (top..top + self.traits.size.1).contains(&y)
    }

    /// Sorts by priority, highest first, then oldest first.
    #[inline]
    pub(super) fn order(&self) -> u64 {
        u64::from(!(self.traits.priority as u32 ^ 1 << 31)) << 32 | u64::from(self.id)
    }
}

/// The cells of a rectangle, row by row.
pub(super) fn area((x, y): Cell, (width, height): (i32, i32)) -> impl Iterator<Item = Cell> {
    (y..y + height).flat_map(move |y| (x..x + width).map(move |x| (x, y)))
}
