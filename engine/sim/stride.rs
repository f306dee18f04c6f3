//! How far one round takes a mover under `go`: at most to the next centre.

use super::{Direction, UNIT, entity::HALF};

#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// It sets off from the middle of its cell, so the cell ahead must not block it.
    pub leaves_centre: bool,
    /// It passes halfway, into the cell ahead.
    pub enters: bool,
    pub distance: i32,
    /// Afterwards, from the centre of the cell that it is then in.
    pub offset: (i32, i32),
}

fn shrink(value: i32, by: i32) -> i32 {
    value.signum() * (value.abs() - by).max(0)
}

impl Stride {
    pub const STEP: Self = Self {
        leaves_centre: false,
        enters: true,
        distance: 0,
        offset: (0, 0),
    };

    pub fn plan((x, y): (i32, i32), direction: Direction, left: i32, cuts_corners: bool) -> Self {
        let (dx, dy) = direction.offset();
        let diagonal = dx != 0 && dy != 0;
        if diagonal && x * dx != y * dy {
            let distance = left.min(x.abs().max(y.abs()));
            let offset = (shrink(x, distance), shrink(y, distance));
            return Self {
                leaves_centre: false,
                enters: false,
                distance,
                offset,
            };
        }
        let (along, aside) = match (dx, dy) {
            (0, _) => (y * dy, x),
            (_, 0) => (x * dx, y),
            _ => (x * dx, 0),
        };
        let (distance, ahead) = if aside != 0 && !cuts_corners {
            (left.min(aside.abs()), along)
        } else {
            let distance = left.min(if along < 0 { -along } else { UNIT - along });
            (distance, along + distance)
        };
        let enters = ahead != along && ahead >= HALF;
        let (ahead, aside) = (
            if enters { ahead - UNIT } else { ahead },
            shrink(aside, distance),
        );
        let axis = |d: i32| if d == 0 { aside } else { ahead * d };
        Self {
            leaves_centre: along == 0,
            enters,
            distance,
            offset: (axis(dx), axis(dy)),
        }
    }

    /// The same stride, cut short at the border of the cell ahead.
    pub fn until_halfway((x, y): (i32, i32), direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        let distance = HALF - if dx != 0 { x * dx } else { y * dy };
        let axis = |d: i32, from: i32| {
            if d == 0 {
                shrink(from, distance)
            } else {
                HALF * d
            }
        };
        Self {
            leaves_centre: false,
            enters: false,
            distance,
            offset: (axis(dx, x), axis(dy, y)),
        }
    }
}
