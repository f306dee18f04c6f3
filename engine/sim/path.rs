//! Distance maps and shortest routes for a walker of one cell.

use super::{Cell, Direction, Map, MapKind, SelectorId, World};

#[derive(Default)]
pub struct Walk {
    pub blocked_by: Vec<SelectorId>,
    pub avoid: Vec<Cell>,
    pub diagonal: bool,
    pub wraps: bool,
    pub limit: Option<i32>,
}

const CLOSED: i32 = -1;

impl World {
    pub fn distance_map(&self, goals: &[Cell], walk: &Walk) -> Map {
        self.flood(goals, walk, None)
    }

    pub fn path(&self, from: Cell, to: Cell, walk: &Walk) -> Option<Vec<Direction>> {
        let map = self.flood(&[to], walk, Some(from));
        let (mut cell, mut steps) = (from, Vec::new());
        map.at(from)?;
        while let Some((direction, next)) = map.toward(cell) {
            steps.push(direction);
            cell = next;
        }
        Some(steps)
    }

    /// Breadth first from the goals, and no further than `until`, which counts even where it blocks.
    fn flood(&self, goals: &[Cell], walk: &Walk, until: Option<Cell>) -> Map {
        let (mut corner, mut far) = ((0, 0), (self.grid.width - 1, self.grid.height - 1));
        if let (Some(limit), false, Some(&first)) = (walk.limit, walk.wraps, goals.first()) {
            let low = goals
                .iter()
                .fold(first, |a, b| (a.0.min(b.0), a.1.min(b.1)));
            let high = goals
                .iter()
                .fold(first, |a, b| (a.0.max(b.0), a.1.max(b.1)));
            corner = ((low.0 - limit).max(0), (low.1 - limit).max(0));
            far = ((high.0 + limit).min(far.0), (high.1 + limit).min(far.1));
        }
        let mut map = Map::new(
            MapKind::Distance {
                diagonal: walk.diagonal,
                wraps: walk.wraps,
            },
            corner,
            far,
        );
        let avoided = walk
            .avoid
            .iter()
            .filter(|&&cell| Some(cell) != until)
            .map(|&cell| (cell, CLOSED));
        for (cell, value) in avoided.chain(goals.iter().map(|&cell| (cell, 1))) {
            if let Some(index) = map.index(cell) {
                map.values[index] = value;
            }
        }
        let (mut frontier, mut next) = (goals.to_vec(), Vec::new());
        for steps in 1..=walk.limit.unwrap_or(i32::MAX - 1) {
            if frontier.is_empty() || until.is_some_and(|cell| map.at(cell).is_some()) {
                break;
            }
            for (x, y) in frontier.drain(..) {
                for way in Direction::ways(walk.diagonal) {
                    let cell = (x + way.offset().0, y + way.offset().1);
                    let cell = if walk.wraps && !self.inside(cell) {
                        self.grid.wrap(cell)
                    } else {
                        cell
                    };
                    let Some(index) = map.index(cell).filter(|&index| map.values[index] == 0)
                    else {
                        continue;
                    };
                    if Some(cell) != until
                        && self.holds(cell, |traits| traits.is_any(&walk.blocked_by))
                    {
                        map.values[index] = CLOSED;
                    } else {
                        map.values[index] = steps + 1;
                        next.push(cell);
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut next);
        }
        map
    }
}
