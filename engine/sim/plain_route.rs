//! The route of a [plain](Walk::is_plain) walk, by an A* that takes a strip of cells at once.
//!
//! The search spreads from the goal to the start. Each of its steps either comes nearer to the
//! start, or is a *detour*, which goes further from it and so makes the route two steps longer. The
//! first round reaches all the cells that need no detour, the second those that need one, and so on
//! until a round reaches the start.

use super::strips::{STRIP, StripNumber, Strips, bit_of};
use super::{Cell, Direction, Stopped, Walk, World};
use std::collections::VecDeque;

const LEFTMOST: u64 = 1;
const RIGHTMOST: u64 = 1 << (STRIP - 1);

struct PlainSearch<'a, F> {
    strips: Strips<'a>,
    start: Cell,
    go_on: &'a F,
    /// The strips that have waiting cells.
    queue: VecDeque<StripNumber>,
}

impl World {
    /// Returns what [`Self::path`] does.
    pub(super) fn plain_route(
        &self,
        from: Cell,
        to: Cell,
        walk: &Walk,
        go_on: impl Fn() -> bool,
    ) -> Result<Option<Vec<Direction>>, Stopped> {
        let mut strips = Strips::new(self, &walk.blocked_by);
        for &cell in &walk.avoid {
            strips.set_open(cell, false);
        }
        strips.set_open(from, true);
        strips.set_open(to, true);
        let mut search = PlainSearch {
            strips,
            start: from,
            go_on: &go_on,
            queue: VecDeque::new(),
        };
        let Some(detours) = search.count_detours(to, walk.most_cost())? else {
            return Ok(None);
        };
        search.follow(to, detours).map(Some)
    }
}

impl<F: Fn() -> bool> PlainSearch<'_, F> {
    /// Returns how many detours a shortest route has, if there is one of at most so many steps.
    fn count_detours(&mut self, goal: Cell, most_steps: i32) -> Result<Option<i32>, Stopped> {
        self.come_to(goal, bit_of(goal));
        let mut newly_reached = Vec::new();
        let mut detours = 0;
        while !self.queue.is_empty() && fewest_steps(self.start, goal) + 2 * detours <= most_steps {
            while let Some(number) = self.queue.pop_front() {
                Stopped::unless(self.go_on)?;
                let cells = self.reach_along_row(number, detours)?;
                let corner = self.strips[number].corner;
                self.step_nearer(corner, cells);
                newly_reached.push((corner, cells));
            }
            if self.is_reached_with(self.start, detours) {
                return Ok(Some(detours));
            }
            for (corner, cells) in newly_reached.drain(..) {
                self.step_further(corner, cells);
            }
            detours += 1;
        }
        Ok(None)
    }

    /// Has some cells wait, unless they are blocked or reached. `place` is any cell of their strip.
    #[inline(always)]
    fn come_to(&mut self, place: Cell, cells: u64) {
        let Some(number) = self.strips.holding(place) else {
            return;
        };
        let strip = &mut self.strips[number];
        let fresh = cells & strip.open & !strip.reached;
        if fresh != 0 && strip.waiting == 0 {
            self.queue.push_back(number);
        }
        strip.waiting |= fresh;
    }

    /// Reaches a strip's waiting cells, and those that lie open from them towards the start's
    /// column. Returns them all.
    #[inline(always)]
    fn reach_along_row(&mut self, number: StripNumber, detours: i32) -> Result<u64, Stopped> {
        loop {
            let strip = &mut self.strips[number];
            let free = strip.open & !strip.reached;
            let column = self.start.0 - strip.corner.0;
            let cells = spread_right(strip.waiting, free & leftmost_cells(column + 1))
                | spread_left(strip.waiting, free & !leftmost_cells(column));
            let unknown = cells & strip.shared;
            if unknown == 0 {
                strip.waiting = 0;
                strip.reached |= cells;
                if detours % 2 == 1 {
                    strip.odd |= cells;
                }
                return Ok(cells);
            }
            self.strips.look_into(number, unknown, self.go_on)?;
        }
    }

    /// Takes each step out of a strip that comes nearer to the start.
    #[inline(always)]
    fn step_nearer(&mut self, (left, y): Cell, cells: u64) {
        let (start_x, start_y) = self.start;
        if y != start_y {
            self.come_to((left, y + (start_y - y).signum()), cells);
        }
        if start_x >= left + STRIP && cells & RIGHTMOST != 0 {
            self.come_to((left + STRIP, y), LEFTMOST);
        }
        if start_x < left && cells & LEFTMOST != 0 {
            self.come_to((left - STRIP, y), RIGHTMOST);
        }
    }

    /// Takes each detour from these cells. Any other step along the row finds its cell reached.
    #[inline(always)]
    fn step_further(&mut self, (left, y): Cell, cells: u64) {
        if y <= self.start.1 {
            self.come_to((left, y - 1), cells);
        }
        if y >= self.start.1 {
            self.come_to((left, y + 1), cells);
        }
        self.come_to((left, y), (cells << 1) | (cells >> 1));
        if cells & RIGHTMOST != 0 {
            self.come_to((left + STRIP, y), LEFTMOST);
        }
        if cells & LEFTMOST != 0 {
            self.come_to((left - STRIP, y), RIGHTMOST);
        }
    }

    /// Walks from the start to the goal, each time by the first step that is on a shortest route.
    fn follow(&mut self, goal: Cell, mut detours: i32) -> Result<Vec<Direction>, Stopped> {
        let length = fewest_steps(self.start, goal) + 2 * detours;
        let mut steps = Vec::with_capacity(length as usize);
        let mut cell = self.start;
        for _ in 0..length {
            Stopped::unless(self.go_on)?;
            for &direction in Direction::ways(false) {
                let next = direction.ahead_of(cell);
                let is_detour = fewest_steps(self.start, next) < fewest_steps(self.start, cell);
                let detours_left = detours - i32::from(is_detour);
                if self.is_reached_with(next, detours_left) {
                    steps.push(direction);
                    (cell, detours) = (next, detours_left);
                    break;
                }
            }
        }
        Ok(steps)
    }

    /// Returns whether a cell's way to the goal has so many detours. It must be known to have
    /// either that many, one more or no way at all, since only the lowest bit of the count is kept.
    #[inline(always)]
    fn is_reached_with(&mut self, cell: Cell, detours: i32) -> bool {
        let Some(number) = self.strips.holding(cell) else {
            return false;
        };
        let strip = &self.strips[number];
        let alike = if detours % 2 == 0 {
            strip.reached & !strip.odd
        } else {
            strip.odd
        };
        alike & bit_of(cell) != 0
    }
}

/// Returns the steps between two cells on an empty board.
fn fewest_steps(from: Cell, to: Cell) -> i32 {
    (from.0 - to.0).abs() + (from.1 - to.1).abs()
}

/// Returns so many of a strip's cells, from the left. The count may be any number.
fn leftmost_cells(count: i32) -> u64 {
    !u64::MAX.unbounded_shl(count.max(0) as u32)
}

/// Returns the free cells that steps to the right lead to from the free seeds, and those seeds.
/// Adding a seed's bit carries through all the free bits above it.
fn spread_right(seeds: u64, free: u64) -> u64 {
    let seeds = seeds & free;
    let changed = free.wrapping_add(seeds) ^ free;
    seeds | (changed & free)
}

/// The same to the left.
fn spread_left(seeds: u64, free: u64) -> u64 {
    spread_right(seeds.reverse_bits(), free.reverse_bits()).reverse_bits()
}
