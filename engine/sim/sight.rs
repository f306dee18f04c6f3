//! Lines of sight.

use super::cell::area;
use super::{Cell, Direction, Map, MapKind, Stopped, World};

/// A cell that is exactly on the edge of a cone is inside it, whatever rounding makes of it.
const CONE_TOLERANCE: f64 = 1e-9;

/// A field of view.
#[derive(Clone, Copy)]
pub struct Cone {
    /// The way that its middle points.
    pub direction: Direction,
    /// Its whole angle, from edge to edge.
    pub degrees: f64,
}

impl Cone {
    /// Returns a test of whether an offset from its tip is inside it.
    fn test(self) -> impl Fn(i32, i32) -> bool {
        let (ahead_x, ahead_y) = self.direction.offset();
        let ahead_squared = ahead_x * ahead_x + ahead_y * ahead_y;
        let edge_cosine = libm::cos(self.degrees.to_radians() / 2.0);
        move |dx, dy| {
            let dot_product = f64::from(dx * ahead_x + dy * ahead_y);
            let lengths = f64::from((dx * dx + dy * dy) * ahead_squared).sqrt();
            dot_product >= edge_cosine * lengths - CONE_TOLERANCE
        }
    }
}

impl World {
    /// Returns whether nothing opaque lies between two cells of the board. The line is tried both
    /// ways, so that sight is symmetric.
    ///
    /// Fails if `go_on` returns false.
    pub fn sees(&self, from: Cell, to: Cell, go_on: impl Fn() -> bool) -> Result<bool, Stopped> {
        Ok(self.is_clear(from, to, &go_on)? || self.is_clear(to, from, &go_on)?)
    }

    /// Follows Bresenham's line. Its two ends may be opaque.
    fn is_clear(&self, from: Cell, to: Cell, go_on: &impl Fn() -> bool) -> Result<bool, Stopped> {
        let is_opaque = |cell| self.holds(cell, |traits| traits.opaque, go_on);
        let (mut x, mut y) = from;
        let width = (to.0 - x).abs();
        let height = (to.1 - y).abs();
        let step_x = (to.0 - x).signum();
        let step_y = (to.1 - y).signum();
        let mut error = width - height;
        while (x, y) != to {
            let changes_column = 2 * error >= -height;
            let changes_row = 2 * error <= width;
            // There is no peeking between two walls that touch at a corner.
            if changes_column
                && changes_row
                && is_opaque((x + step_x, y))?
                && is_opaque((x, y + step_y))?
            {
                return Ok(false);
            }
            if changes_column {
                x += step_x;
                error -= height;
            }
            if changes_row {
                y += step_y;
                error += width;
            }
            if (x, y) != to && is_opaque((x, y))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns a map with 1 in each cell that is seen from a cell of the board, within a circle
    /// and perhaps a cone.
    ///
    /// Fails if `go_on` returns false.
    pub fn sight_map(
        &self,
        (x, y): Cell,
        range: i32,
        cone: Option<Cone>,
        go_on: impl Fn() -> bool,
    ) -> Result<Map, Stopped> {
        let corner = ((x - range).max(0), (y - range).max(0));
        let right = (x + range).min(self.grid.width - 1);
        let bottom = (y + range).min(self.grid.height - 1);
        let mut map = Map::new(MapKind::Sight, corner, (right, bottom));
        let cone_test = cone.map(Cone::test);
        for (value, cell) in map.values.iter_mut().zip(area(map.corner, map.size)) {
            let dx = cell.0 - x;
            let dy = cell.1 - y;
            let is_in_range = dx * dx + dy * dy <= range * range;
            if is_in_range && cone_test.as_ref().is_none_or(|is_inside| is_inside(dx, dy)) {
                Stopped::unless(&go_on)?;
                *value = i32::from(self.sees((x, y), cell, &go_on)?);
            }
        }
        Ok(map)
    }
}
