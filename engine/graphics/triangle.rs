//! Which pixels a triangle covers, by the rules of a graphics card.

use crate::content::Rect;
use glam::{DVec2, Vec2};
use std::ops::Range;

/// A graphics card rounds each corner to one part in so many of a pixel.
const SUBPIXELS: f64 = 256.0;

/// A triangle in pixels. It covers those whose middles are inside it, or on its left or lower edge,
/// so that two with an edge in common leave no gap and never overlap.
pub struct Triangle {
    corners: [DVec2; 3],
    /// The same, from the top down.
    by_height: [DVec2; 3],
    /// Twice its area, with a sign.
    determinant: f64,
}

/// Returns where an edge, given from its top to its bottom, is at some height.
fn x_at(top: DVec2, bottom: DVec2, y: f64) -> f64 {
    top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y)
}

/// Returns the part of a run of pixels that lies within another. All ends are whole numbers.
fn pixels_within(from: f64, to: f64, start: f32, length: f32) -> Range<usize> {
    from.max(start.into()) as usize..to.min((start + length).into()) as usize
}

impl Triangle {
    /// Returns `None` if it has no area, or a corner that is no finite number.
    pub fn new(corners: [Vec2; 3]) -> Option<Self> {
        let corners = corners.map(|corner| (corner.as_dvec2() * SUBPIXELS).round() / SUBPIXELS);
        let determinant = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]);
        let mut by_height = corners;
        by_height.sort_by(|one, other| one.y.total_cmp(&other.y));
        determinant.is_normal().then_some(Self {
            corners,
            by_height,
            determinant,
        })
    }

    /// Returns the rows that it reaches, within an area of whole pixels.
    pub fn rows(&self, clip: Rect) -> Range<usize> {
        let [top, _, bottom] = self.by_height;
        let first_below = |y: f64| (y + 0.5).floor();
        pixels_within(
            first_below(top.y),
            first_below(bottom.y),
            clip.y,
            clip.height,
        )
    }

    /// Returns the pixels that it covers in one of its rows, within an area of whole pixels.
    pub fn columns(&self, row: usize, clip: Rect) -> Range<usize> {
        let [top, middle, bottom] = self.by_height;
        let y = row as f64 + 0.5;
        let on_long_edge = x_at(top, bottom, y);
        let on_short_edge = if y <= middle.y {
            x_at(top, middle, y)
        } else {
            x_at(middle, bottom, y)
        };
        let first_from = |x: f64| (x - 0.5).ceil();
        let left = first_from(on_long_edge.min(on_short_edge));
        let right = first_from(on_long_edge.max(on_short_edge));
        pixels_within(left, right, clip.x, clip.width)
    }

    /// Returns how far the middle of a pixel is along the edges from the first corner to the
    /// second and to the third, as shares of them.
    pub fn shares(&self, column: usize, row: usize) -> [f32; 2] {
        let [first, second, third] = self.corners;
        let offset = DVec2::new(column as f64 + 0.5, row as f64 + 0.5) - first;
        let of_second = offset.perp_dot(third - first) / self.determinant;
        let of_third = (second - first).perp_dot(offset) / self.determinant;
        [of_second as f32, of_third as f32]
    }
}
