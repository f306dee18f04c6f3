//! The board as a search by words sees it: in strips of 64 cells of a row, with a bit for each cell.
//! A strip is examined when the search first comes to it, so a short route costs the same on any
//! board.

use super::grid::set_bits;
use super::marks::{Marks, RUN};
use super::obstacles::RunObstacles;
use super::{Cell, SelectorId, Stopped, Traits, World};
use std::cell::RefMut;
use std::ops::{Index, IndexMut};

/// The cells in a strip. The leftmost has the lowest bit.
pub(super) const STRIP: i32 = RUN as i32;

/// Strips are numbered in the order in which they were examined.
pub(super) type StripNumber = u32;

pub(super) struct Strip {
    /// Its leftmost cell.
    pub corner: Cell,
    /// The cells that are on the board, and are not known to be blocked.
    pub open: u64,
    /// The open cells that may hold any number of entities, and have not been looked into.
    pub shared: u64,
    /// The cells from which the search has found the way to the goal.
    pub reached: u64,
    /// The reached cells whose way has an odd number of detours.
    pub odd: u64,
    /// The cells that the search has come to, and has yet to go on from.
    pub waiting: u64,
}

pub(super) struct Strips<'a> {
    world: &'a World,
    /// Sorted.
    blocked_by: Vec<SelectorId>,
    strips_in_row: usize,
    examined: Vec<Strip>,
    marks: RefMut<'a, Marks>,
}

/// Returns a cell's bit in its strip.
pub(super) fn bit_of((x, _): Cell) -> u64 {
    1 << (x as u32 % STRIP as u32)
}

impl<'a> Strips<'a> {
    pub fn new(world: &'a World, blocked_by: &[SelectorId]) -> Self {
        let grid = &world.grid;
        let mut blocked_by = blocked_by.to_vec();
        blocked_by.sort_unstable();
        let strips_in_row = (grid.width as usize).div_ceil(RUN);
        let mut marks = grid.marks.borrow_mut();
        marks.obstacles.prepare(grid.version, &blocked_by);
        let strip_count = strips_in_row * grid.height as usize;
        marks.strip_numbers.resize(strip_count, 0);
        Self {
            world,
            blocked_by,
            strips_in_row,
            examined: Vec::new(),
            marks,
        }
    }

    /// Returns the strip that holds a cell, or `None` past the edge of the board.
    #[inline(always)]
    pub fn holding(&mut self, cell: Cell) -> Option<StripNumber> {
        if !self.world.grid.inside(cell) {
            return None;
        }
        let column = cell.0 as usize / RUN;
        let corner = (column as i32 * STRIP, cell.1);
        let place = cell.1 as usize * self.strips_in_row + column;
        // A number that an earlier search has left there names no strip, or one with another corner.
        let number = self.marks.strip_numbers[place];
        match self.examined.get(number as usize) {
            Some(strip) if strip.corner == corner => Some(number),
            _ => Some(self.examine(corner, place)),
        }
    }

    #[inline(never)]
    fn examine(&mut self, corner: Cell, place: usize) -> StripNumber {
        let length = STRIP.min(self.world.grid.width - corner.0);
        let on_board = u64::MAX >> (STRIP - length);
        let obstacles = self.obstacles_from(self.world.grid.index(corner), length as usize);
        let number = self.examined.len() as StripNumber;
        self.marks.strip_numbers[place] = number;
        self.examined.push(Strip {
            corner,
            open: on_board & !obstacles.blocked,
            shared: on_board & obstacles.shared,
            reached: 0,
            odd: 0,
            waiting: 0,
        });
        number
    }

    /// The grid's runs go on from one row into the next, so a strip may lie across two of them.
    fn obstacles_from(&mut self, index: usize, length: usize) -> RunObstacles {
        let (run, skipped) = (index / RUN, index % RUN);
        let known = &mut self.marks.obstacles;
        let mut found = self.world.obstacles_in(run, known);
        found.blocked >>= skipped;
        found.shared >>= skipped;
        if skipped + length > RUN {
            let rest = self.world.obstacles_in(run + 1, known);
            found.blocked |= rest.blocked << (RUN - skipped);
            found.shared |= rest.shared << (RUN - skipped);
        }
        found
    }

    /// Opens or blocks a cell, whatever is in it. A cell that is not on the board stays blocked.
    pub fn set_open(&mut self, cell: Cell, is_open: bool) {
        let Some(number) = self.holding(cell) else {
            return;
        };
        let (strip, bit) = (&mut self[number], bit_of(cell));
        strip.shared &= !bit;
        if is_open {
            strip.open |= bit;
        } else {
            strip.open &= !bit;
        }
    }

    /// Finds out which of these shared cells are blocked.
    pub fn look_into(
        &mut self,
        number: StripNumber,
        cells: u64,
        go_on: &impl Fn() -> bool,
    ) -> Result<(), Stopped> {
        let (left, y) = self[number].corner;
        for bit in set_bits(cells) {
            let cell = (left + bit as i32, y);
            let blocks = |traits: &Traits| traits.is_any_of_sorted(&self.blocked_by);
            let is_blocked = self.world.holds(cell, blocks, go_on)?;
            self.set_open(cell, !is_blocked);
        }
        Ok(())
    }
}

impl Index<StripNumber> for Strips<'_> {
    type Output = Strip;

    #[inline(always)]
    fn index(&self, number: StripNumber) -> &Strip {
        &self.examined[number as usize]
    }
}

impl IndexMut<StripNumber> for Strips<'_> {
    #[inline(always)]
    fn index_mut(&mut self, number: StripNumber) -> &mut Strip {
        &mut self.examined[number as usize]
    }
}
