//! Placing a game's screen in the window.

use crate::{content::Rect, shell::platform::Point};

/// A whole scale keeps pixels square, and is used if it is at least this share of the largest.
const LEAST_SHARE_FOR_WHOLE_SCALE: f32 = 0.8;

/// Where a game's screen is in the window.
#[derive(Clone, Copy)]
pub struct Fit {
    /// Where its top left corner is.
    pub origin: Point,
    /// The window's pixels to one of the game's.
    pub scale: f32,
}

impl Fit {
    /// Leaves every position as it is.
    pub const UNSCALED: Self = Self {
        origin: (0.0, 0.0),
        scale: 1.0,
    };

    /// Centres a screen in a room, about as large as the room allows.
    pub fn new((width, height): (f32, f32), room: Rect) -> Self {
        let largest = (room.width / width).min(room.height / height).max(0.01);
        let scale = if largest.floor() / largest >= LEAST_SHARE_FOR_WHOLE_SCALE {
            largest.floor()
        } else {
            largest
        };
        let left = room.x + (room.width - width * scale) / 2.0;
        let top = room.y + (room.height - height * scale) / 2.0;
        Self {
            origin: (left.round(), top.round()),
            scale,
        }
    }

    /// Returns where a point of the window is on the game's screen.
    pub fn to_game(self, (x, y): Point) -> Point {
        (
            (x - self.origin.0) / self.scale,
            (y - self.origin.1) / self.scale,
        )
    }

    /// Returns where a point of the game's screen is in the window.
    pub fn point(self, (x, y): Point) -> Point {
        (
            self.origin.0 + x * self.scale,
            self.origin.1 + y * self.scale,
        )
    }

    /// Returns where an area of the game's screen is in the window.
    pub fn area(self, area: Rect) -> Rect {
        let (x, y) = self.point((area.x, area.y));
        Rect::new(x, y, area.width * self.scale, area.height * self.scale)
    }
}
