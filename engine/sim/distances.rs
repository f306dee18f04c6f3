//! Distance maps for a walker of one cell.

use super::cell::area;
use super::search::Search;
use super::{Cell, Direction, Map, MapKind, Stopped, Traits, Walk, World};
use std::mem;
use std::num::NonZeroU64;

/// A cell of a distance map that the flood has not come to.
const UNREACHED: i32 = 0;

/// A cell of a distance map that cannot be entered.
const CLOSED: i32 = -1;

/// A cell of a distance map that is no steps from a goal.
const AT_GOAL: i32 = 1;

/// The flood goes on from at most this many cells between two calls of `go_on`.
const CELLS_BETWEEN_POLLS: usize = 4096;

impl World {
    /// Returns the cost from each cell to the nearest goal. The goals must be on the board.
    ///
    /// Fails if `go_on` returns false, or the walk's cost does.
    pub fn distance_map(
        &self,
        goals: &[Cell],
        walk: &Walk,
        go_on: impl Fn() -> bool,
    ) -> Result<Map, Stopped> {
        if walk.is_uniform() {
            self.flood(goals, walk, &go_on)
        } else {
            self.map_with_ways(goals, walk, &go_on)
        }
    }

    /// Goes breadth first from the goals.
    fn flood(
        &self,
        goals: &[Cell],
        walk: &Walk,
        go_on: &impl Fn() -> bool,
    ) -> Result<Map, Stopped> {
        let mut blocked_by = walk.blocked_by.clone();
        blocked_by.sort_unstable();
        let blocks = |traits: &Traits| traits.is_any_of_sorted(&blocked_by);
        let mut map = self.blank_map(goals, walk, walk.limit);
        for &cell in &walk.avoid {
            map.set(cell, CLOSED);
        }
        for &goal in goals {
            map.set(goal, AT_GOAL);
        }
        let mut frontier = goals.to_vec();
        let mut next_frontier = Vec::new();
        for steps in 1..=walk.most_cost() {
            if frontier.is_empty() {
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
                        if self.holds(cell, blocks, go_on)? {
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

    /// With costs or corners, the neighbour that is nearest to a goal may not be the best step. So
    /// the map holds that step as well, also for the cells just beyond the limit.
    fn map_with_ways(
        &self,
        goals: &[Cell],
        walk: &Walk,
        go_on: &impl Fn() -> bool,
    ) -> Result<Map, Stopped> {
        let mut search = Search::new(self, walk, go_on);
        search.run(goals, None)?;
        let mut map = self.blank_map(goals, walk, walk.limit.map(|limit| limit + 1));
        // What the rest of the way costs to someone who steps into each cell.
        let mut onward = vec![None; map.values.len()];
        for (index, cell) in area(map.corner, map.size).enumerate() {
            Stopped::unless(go_on)?;
            if let Some(cost) = search.marks.cost(search.spot(cell).index) {
                map.values[index] = AT_GOAL + cost as i32;
                let total = cost + search.entry_cost(cell)?;
                onward[index] = NonZeroU64::new(total);
            }
        }
        let mut ways = vec![None; map.values.len()];
        for (index, cell) in area(map.corner, map.size).enumerate() {
            Stopped::unless(go_on)?;
            if map.values[index] != AT_GOAL {
                let onward = |next| onward[map.index(next)?];
                ways[index] = best_way(&mut search, walk, cell, onward)?;
            }
        }
        map.ways = ways;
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

    /// Returns a map without values of the area that a walk of so many steps can come from.
    fn blank_map(&self, goals: &[Cell], walk: &Walk, steps: Option<i32>) -> Map {
        let kind = MapKind::Distance {
            diagonal: walk.diagonal,
            wraps: walk.wraps,
        };
        let (corner, far_corner) = self.reach_of(goals, steps.filter(|_| !walk.wraps));
        Map::new(kind, corner, far_corner)
    }

    /// Returns the top left and bottom right cells of the area that a walk can come from.
    fn reach_of(&self, goals: &[Cell], steps: Option<i32>) -> (Cell, Cell) {
        let last_column = self.grid.width - 1;
        let last_row = self.grid.height - 1;
        let limit = match steps {
            Some(limit) if !goals.is_empty() => limit,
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

/// Returns the first of the steps from a cell after which the rest of the way costs least.
fn best_way<F: Fn() -> bool>(
    search: &mut Search<F>,
    walk: &Walk,
    cell: Cell,
    onward: impl Fn(Cell) -> Option<NonZeroU64>,
) -> Result<Option<Direction>, Stopped> {
    let mut best = None;
    let mut least = NonZeroU64::MAX;
    for &direction in Direction::ways(walk.diagonal) {
        if let Some(next) = search.neighbour(cell, direction)
            && let Some(cost) = onward(next.cell)
            && cost < least
            && !search.cuts_corner(cell, next.cell)?
        {
            best = Some(direction);
            least = cost;
        }
    }
    Ok(best)
}
