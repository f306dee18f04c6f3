//! Lines of sight.

use super::{Cell, Direction, Map, MapKind, World, entity::area};

#[derive(Clone, Copy)]
pub struct Cone {
    pub direction: Direction,
    pub degrees: f64,
}

impl World {
    /// Whether nothing opaque lies between two cells. Trying both ways makes it symmetric.
    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        self.is_clear(from, to) || self.is_clear(to, from)
    }

    fn is_clear(&self, (mut x, mut y): Cell, to: Cell) -> bool {
        let opaque = |cell| self.holds(cell, |traits| traits.opaque);
        let (dx, dy) = ((to.0 - x).abs(), -(to.1 - y).abs());
        let (step_x, step_y, mut error) = ((to.0 - x).signum(), (to.1 - y).signum(), dx + dy);
        while (x, y) != to {
            let (across, down) = (2 * error >= dy, 2 * error <= dx);
            // No peeking between two walls that touch at a corner.
            if across && down && opaque((x + step_x, y)) && opaque((x, y + step_y)) {
                return false;
            }
            if across {
                (x, error) = (x + step_x, error + dy);
            }
            if down {
                (y, error) = (y + step_y, error + dx);
            }
            if (x, y) != to && opaque((x, y)) {
                return false;
            }
        }
        true
    }

    pub fn sight_map(&self, (x, y): Cell, range: i32, cone: Option<Cone>) -> Map {
        let far = (
            (x + range).min(self.grid.width - 1),
            (y + range).min(self.grid.height - 1),
        );
        let mut map = Map::new(
            MapKind::Sight,
            ((x - range).max(0), (y - range).max(0)),
            far,
        );
        let cone = cone.map(|cone| {
            (
                cone.direction.offset(),
                libm::cos(cone.degrees.to_radians() / 2.0),
            )
        });
        for (value, cell) in map.values.iter_mut().zip(area(map.corner, map.size)) {
            let (dx, dy) = (cell.0 - x, cell.1 - y);
            let square = dx * dx + dy * dy;
            let in_cone = cone.is_none_or(|((ahead_x, ahead_y), cosine)| {
                let lengths = f64::from(square * (ahead_x * ahead_x + ahead_y * ahead_y)).sqrt();
                f64::from(dx * ahead_x + dy * ahead_y) >= cosine * lengths - 1e-9
            });
            *value = i32::from(square <= range * range && in_cone && self.sees((x, y), cell));
        }
        map
    }
}
