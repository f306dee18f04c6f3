//! Shaking the screen, which is no part of the match.

use super::{draw_list::Point, jitter::Jitter};

/// A shake that dies away.
#[derive(Default)]
pub struct Shake {
    pixels: f32,
    pixels_lost_per_second: f32,
    jitter: Jitter,
}

impl Shake {
    /// Begins a shake, unless a stronger one is under way.
    pub fn start(&mut self, pixels: f32, seconds: f32) {
        if pixels >= self.pixels {
            self.pixels = pixels;
            self.pixels_lost_per_second = pixels / seconds.max(0.01);
        }
    }

    /// Lets time pass, and returns how far the screen is moved. With no time, it stands still.
    pub fn advance(&mut self, seconds: f32) -> Point {
        if seconds <= 0.0 {
            return (0.0, 0.0);
        }
        self.pixels = (self.pixels - self.pixels_lost_per_second * seconds).max(0.0);
        let mut jolt = || self.jitter.between(-1.0, 1.0) * self.pixels;
        (jolt(), jolt())
    }
}
