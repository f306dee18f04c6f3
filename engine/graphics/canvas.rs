//! Drawing in the window's own pixels.

use super::{
    atlas::{Atlas, Region},
    draw_list::{DrawCommand, DrawList, Point, Quad},
    glyphs::{Glyph, Glyphs, PHASES},
};
use crate::{
    content::{Color, Face, Rect},
    script::Rules,
    view::{GlyphSource, Stamp, Text, TextLayout},
};
use glam::Vec2;
use std::{
    f32::consts::{FRAC_PI_2, TAU},
    sync::Arc,
};

/// Larger letters are drawn at this size and stretched.
const LARGEST_LETTER: f32 = 256.0;
/// How far down a line of `mono` its baseline is.
const BASELINE: f32 = 0.79;

/// Gathers a frame's shapes, from back to front.
pub struct Canvas {
    /// The whole window.
    pub area: Rect,
    atlas: Atlas,
    glyphs: Glyphs,
    commands: Vec<DrawCommand>,
}

/// An angle that is this near to whole quarter turns, as a share of one, counts as such.
const QUARTER_TOLERANCE: f32 = 1e-4;

/// A sharpness at which no two pixels of a page blend.
const NO_BLENDING: f32 = 1000.0;

/// It outweighs any error of rounding, which could otherwise part two tiles by a whole pixel.
const OVERLAP: f32 = 0.001;

/// Returns the unit vector at an angle. A system's own sine may differ in its last digit.
pub(super) fn direction(radians: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(radians);
    Vec2::new(cosine, sine)
}

/// Clockwise from the top left.
fn corners(area: Rect) -> [Vec2; 4] {
    area.corners().map(Vec2::from)
}

/// Returns where a picture's corners go. Upright edges lie on whole pixels, and so leave no seam.
fn turned_corners(area: Rect, radians: f32) -> [Vec2; 4] {
    let quarters = radians / FRAC_PI_2;
    if (quarters - quarters.round()).abs() > QUARTER_TOLERANCE {
        let middle = Vec2::from(area.middle());
        let turn = direction(radians);
        return corners(area).map(|corner| middle + turn.rotate(corner - middle));
    }
    let quarters = quarters.round().rem_euclid(4.0) as usize;
    let mut covered = if quarters.is_multiple_of(2) {
        area
    } else {
        Rect::around(area.middle(), area.height, area.width)
    };
    covered.width += OVERLAP;
    covered.height += OVERLAP;
    let mut points = corners(covered.snapped());
    points.rotate_left(quarters);
    points
}

impl Canvas {
    /// Returns an empty canvas.
    pub fn new() -> Self {
        Self {
            area: Rect::default(),
            atlas: Atlas::default(),
            glyphs: Glyphs::new(),
            commands: Vec::new(),
        }
    }

    /// Begins a frame for a window of this size.
    pub fn begin(&mut self, area: Rect) {
        self.area = area;
        if self.atlas.begin_frame() {
            self.glyphs.clear();
        }
    }

