//! A number for each cell of part of the board.

use super::{Cell, Direction, entity::area};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MapKind {
    #[default]
    Sound,
    Sight,
    /// Values are steps plus one, so that 0 is "no route" on every kind of map.
    Distance {
        diagonal: bool,
        wraps: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub kind: MapKind,
    pub corner: Cell,
    pub size: (i32, i32),
    /// Row by row. 0 and below is no value.
    pub values: Vec<i32>,
}

impl Map {
    /// A map without values of the rectangle from one corner to the other, both included.
    pub(super) fn new(kind: MapKind, corner: Cell, far: Cell) -> Self {
        let size = (far.0 - corner.0 + 1, far.1 - corner.1 + 1);
        Self {
            kind,
            corner,
            size,
            values: vec![0; (size.0 * size.1) as usize],
        }
    }

    #[inline]
    pub(super) fn index(&self, (x, y): Cell) -> Option<usize> {
        let (x, y) = (x.wrapping_sub(self.corner.0), y.wrapping_sub(self.corner.1));
        ((x as u32) < self.size.0 as u32 && (y as u32) < self.size.1 as u32)
            .then(|| (y * self.size.0 + x) as usize)
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<i32> {
        let value = self.values[self.index(cell)?];
        (value > 0).then(|| value - i32::from(matches!(self.kind, MapKind::Distance { .. })))
    }

    /// The way to the best neighbour and that neighbour, if it is better than the cell itself.
    pub fn toward(&self, cell: Cell) -> Option<(Direction, Cell)> {
        let (diagonal, wraps, sign) = match self.kind {
            MapKind::Distance { diagonal, wraps } => {
                (diagonal, wraps && !self.values.is_empty(), 1)
            }
            _ => (true, false, -1),
        };
        let cost = |cell| self.at(cell).map_or(i32::MAX, |value| value * sign);
        let neighbours = Direction::ways(diagonal).iter().map(|&way| {
            let (x, y) = (
                cell.0.wrapping_add(way.offset().0),
                cell.1.wrapping_add(way.offset().1),
            );
            (
                way,
                if wraps {
                    (x.rem_euclid(self.size.0), y.rem_euclid(self.size.1))
                } else {
                    (x, y)
                },
            )
        });
        neighbours
            .min_by_key(|&(_, next)| cost(next))
            .filter(|&(_, next)| cost(next) < cost(cell))
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, i32)> + '_ {
        area(self.corner, self.size).filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }

    /// Whether a map that was read from a file holds together.
    pub fn is_sound(&self) -> bool {
        let near = |value: i32| (-1..=crate::limits::BOARD_SIDE + 2).contains(&value);
        [self.corner.0, self.corner.1].into_iter().all(near)
            && [self.size.0, self.size.1]
                .into_iter()
                .all(|side| side >= 0 && near(side))
            && self.values.len() == (self.size.0 * self.size.1) as usize
    }
}
