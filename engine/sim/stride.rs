//! How far one round takes a mover under `go`: at most to the next centre.

use super::cell::HALF;
use super::{Direction, UNIT};

/// One round's part of a move. Lengths are in [`UNIT`]s.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    /// Whether it sets off from the middle of its cell, so that the cell ahead must not block it.
    pub leaves_centre: bool,
    /// Whether it passes halfway, into the cell ahead.
    pub enters: bool,
    /// How much of the tick's speed it uses up.
    pub distance: i32,
    /// Where it ends, from the centre of the cell that it is then in.
    pub offset: (i32, i32),
}

impl Stride {
    /// A step goes straight to the centre of the cell ahead, and uses up no speed.
    pub const STEP: Self = Self {
        leaves_centre: false,
        enters: true,
        distance: 0,
        offset: (0, 0),
    };

    /// Plans the stride of a mover at an offset, who may still go `left` in this tick.
    pub fn plan((x, y): (i32, i32), direction: Direction, left: i32, cuts_corners: bool) -> Self {
        let (dx, dy) = direction.offset();
        let is_diagonal = dx != 0 && dy != 0;
        if is_diagonal && x * dx != y * dy {
            return Self::towards_centre((x, y), left);
        }
        // How far past the centre it is in its direction, and how far beside its lane.
        let (along, aside) = match (dx, dy) {
            (0, _) => (y * dy, x),
            (_, 0) => (x * dx, y),
            _ => (x * dx, 0),
        };
        let returns_to_lane_first = aside != 0 && !cuts_corners;
        let (distance, mut new_along) = if returns_to_lane_first {
            (left.min(aside.abs()), along)
        } else {
            let to_next_centre = if along < 0 { -along } else { UNIT - along };
            let distance = left.min(to_next_centre);
            (distance, along + distance)
        };
        let enters = new_along != along && new_along >= HALF;
        if enters {
            new_along -= UNIT;
        }
        let new_aside = towards_zero(aside, distance);
        let on_axis = |step: i32| {
            if step == 0 {
                new_aside
            } else {
                new_along * step
            }
        };
        Self {
            leaves_centre: along == 0,
            enters,
            distance,
            offset: (on_axis(dx), on_axis(dy)),
        }
    }

    /// A mover who is off its diagonal goes back to the centre before it sets off.
    #[inline]
    fn towards_centre((x, y): (i32, i32), left: i32) -> Self {
        let distance = left.min(x.abs().max(y.abs()));
        Self {
            leaves_centre: false,
            enters: false,
            distance,
            offset: (towards_zero(x, distance), towards_zero(y, distance)),
        }
    }

    /// Plans a stride that is cut short at the border of the cell ahead.
    pub fn until_halfway((x, y): (i32, i32), direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        let along = if dx != 0 { x * dx } else { y * dy };
        let distance = HALF - along;
        let on_axis = |step: i32, from: i32| match step {
            0 => towards_zero(from, distance),
            _ => HALF * step,
        };
        Self {
            leaves_centre: false,
            enters: false,
            distance,
            offset: (on_axis(dx, x), on_axis(dy, y)),
        }
    }
}

fn towards_zero(value: i32, by: i32) -> i32 {
    value.signum() * (value.abs() - by).max(0)
}