    /// Ends the frame, and returns all that was drawn in it, over a background.
    pub fn finish(&mut self, background: Color) -> DrawList {
        let next_commands = Vec::with_capacity(self.commands.len());
        DrawList {
            page_changes: self.atlas.take_changes(),
            background,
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

    /// Adds a step of drawing the workbench's widgets.
    #[cfg(feature = "workbench")]
    pub fn widgets(&mut self, command: super::widget_drawing::WidgetCommand) {
        self.commands.push(DrawCommand::Widgets(command));
    }

    /// `on_page` has the corners of a part of the region, in the page's pixels.
    fn quad(
        &mut self,
        region: Region,
        on_page: [Vec2; 4],
        points: [Vec2; 4],
        sharpness: Vec2,
        color: Color,
    ) {
        self.commands.push(DrawCommand::Fill(Quad {
            page: region.page,
            page_side: region.page_side,
            corners: points,
            page_corners: on_page,
            sharpness: sharpness.max(Vec2::ONE),
            color,
        }));
    }

    fn plain_quad(&mut self, points: [Vec2; 4], color: Color) {
        let white = self.atlas.white();
        self.quad(white, corners(white.area), points, Vec2::ONE, color);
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
            Vec2::from(centre) + direction(side as f32 * TAU / sides as f32) * radius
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
        let region = self.atlas.picture(rules, &stamp);
        let part = region.area.part(stamp.part);
        let mut on_page = corners(part);
        if stamp.is_mirrored {
            on_page.swap(0, 1);
            on_page.swap(2, 3);
        }
        if stamp.is_upside_down {
            on_page.reverse();
        }
        let points = turned_corners(stamp.area, stamp.radians);
        let sharpness = if stamp.is_smooth {
            Vec2::ONE
        } else {
            let across = points[0].distance(points[1]) / part.width;
            Vec2::new(across, points[0].distance(points[3]) / part.height)
        };
        self.quad(region, on_page, points, sharpness, color);
    }

    /// Draws text in `mono` without its shadow, and returns its height.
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
        let baseline = place.y + size * BASELINE;
        for (column, letter) in line.chars().enumerate() {
            if !letter.is_whitespace() {
                let pen = (place.x + column as f32 * size / 2.0, baseline);
                self.mono_letter(letter, pen, size, is_bold, color);
            }
        }
    }

    fn mono_letter(&mut self, letter: char, pen: Point, size: f32, is_bold: bool, color: Color) {
        let line_pixels = size.min(LARGEST_LETTER).round().max(1.0) as u32;
        let glyph = self
            .glyphs
            .mono(&mut self.atlas, letter, line_pixels, is_bold);
        let stretch = (size / LARGEST_LETTER).max(1.0);
        self.glyph(
            glyph,
            (pen.0.round(), pen.1.round()),
            stretch,
            NO_BLENDING,
            color,
        );
    }

    fn glyph(&mut self, glyph: Glyph, pen: Point, scale: f32, sharpness: f32, color: Color) {
        if glyph.area.width > 0.0 {
            let area = Rect::new(pen.0, pen.1, scale, scale).part(glyph.area);
            let on_page = corners(glyph.region.area);
            self.quad(
                glyph.region,
                on_page,
                corners(area),
                Vec2::splat(sharpness),
                color,
            );
        }
    }

    /// Draws a text's layout into the boxes of its lines, at so many window pixels to its own.
    pub fn laid_out_text(&mut self, layout: &TextLayout, boxes: &[Rect], zoom: f32, color: Color) {
        for (line, place) in layout.lines.iter().zip(boxes) {
            // Accents and tails may reach beyond their line.
            let reach = self.area.shrunk(-2.0 * place.height);
            let start = (place.x.round(), (place.y + layout.baseline * zoom).round());
            for glyph in &line.glyphs {
                let pen = (start.0 + glyph.at.0 * zoom, start.1 + glyph.at.1 * zoom);
                if reach.contains(pen) {
                    self.any_glyph(&glyph.source, pen, place.height, zoom, color);
                }
            }
        }
    }

    fn any_glyph(&mut self, source: &GlyphSource, pen: Point, size: f32, zoom: f32, color: Color) {
        match source {
            GlyphSource::Mono(letter) => self.mono_letter(*letter, pen, size, true, color),
            GlyphSource::Bitmap(face, letter, scale) => {
                let glyph = self.glyphs.bitmap(&mut self.atlas, face, *letter);
                self.glyph(glyph, pen, scale * zoom, scale * zoom, color);
            }
            GlyphSource::Outline(face, number, scale) => {
                self.outline_glyph(face, *number, pen, scale * zoom, color);
            }
        }
    }

    /// Sizes are rounded to a quarter of a pixel, so that text which grows fills no atlas.
    fn outline_glyph(&mut self, face: &Face, number: u16, pen: Point, scale: f32, color: Color) {
        let em = face.em * scale;
        let drawn_em = (em.min(LARGEST_LETTER) * 4.0).round() / 4.0;
        let x = (pen.0 * PHASES as f32).round() / PHASES as f32;
        let phase = ((x - x.floor()) * PHASES as f32) as u32;
        let glyph = self
            .glyphs
            .outline(&mut self.atlas, face, number, drawn_em / face.em, phase);
        let stretch = (em / LARGEST_LETTER).max(1.0);
        self.glyph(glyph, (x.floor(), pen.1.round()), stretch, 1.0, color);
    }
}
