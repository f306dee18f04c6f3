//! A* from the goals to a walker, which without a walker is Dijkstra's search of the whole board.

use super::Direction::*;
use super::frontier::Frontier;
use super::grid::set_bits;
use super::marks::{Marks, RUN, passage};
use super::{Cell, Direction, SelectorId, Stopped, Traits, Walk, World};
use std::cell::RefMut;

/// A cell of the board, with its place among the marks.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub cell: Cell,
    pub index: usize,
}

pub(super) struct Search<'a, F> {
    world: &'a World,
    walk: &'a Walk<'a>,
    go_on: &'a F,
    /// The board's, at hand without a look at the world.
    size: (i32, i32),
    most_cost: u64,
    /// Sorted.
    blocked_by: Vec<SelectorId>,
    pub marks: RefMut<'a, Marks>,
}

impl<F> Drop for Search<'_, F> {
    fn drop(&mut self) {
        self.marks.wipe();
    }
}

impl<'a, F: Fn() -> bool> Search<'a, F> {
    pub fn new(world: &'a World, walk: &'a Walk<'a>, go_on: &'a F) -> Self {
        let grid = &world.grid;
        let mut marks = grid.marks.borrow_mut();
        marks.prepare((grid.width * grid.height) as usize);
        let mut blocked_by = walk.blocked_by.clone();
        blocked_by.sort_unstable();
        marks.obstacles.prepare(grid.version, &blocked_by);
        let mut search = Self {
            world,
            walk,
            go_on,
            size: world.size(),
            most_cost: walk.most_cost() as u64,
            blocked_by,
            marks,
        };
        for &cell in walk.avoid.iter().filter(|&&cell| grid.inside(cell)) {
            let index = grid.index(cell);
            search.examine_run_of(index);
            search.marks.set_passage(index, passage::BLOCKED);
        }
        search
    }

    /// The cell must be on the board.
    #[inline(always)]
    pub fn spot(&self, cell: Cell) -> Spot {
        let index = (cell.1 * self.size.0 + cell.0) as usize;
        Spot { cell, index }
    }

