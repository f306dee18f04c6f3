//! A* from the goals to a walker, which without a walker is Dijkstra's search of the whole board.

use super::frontier::Frontier;
use super::marks::{Marks, passage};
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
        for &cell in walk.avoid.iter().filter(|&&cell| grid.inside(cell)) {
            marks.set_passage(grid.index(cell), passage::BLOCKED);
        }
        let mut blocked_by = walk.blocked_by.clone();
        blocked_by.sort_unstable();
        Self {
            world,
            walk,
            go_on,
            blocked_by,
            marks,
        }
    }

    /// The cell must be on the board.
    #[inline(always)]
    pub fn spot(&self, cell: Cell) -> Spot {
        let index = self.world.grid.index(cell);
        Spot { cell, index }
    }

    /// Returns `None` past the edge of the board.
    #[inline(always)]
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Spot> {
        let ahead = direction.ahead_of(cell);
        if self.world.inside(ahead) {
            Some(self.spot(ahead))
        } else if self.walk.wraps {
            Some(self.spot(self.world.grid.wrap(ahead)))
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn is_open(&mut self, spot: Spot) -> Result<bool, Stopped> {
        let known = self.marks.passage(spot.index);
        if known != passage::UNEXAMINED {
            return Ok(known != passage::BLOCKED);
        }
        let blocks = |traits: &Traits| traits.is_any_of_sorted(&self.blocked_by);
        let is_blocked = self.world.holds(spot.cell, blocks, self.go_on)?;
        let found = if is_blocked {
            passage::BLOCKED
        } else {
            passage::OPEN
        };
        self.marks.set_passage(spot.index, found);
        Ok(!is_blocked)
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
    pub fn run(&mut self, goals: &[Cell], start: Option<Cell>) -> Result<Option<u64>, Stopped> {
        let mut frontier = Frontier::default();
        for &goal in goals {
            let spot = self.spot(goal);
            self.is_open(spot)?;
            self.marks.set_cost(spot.index, 0);
            frontier.push(goal, self.estimate(goal, 0, start));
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
            self.mark_neighbours(cell, onward, start, &mut frontier)?;
        }
        Ok(None)
    }

    #[inline(always)]
    fn estimate(&self, cell: Cell, cost: u64, start: Option<Cell>) -> u64 {
        cost + start.map_or(0, |start| self.fewest_steps(start, cell))
    }

    #[inline(always)]
    fn mark_neighbours(
        &mut self,
        cell: Cell,
        cost: u64,
        start: Option<Cell>,
        frontier: &mut Frontier,
    ) -> Result<(), Stopped> {
        let most = self.walk.most_cost() as u64;
        for &direction in Direction::ways(self.walk.diagonal) {
            let Some(next) = self.neighbour(cell, direction) else {
                continue;
            };
            if self.marks.cost(next.index).is_some_and(|old| old <= cost) {
                continue;
            }
            let may_enter = self.is_open(next)? || Some(next.cell) == start;
            if !may_enter || self.cuts_corner(cell, next.cell)? {
                continue;
            }
            let estimate = self.estimate(next.cell, cost, start);
            if estimate <= most {
                self.marks.set_cost(next.index, cost);
                frontier.push(next.cell, estimate);
            }
        }
        Ok(())
    }
}
