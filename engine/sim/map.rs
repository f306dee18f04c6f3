//! A number for each cell of part of the board.

use super::cell::area;
use super::{Cell, Direction};
use crate::limits;

/// What a map's numbers mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MapKind {
    /// The volume of a sound.
    #[default]
    Sound,
    /// 1 for a cell that is seen.
    Sight,
    /// The cost of the way to a goal plus one, so that 0 is no value on every kind of map.
    Distance {
        /// Whether the walker has eight directions.
        diagonal: bool,
        /// Whether the walker crosses the board's edges. The map is then of the whole board.
        wraps: bool,
    },
}

/// A rectangle of numbers, which does not follow the board once it is made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    /// What its numbers mean.
    pub kind: MapKind,
    /// Its top left cell.
    pub corner: Cell,
    /// Its width and height.
    pub size: (i32, i32),
    /// Its numbers, row by row. 0 and below is no value.
    pub values: Vec<i32>,
    /// The best step from each cell, row by row. It is empty where the numbers alone tell.
    pub ways: Vec<Option<Direction>>,
}

impl Map {
    /// Makes a map without values of the rectangle from one corner to the other, both included.
    pub(super) fn new(kind: MapKind, corner: Cell, far_corner: Cell) -> Self {
        let width = far_corner.0 - corner.0 + 1;
        let height = far_corner.1 - corner.1 + 1;
        Self {
            kind,
            corner,
            size: (width, height),
            values: vec![0; (width * height) as usize],
            ways: Vec::new(),
        }
    }

    /// Returns a cell's place among the values, if it is on the map.
    #[inline]
    pub(super) fn index(&self, (x, y): Cell) -> Option<usize> {
        let (width, height) = self.size;
        let column = x.wrapping_sub(self.corner.0);
        let row = y.wrapping_sub(self.corner.1);
        // As an unsigned number, a negative one is past any width.
        if (column as u32) < width as u32 && (row as u32) < height as u32 {
            return Some((row * width + column) as usize);
        }
        None
    }

    /// Stores a number for a cell, if that is on the map.
    pub(super) fn set(&mut self, cell: Cell, value: i32) {
        if let Some(index) = self.index(cell) {
            self.values[index] = value;
        }
    }

    /// Returns a cell's volume, the cost of its way to a goal, or 1 if it is seen.
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<i32> {
        let value = self.values[self.index(cell)?];
        if value <= 0 {
            return None;
        }
        match self.kind {
            MapKind::Distance { .. } => Some(value - 1),
            MapKind::Sound | MapKind::Sight => Some(value),
        }
    }

    /// Returns the way to the nearest or loudest neighbour of a cell, and that neighbour, if it is
    /// better than the cell itself.
    pub fn toward(&self, cell: Cell) -> Option<(Direction, Cell)> {
        if !self.ways.is_empty() {
            let direction = self.ways[self.index(cell)?]?;
            return Some((direction, self.neighbour(cell, direction)));
        }
        let diagonal = !matches!(
            self.kind,
            MapKind::Distance {
                diagonal: false,
                ..
            }
        );
        let (direction, best) = Direction::ways(diagonal)
            .iter()
            .map(|&direction| (direction, self.neighbour(cell, direction)))
            .min_by_key(|&(_, neighbour)| self.remoteness(neighbour))?;
        (self.remoteness(best) < self.remoteness(cell)).then_some((direction, best))
    }

    fn neighbour(&self, cell: Cell, direction: Direction) -> Cell {
        let (x, y) = direction.ahead_of(cell);
        let wraps = matches!(self.kind, MapKind::Distance { wraps: true, .. });
        if wraps && !self.values.is_empty() {
            return (x.rem_euclid(self.size.0), y.rem_euclid(self.size.1));
        }
        (x, y)
    }

    /// Returns a number that is lower the nearer a cell is to a goal or a source.
    fn remoteness(&self, cell: Cell) -> i32 {
        match (self.at(cell), self.kind) {
            (None, _) => i32::MAX,
            (Some(steps), MapKind::Distance { .. }) => steps,
            (Some(value), MapKind::Sound | MapKind::Sight) => -value,
        }
    }

    /// Returns each cell that has a value, with that value, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, i32)> + '_ {
        area(self.corner, self.size).filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    /// Returns the memory that its values take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + size_of_val(&self.ways[..])
    }

    /// Returns whether a map that was read from a file holds together.
    pub fn is_valid(&self) -> bool {
        // A sound's map has a rim of one cell around the board.
        let most = limits::BOARD_SIDE + 2;
        let (x, y) = self.corner;
        let (width, height) = self.size;
        [x, y].iter().all(|start| (-1..=most).contains(start))
            && [width, height].iter().all(|side| (0..=most).contains(side))
            && self.values.len() == (width * height) as usize
            && (self.ways.is_empty() || self.ways.len() == self.values.len())
    }
}
