//! Distance maps and shortest routes for a walker of one cell.

use super::{Cell, Direction, Map, MapKind, SelectorId, Stopped, Traits, World};
use std::mem;

/// A cell of a distance map that the flood has not come to.
const UNREACHED: i32 = 0;

/// A cell of a distance map that cannot be entered.
const CLOSED: i32 = -1;

/// A cell of a distance map that is no steps from a goal.
const AT_GOAL: i32 = 1;

/// The flood goes on from at most this many cells between two calls of `go_on`.
const CELLS_BETWEEN_POLLS: usize = 4096;

/// How a walker may move.
#[derive(Default)]
pub struct Walk {
    /// What it cannot enter, in any order.
    pub blocked_by: Vec<SelectorId>,
    /// Cells that it does not enter.
    pub avoid: Vec<Cell>,
    /// Whether it has eight directions, and not four.
    pub diagonal: bool,
    /// Whether it leaves by one edge of the board and comes in at the other.
    pub wraps: bool,
    /// The most steps that it takes.
    pub limit: Option<i32>,
}

impl World {
    /// Returns the steps from each cell to the nearest goal. The goals must be on the board.
    ///
    /// Fails if `go_on` returns false.
    pub fn distance_map(
        &self,
        goals: &[Cell],
        walk: &Walk,
        go_on: impl Fn() -> bool,
    ) -> Result<Map, Stopped> {
        self.flood(goals, walk, None, &go_on)
    }

    /// Returns the steps of a shortest route between two cells of the board, if there is a route.
    ///
    /// Fails if `go_on` returns false.
    pub fn path(
        &self,
        from: Cell,
        to: Cell,
        walk: &Walk,
        go_on: impl Fn() -> bool,
    ) -> Result<Option<Vec<Direction>>, Stopped> {
        let map = self.flood(&[to], walk, Some(from), &go_on)?;
        if map.at(from).is_none() {
            return Ok(None);
        }
        let mut steps = Vec::new();
        let mut cell = from;
        while let Some((direction, next)) = map.toward(cell) {
            Stopped::unless(&go_on)?;
            steps.push(direction);
            cell = next;
        }
        Ok(Some(steps))
    }

    /// Goes breadth first from the goals. It ends on reaching the walker's `start`, if that is
    /// given, and enters that cell whatever is in it.
    fn flood(
        &self,
        goals: &[Cell],
        walk: &Walk,
        start: Option<Cell>,
        go_on: &impl Fn() -> bool,
    ) -> Result<Map, Stopped> {
        let mut blocked_by = walk.blocked_by.clone();
        blocked_by.sort_unstable();
        let blocks = |traits: &Traits| traits.is_any_of_sorted(&blocked_by);
        let mut map = self.unflooded_map(goals, walk, start);
        let mut frontier = goals.to_vec();
        let mut next_frontier = Vec::new();
        for steps in 1..=walk.limit.unwrap_or(i32::MAX - AT_GOAL) {
            if frontier.is_empty() || start.is_some_and(|cell| map.at(cell).is_some()) {
                break;
            }
            for cells in frontier.chunks(CELLS_BETWEEN_POLLS) {
                Stopped::unless(go_on)?;
                for &from in cells {
                    for &direction in Direction::ways(walk.diagonal) {
                        let cell = self.neighbour(from, direction, walk.wraps);
                        let index = match map.index(cell) {
                            Some(index) if map.values[index] == UNREACHED => index,
                            _ => continue,
                        };
                        if Some(cell) != start && self.holds(cell, blocks, go_on)? {
                            map.values[index] = CLOSED;
                        } else {
                            map.values[index] = AT_GOAL + steps;
                            next_frontier.push(cell);
                        }
                    }
                }
            }
            frontier.clear();
            mem::swap(&mut frontier, &mut next_frontier);
        }
        Ok(map)
    }

    #[inline(always)]
    fn neighbour(&self, cell: Cell, direction: Direction, wraps: bool) -> Cell {
        let ahead = direction.ahead_of(cell);
        if wraps && !self.inside(ahead) {
            return self.grid.wrap(ahead);
        }
        ahead
    }

    /// Returns a map in which only the goals and the avoided cells are marked.
    fn unflooded_map(&self, goals: &[Cell], walk: &Walk, start: Option<Cell>) -> Map {
        let kind = MapKind::Distance {
            diagonal: walk.diagonal,
            wraps: walk.wraps,
        };
        let (corner, far_corner) = self.reach_of(goals, walk);
        let mut map = Map::new(kind, corner, far_corner);
        for &cell in &walk.avoid {
            if Some(cell) != start {
                map.set(cell, CLOSED);
            }
        }
        for &goal in goals {
            map.set(goal, AT_GOAL);
        }
        map
    }

    /// Returns the top left and bottom right cells of the area that a walk can come from.
    fn reach_of(&self, goals: &[Cell], walk: &Walk) -> (Cell, Cell) {
        let last_column = self.grid.width - 1;
        let last_row = self.grid.height - 1;
        let limit = match walk.limit {
            Some(limit) if !walk.wraps && !goals.is_empty() => limit,
            _ => return ((0, 0), (last_column, last_row)),
        };
        let (mut left, mut top) = goals[0];
        let (mut right, mut bottom) = goals[0];
        for &(x, y) in goals {
            left = left.min(x);
            top = top.min(y);
            right = right.max(x);
            bottom = bottom.max(y);
        }
        let corner = ((left - limit).max(0), (top - limit).max(0));
        let far_corner = (
            (right + limit).min(last_column),
            (bottom + limit).min(last_row),
        );
        (corner, far_corner)
    }
}
