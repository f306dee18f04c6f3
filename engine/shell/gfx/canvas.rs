//! Drawing in the window's own pixels.

use super::{
    atlas::{Atlas, Region},
    theme::NIGHT,
};
use crate::{
    content::{Color, Rect},
    script::Rules,
    shell::platform::{DrawCommand, DrawList, Point, Quad},
    view::{Stamp, Text},
};
use glam::Vec2;
use std::{
    f32::consts::{FRAC_PI_2, TAU},
    sync::Arc,
};

/// Larger letters are drawn at this size and stretched.
const LARGEST_LETTER: f32 = 256.0;
/// How far down a line of text its baseline is.
const BASELINE: f32 = 0.79;

/// Gathers a frame's shapes, from back to front.
pub struct Canvas {
    /// The whole window.
    pub area: Rect,
    atlas: Atlas,
    commands: Vec<DrawCommand>,
}

/// An angle that is this near to whole quarter turns, as a share of one, counts as such.
const QUARTER_TOLERANCE: f32 = 1e-4;

/// Clockwise from the top left.
fn corners(area: Rect) -> [Vec2; 4] {
    area.corners().map(Vec2::from)
}

/// Returns where a picture's corners go. Upright edges lie on whole pixels, and so leave no seam.
fn turned_corners(area: Rect, radians: f32) -> [Vec2; 4] {
    let quarters = radians / FRAC_PI_2;
    if (quarters - quarters.round()).abs() > QUARTER_TOLERANCE {
        let middle = Vec2::from(area.middle());
        let turn = Vec2::from_angle(radians);
        return corners(area).map(|corner| middle + turn.rotate(corner - middle));
    }
    let quarters = quarters.round().rem_euclid(4.0) as usize;
    let covered = if quarters.is_multiple_of(2) {
        area
    } else {
        Rect::around(area.middle(), area.height, area.width)
    };
    let mut points = corners(covered.snapped());
    points.rotate_left(quarters);
    points
}

impl Canvas {
    /// Returns an empty canvas.
    pub fn new() -> Self {
        Self {
            area: Rect::default(),
            atlas: Atlas::new(),
            commands: Vec::new(),
        }
    }

    /// Begins a frame for a window of this size.
    pub fn begin(&mut self, area: Rect) {
        self.area = area;
        self.atlas.begin_frame();
    }

    /// Ends the frame, and returns all that was drawn in it.
    pub fn finish(&mut self) -> DrawList {
        let next_commands = Vec::with_capacity(self.commands.len());
        DrawList {
            page_changes: self.atlas.take_changes(),
            background: NIGHT,
            commands: std::mem::replace(&mut self.commands, next_commands),
        }
    }

    /// Cuts what is drawn from now on off at an area's edge.
    pub fn clip(&mut self, area: Rect) {
        self.commands.push(DrawCommand::Clip(area));
    }

    /// Lets what is drawn from now on reach the whole window.
    pub fn unclip(&mut self) {
        self.clip(self.area);
    }

    fn quad(&mut self, region: Region, points: [Vec2; 4], color: Color) {
        self.commands.push(DrawCommand::Fill(Quad {
            page: region.page,
            corners: points,
            page_corners: corners(region.part),
            color,
        }));
    }

    fn plain_quad(&mut self, points: [Vec2; 4], color: Color) {
        self.quad(self.atlas.white(), points, color);
    }

    /// Fills an area.
    pub fn fill(&mut self, area: Rect, color: Color) {
        self.plain_quad(corners(area.snapped()), color);
    }

    /// Draws a line just within an area's edge.
    pub fn outline(&mut self, area: Rect, thickness: f32, color: Color) {
        let area = area.snapped();
        let thickest = area.width.min(area.height) / 2.0;
        let line = thickness.round().max(1.0).min(thickest);
        for top in [area.y, area.y + area.height - line] {
            self.fill(Rect::new(area.x, top, area.width, line), color);
        }
        let side_height = area.height - 2.0 * line;
        for left in [area.x, area.x + area.width - line] {
            self.fill(Rect::new(left, area.y + line, line, side_height), color);
        }
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: Point, to: Point, thickness: f32, color: Color) {
        let from = Vec2::from(from);
        let to = Vec2::from(to);
        let side = (to - from).normalize_or_zero().perp() * thickness.max(1.0) / 2.0;
        self.plain_quad([from + side, to + side, to - side, from - side], color);
    }

    /// Draws a disc, or a ring if it is given the thickness of an outline.
    pub fn circle(&mut self, centre: Point, radius: f32, outline: Option<f32>, color: Color) {
        let sides = (radius.sqrt() * 6.0).clamp(8.0, 96.0) as u32;
        let inner_radius = outline.map_or(0.0, |line| (radius - line).max(0.0));
        let point = |side: u32, radius: f32| {
            Vec2::from(centre) + Vec2::from_angle(side as f32 * TAU / sides as f32) * radius
        };
        for side in 0..sides {
            let points = [
                point(side, radius),
                point(side + 1, radius),
                point(side + 1, inner_radius),
                point(side, inner_radius),
            ];
            self.plain_quad(points, color);
        }
    }

    /// Fills a convex polygon.
    pub fn polygon(&mut self, points: &[Point], color: Color) {
        for edge in points.windows(2).skip(1) {
            let triangle = [points[0], edge[0], edge[1], edge[1]];
            self.plain_quad(triangle.map(Vec2::from), color);
        }
    }

    /// Draws one of the rules' pictures, tinted by a colour.
    pub fn stamp(&mut self, rules: &Arc<Rules>, stamp: Stamp, color: Color) {
        let region = self.atlas.picture(rules, stamp.picture);
        let mut page_corners = corners(region.part.part(stamp.part));
        if stamp.is_mirrored {
            page_corners.swap(0, 1);
            page_corners.swap(2, 3);
        }
        if stamp.is_upside_down {
            page_corners.reverse();
        }
        let points = turned_corners(stamp.area, stamp.radians);
        self.commands.push(DrawCommand::Fill(Quad {
            page: region.page,
            corners: points,
            page_corners,
            color,
        }));
    }

    /// Draws text without its shadow, and returns its height.
    pub fn text(&mut self, text: &Text, is_bold: bool, color: Color) -> f32 {
        let mut height = 0.0;
        for (line, place) in text.lines() {
            height += text.size;
            let is_out_of_sight = place.y > self.area.height || place.y + place.height < 0.0;
            if !is_out_of_sight {
                self.line_of_text(line, place, is_bold, color);
            }
        }
        height
    }

    fn line_of_text(&mut self, line: &str, place: Rect, is_bold: bool, color: Color) {
        let size = place.height;
        let line_pixels = size.min(LARGEST_LETTER).round().max(1.0) as u32;
        let stretch = (size / LARGEST_LETTER).max(1.0);
        let baseline = (place.y + size * BASELINE).round();
        for (column, letter) in line.chars().enumerate() {
            if letter.is_whitespace() {
                continue;
            }
            let glyph = self.atlas.glyph(letter, line_pixels, is_bold);
            let pen = (place.x + column as f32 * size / 2.0).round();
            let area = Rect::new(pen, baseline, stretch, stretch).part(glyph.area);
            self.quad(glyph.region, corners(area), color);
        }
    }
}
