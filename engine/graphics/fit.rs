//! Placing a game's screen in the window.

use super::draw_list::Point;
use crate::content::{Content, EngineVersion, Rect};

/// Release 0.1 used a whole scale if it is at least this share of the largest.
const LEAST_SHARE_FOR_WHOLE_SCALE: f32 = 0.8;

/// Where a game's screen is in the window.
#[derive(Clone, Copy)]
pub struct Fit {
    /// Where its top left corner is.
    pub origin: Point,
    /// The window's pixels to one of the game's.
    pub scale: f32,
}

fn largest_scale((width, height): (f32, f32), room: Rect) -> f32 {
    (room.width / width).min(room.height / height).max(0.01)
}

impl Fit {
    /// Leaves every position as it is.
    pub const UNSCALED: Self = Self {
        origin: (0.0, 0.0),
        scale: 1.0,
    };

    /// Centres a game's screen in a room, and fills that as far as its shape allows. A game for
    /// release 0.1 keeps the scale that it had there.
    pub fn of_game(content: &Content, screen: (f32, f32), room: Rect) -> Self {
        if content.engine_version == EngineVersion::FIRST {
            return Self::new(screen, room);
        }
        Self::filling(screen, room)
    }

    /// Centres a screen in a room, and fills that as far as its shape allows.
    pub fn filling(screen: (f32, f32), room: Rect) -> Self {
        Self::centred(screen, room, largest_scale(screen, room))
    }

    /// Centres a screen in a room, at a whole scale if that is nearly as large as the room allows.
    pub fn new(screen: (f32, f32), room: Rect) -> Self {
        let largest = largest_scale(screen, room);
        if largest.floor() / largest >= LEAST_SHARE_FOR_WHOLE_SCALE {
            return Self::centred(screen, room, largest.floor());
        }
        Self::centred(screen, room, largest)
    }

    fn centred((width, height): (f32, f32), room: Rect, scale: f32) -> Self {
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

    /// Does as `area` does, but in whole pixels. Areas that share an edge still do afterwards.
    pub fn whole_pixels(self, area: Rect) -> Rect {
        let snapped = |corner| {
            let (x, y) = self.point(corner);
            Rect::new(x, y, 0.0, 0.0).snapped()
        };
        let [first, _, last, _] = area.corners().map(snapped);
        Rect::new(first.x, first.y, last.x - first.x, last.y - first.y)
    }

    /// Returns where an area of the game's screen is in the window.
    pub fn area(self, area: Rect) -> Rect {
        let (x, y) = self.point((area.x, area.y));
        Rect::new(x, y, area.width * self.scale, area.height * self.scale)
    }
}
