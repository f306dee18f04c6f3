//! How an entity is drawn.

use super::Color;

/// The fields of a kind or an entity that only drawing reads.
#[derive(Clone, Debug)]
pub struct Look {
    /// The number of its sprite, if it has one.
    pub sprite: Option<u32>,
    /// The colour of the block that is drawn if it has no sprite.
    pub color: Color,
    /// Higher layers are drawn later.
    pub layer: f32,
    /// It multiplies the sprite's colours.
    pub tint: Color,
    /// A frame, from 0, to show instead of animating.
    pub frame: Option<usize>,
    /// It multiplies the sprite's size.
    pub scale: f32,
    /// They multiply its width and its height besides. A negative one flips it.
    pub stretch: (f32, f32),
    /// How far it is turned clockwise about its middle.
    pub degrees: f32,
    /// Pixels that are added to where it is drawn.
    pub shift: (f32, f32),
    /// It is shown and hidden in turn for this long, unless that is 0.
    pub blink_ticks: u64,
    /// Whether it is left out.
    pub hidden: bool,
    /// How long a step takes on screen.
    pub glide_ticks: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            sprite: None,
            color: Color([0x90, 0x90, 0x98, 255]),
            layer: 0.0,
            tint: Color::WHITE,
            frame: None,
            scale: 1.0,
            stretch: (1.0, 1.0),
            degrees: 0.0,
            shift: (0.0, 0.0),
            blink_ticks: 0,
            hidden: false,
            glide_ticks: 1.0,
        }
    }
}