    /// Returns `None` past the edge of the board.
    #[inline(always)]
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Spot> {
        let ahead = direction.ahead_of(cell);
        // As an unsigned number, a negative one is past any width.
        if (ahead.0 as u32) < self.size.0 as u32 && (ahead.1 as u32) < self.size.1 as u32 {
            Some(self.spot(ahead))
        } else if self.walk.wraps {
            Some(self.spot(self.world.grid.wrap(ahead)))
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn is_open(&mut self, spot: Spot) -> Result<bool, Stopped> {
        if self.marks.passage(spot.index) <= passage::SHARED {
            self.examine(spot)?;
        }
        Ok(self.marks.passage(spot.index) != passage::BLOCKED)
    }

    #[inline(never)]
    fn examine(&mut self, spot: Spot) -> Result<(), Stopped> {
        self.examine_run_of(spot.index);
        if self.marks.passage(spot.index) == passage::SHARED {
            let blocks = |traits: &Traits| traits.is_any_of_sorted(&self.blocked_by);
            let is_blocked = self.world.holds(spot.cell, blocks, self.go_on)?;
            let found = if is_blocked {
                passage::BLOCKED
            } else {
                passage::OPEN
            };
            self.marks.set_passage(spot.index, found);
        }
        Ok(())
    }

    /// Marks the passages of the run that a cell is in, unless that has been done.
    fn examine_run_of(&mut self, index: usize) {
        if self.marks.passage(index) != passage::UNEXAMINED {
            return;
        }
        let (run, marks) = (index / RUN, &mut *self.marks);
        marks.open_run(run);
        let obstacles = self.world.obstacles_in(run, &mut marks.obstacles);
        for bit in set_bits(obstacles.blocked) {
            marks.set_passage(run * RUN + bit, passage::BLOCKED);
        }
        for bit in set_bits(obstacles.shared) {
            marks.set_passage(run * RUN + bit, passage::SHARED);
        }
    }

    /// Returns whether a step would pass a corner that the walker keeps off.
    #[inline(always)]
    pub fn cuts_corner(&mut self, (x, y): Cell, to: Cell) -> Result<bool, Stopped> {
        if !self.walk.keeps_off_corners || x == to.0 || y == to.1 {
            return Ok(false);
        }
        let (beside, above) = (self.spot((to.0, y)), self.spot((x, to.1)));
        Ok(!self.is_open(beside)? || !self.is_open(above)?)
    }

    /// Returns what entering a cell costs.
    #[inline(always)]
    pub fn entry_cost(&self, cell: Cell) -> Result<u64, Stopped> {
        let mut total = 1;
        if let Some(cost_of) = self.walk.cost {
            for slot in self.world.grid.occupants(cell) {
                Stopped::unless(self.go_on)?;
                total += u64::from(cost_of(slot)?);
            }
        }
        Ok(total)
    }

    /// Returns the steps between two cells on an empty board.
    #[inline(always)]
    pub fn fewest_steps(&self, from: Cell, to: Cell) -> u64 {
        let (mut across, mut down) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
        if self.walk.wraps {
            across = across.min(self.world.grid.width - across);
            down = down.min(self.world.grid.height - down);
        }
        if self.walk.diagonal {
            across.max(down) as u64
        } else {
            (across + down) as u64
        }
    }

    /// Marks cells with their costs to the nearest goal. It ends at the walker's `start`, if that
    /// is given, and returns the cost from there. That cell is entered whatever is in it.
    ///
    /// A cell's mark is exact if it and the fewest steps from the start add up to less than that
    /// cost. Any other mark is the cost of some route.
    #[inline(always)]
    pub fn run(&mut self, goals: &[Cell], start: Option<Cell>) -> Result<Option<u64>, Stopped> {
        let mut frontier = Frontier::default();
        for &goal in goals {
            let spot = self.spot(goal);
            self.is_open(spot)?;
            self.marks.set_cost(spot.index, 0);
            frontier.push_if(true, goal, self.estimate(goal, 0, start));
        }
        while let Some(cell) = frontier.pop() {
            let cost = self.marks.cost(self.spot(cell).index).unwrap_or_default();
            let has_been_bettered = self.estimate(cell, cost, start) < frontier.level;
            if has_been_bettered {
                continue;
            }
            if Some(cell) == start {
                return Ok(Some(cost));
            }
            Stopped::unless(self.go_on)?;
            let onward = cost + self.entry_cost(cell)?;
            // With the directions written out, each step's offsets are constants.
            self.mark_neighbour(cell, Up, onward, start, &mut frontier)?;
            self.mark_neighbour(cell, Left, onward, start, &mut frontier)?;
            self.mark_neighbour(cell, Down, onward, start, &mut frontier)?;
            self.mark_neighbour(cell, Right, onward, start, &mut frontier)?;
            if self.walk.diagonal {
                for direction in [UpLeft, DownLeft, DownRight, UpRight] {
                    self.mark_neighbour(cell, direction, onward, start, &mut frontier)?;
                }
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn estimate(&self, cell: Cell, cost: u64, start: Option<Cell>) -> u64 {
        cost + start.map_or(0, |start| self.fewest_steps(start, cell))
    }

    #[inline(always)]
    fn mark_neighbour(
        &mut self,
        cell: Cell,
        direction: Direction,
        cost: u64,
        start: Option<Cell>,
        frontier: &mut Frontier,
    ) -> Result<(), Stopped> {
        let Some(next) = self.neighbour(cell, direction) else {
            return Ok(());
        };
        let estimate = self.estimate(next.cell, cost, start);
        if estimate > self.most_cost || self.cuts_corner(cell, next.cell)? {
            return Ok(());
        }
        let is_start = start.is_some_and(|start| self.spot(start).index == next.index);
        let may_enter = self.is_open(next)? | is_start;
        let is_lowered = self.marks.lower_cost(next.index, cost, may_enter);
        frontier.push_if(is_lowered, next.cell, estimate);
        Ok(())
    }
}
