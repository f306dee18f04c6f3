//! One picture, placed on the screen.

use crate::{
    content::{Content, Rect, Sprite, Turn},
    sim::Direction,
};

/// A picture that is flipped first, then fills an area, and is then turned about its middle.
#[derive(Clone, Copy)]
pub struct Stamp {
    /// Its place among the sprites' pictures.
    pub picture: usize,
    pub area: Rect,
    /// The part of the picture to show, from 0 to 1.
    pub part: Rect,
    /// Whether left and right change places.
    pub is_mirrored: bool,
    /// Whether top and bottom change places.
    pub is_upside_down: bool,
    /// Clockwise. Whole quarter turns meet their neighbours without a seam.
    pub radians: f32,
    /// Whether it is scaled as a photograph is, and not as pixel art.
    pub is_smooth: bool,
}

/// Turns a point clockwise about another.
pub(super) fn turned_about(middle: (f32, f32), (x, y): (f32, f32), radians: f32) -> (f32, f32) {
    let (sine, cosine) = libm::sincosf(radians);
    let (dx, dy) = (x - middle.0, y - middle.1);
    (
        middle.0 + dx * cosine - dy * sine,
        middle.1 + dx * sine + dy * cosine,
    )
}

impl Stamp {
    /// The whole of a picture in an area, neither flipped nor turned.
    pub fn plain(picture: usize, area: Rect) -> Self {
        Self {
            picture,
            area,
            part: Rect::new(0.0, 0.0, 1.0, 1.0),
            is_mirrored: false,
            is_upside_down: false,
            radians: 0.0,
            is_smooth: false,
        }
    }

    /// One frame of a sprite, with its middle at a screen position. The frames repeat.
    pub fn new(
        content: &Content,
        sprite: &Sprite,
        frame: u64,
        facing: Direction,
        middle: (f32, f32),
        scale: f32,
    ) -> Self {
        let (frames, is_mirrored) = sprite.frames(facing);
        let picture = frames.start + (frame % frames.len() as u64) as usize;
        let (width, height) = content.sprites.pictures[picture].dimensions();
        let area = Rect::around(middle, width as f32 * scale, height as f32 * scale);
        let (dx, dy) = facing.offset();
        let radians = match sprite.turn {
            Turn::Rotate => libm::atan2f(dy as f32, dx as f32),
            Turn::Never | Turn::Mirror => 0.0,
        };
        Self {
            is_mirrored,
            radians,
            is_smooth: sprite.is_smooth,
            ..Self::plain(picture, area)
        }
    }

    /// Stretches it along its own sides, from a point. A negative factor flips it.
    pub fn stretched(self, from: (f32, f32), (across, down): (f32, f32)) -> Self {
        if (across, down) == (1.0, 1.0) {
            return self;
        }
        let (x, y) = self.area.middle();
        let middle = (from.0 + (x - from.0) * across, from.1 + (y - from.1) * down);
        let (width, height) = (self.area.width * across, self.area.height * down);
        Self {
            area: Rect::around(middle, width.abs(), height.abs()),
            is_mirrored: self.is_mirrored != (across < 0.0),
            is_upside_down: self.is_upside_down != (down < 0.0),
            ..self
        }
    }

    /// Turns it further clockwise, about a point.
    pub fn turned(self, about: (f32, f32), degrees: f32) -> Self {
        if degrees == 0.0 {
            return self;
        }
        let radians = degrees.to_radians();
        let middle = turned_about(about, self.area.middle(), radians);
        Self {
            area: Rect::around(middle, self.area.width, self.area.height),
            radians: self.radians + radians,
            ..self
        }
    }

    /// The quarter that lies towards a corner, such as (-1, -1) for the top left.
    pub(super) fn quarter(self, (dx, dy): (i32, i32)) -> Self {
        let part = Rect::new(dx.max(0) as f32 / 2.0, dy.max(0) as f32 / 2.0, 0.5, 0.5);
        let area = self.area.part(part);
        Self { area, part, ..self }
    }
}
