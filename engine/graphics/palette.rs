//! Choosing the few colours that one frame of a GIF can have.

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A GIF has 256, and one stands for a pixel that stays as it was.
pub const MOST_COLORS: usize = 255;
/// Of too many colours, so many of the commonest stay exact. The others share the rest.
const EXACT_COLORS: usize = 127;
/// NeuQuant learns from one pixel in so many.
const PIXELS_PER_SAMPLE: i32 = 10;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// Some colours, with the one of them that stands for each colour of a frame.
pub struct GifPalette {
    pub colors: Vec<Rgb>,
    indices: FxHashMap<Rgb, u8>,
}

fn commonest_first(pixels: &[Rgb]) -> Vec<Rgb> {
    let mut counts = FxHashMap::<Rgb, usize>::default();
    for &pixel in pixels {
        *counts.entry(pixel).or_default() += 1;
    }
    let mut colors = Vec::from_iter(counts.keys().copied());
    colors.sort_by_cached_key(|&color| (Reverse(counts[&color]), color));
    colors
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    let squared = |channel: usize| u32::from(one[channel].abs_diff(other[channel])).pow(2);
    squared(0) + squared(1) + squared(2)
}

impl GifPalette {
    /// Chooses at most [`MOST_COLORS`] for some pixels. Flat areas keep their exact colour even
    /// when there are too many, so they do not flicker from frame to frame.
    pub fn of(pixels: &[Rgb]) -> Self {
        let mut colors = commonest_first(pixels);
        let mut rare = Vec::new();
        if colors.len() > MOST_COLORS {
            rare = colors.split_off(EXACT_COLORS);
        }
        let indices = colors.iter().copied().zip(0..=u8::MAX).collect();
        let mut palette = Self { colors, indices };
        if !rare.is_empty() {
            palette.approximate(&rare);
        }
        palette
    }

    fn approximate(&mut self, rare: &[Rgb]) {
        /// NeuQuant needs many more samples than it has colours to find.
        const FEWEST_PIXELS: usize = 40_000;
        let repeated = rare.iter().cycle().take(rare.len().max(FEWEST_PIXELS));
        let samples = Vec::from_iter(repeated.flat_map(|&[r, g, b]| [r, g, b, u8::MAX]));
        let learnt = NeuQuant::new(PIXELS_PER_SAMPLE, MOST_COLORS - EXACT_COLORS, &samples);
        let learnt_colors = learnt.color_map_rgb();
        self.colors.extend(learnt_colors.as_chunks::<3>().0);
        for &color in rare {
            let candidates = 0..self.colors.len();
            let nearest = candidates.min_by_key(|&index| distance(self.colors[index], color));
            self.indices.insert(color, nearest.unwrap_or(0) as u8);
        }
    }

    /// Returns the place among the colours of the one for a pixel that the palette was chosen for.
    pub fn index_of(&self, pixel: Rgb) -> u8 {
        self.indices[&pixel]
    }
}
