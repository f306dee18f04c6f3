//! Chance that is no part of the match.

use quad_rand::RandGenerator;

/// Every one gives the same numbers, so that a GIF comes out the same each time.
pub struct Jitter(RandGenerator);

impl Default for Jitter {
    fn default() -> Self {
        let generator = RandGenerator::new();
        generator.srand(1);
        Self(generator)
    }
}

impl Jitter {
    /// Returns the next number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.gen_range(low, high)
    }
}
