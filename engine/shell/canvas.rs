//! Drawing in the window's own pixels.

use super::atlas::{Atlas, Region};
use crate::{
    content::{Color, Rect},
    view::Text,
};
use macroquad::{
    camera::{Camera2D, set_camera},
    math::{Vec2, vec2},
    models::{Mesh, Vertex, draw_mesh},
    window,
};
use std::{
    f32::consts::TAU,
    time::{Duration, Instant},
};

pub type Point = (f32, f32);

/// Larger letters are drawn at this size and stretched.
const LARGEST_LETTER: f32 = 256.0;
/// macroquad takes 5,000 at a time.
const MOST_INDICES: usize = 4800;

pub struct Canvas {
    pub atlas: Atlas,
    pub area: Rect,
    /// Spent in this frame on handing shapes to the graphics driver.
    pub driver_time: Duration,
    mesh: Mesh,
    page: usize,
}

fn corners(area: Rect) -> [Vec2; 4] {
    let (right, bottom) = (area.x + area.width, area.y + area.height);
    [
        vec2(area.x, area.y),
        vec2(right, area.y),
        vec2(right, bottom),
        vec2(area.x, bottom),
    ]
}

impl Canvas {
    pub fn new() -> Self {
        let mesh = Mesh {
            vertices: Vec::new(),
            indices: Vec::new(),
            texture: None,
        };
        Self {
            atlas: Atlas::new(),
            area: Rect::default(),
            driver_time: Duration::ZERO,
            mesh,
            page: 0,
        }
    }

    pub fn begin(&mut self, background: Color) {
        let (width, height) = macroquad::miniquad::window::screen_size();
        self.area = Rect::new(0.0, 0.0, width.max(1.0), height.max(1.0));
        self.driver_time = Duration::ZERO;
        self.atlas.tidy();
        window::clear_background(background.0.into());
        self.clip(self.area);
    }

    pub fn flush(&mut self) {
        if !self.mesh.indices.is_empty() {
            self.mesh.texture = Some(self.atlas.texture(self.page));
            draw_mesh(&self.mesh);
            self.mesh.vertices.clear();
            self.mesh.indices.clear();
        }
    }

    /// Cuts what is drawn from now on off at an area's edge.
    pub fn clip(&mut self, area: Rect) {
        self.flush();
        let Rect {
            x,
            y,
            width,
            height,
        } = area.snapped();
        let (width, height) = (width.max(1.0), height.max(1.0));
        let began = Instant::now();
        set_camera(&Camera2D {
            target: vec2(x + width / 2.0, y + height / 2.0),
            zoom: vec2(2.0 / width, 2.0 / height),
            viewport: Some((
                x as i32,
                (self.area.height - y - height) as i32,
                width as i32,
                height as i32,
            )),
            ..Default::default()
        });
        self.driver_time += began.elapsed();
    }

    fn quad(&mut self, page: usize, points: [Vec2; 4], part: [Vec2; 4], color: Color) {
        if page != self.page || self.mesh.indices.len() >= MOST_INDICES {
            self.flush();
            self.page = page;
        }
        let first = self.mesh.vertices.len() as u16;
        let vertex = |(point, uv): (Vec2, Vec2)| Vertex {
            position: point.extend(0.0),
            uv,
            color: color.0,
            normal: Default::default(),
        };
        self.mesh
            .vertices
            .extend(points.into_iter().zip(part).map(vertex));
        self.mesh
            .indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    fn plain(&mut self, points: [Vec2; 4], color: Color) {
        self.quad(
            self.atlas.white.page,
            points,
            corners(self.atlas.white.part),
            color,
        );
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.plain(corners(area.snapped()), color);
    }

    /// The line lies within the area.
    pub fn outline(&mut self, area: Rect, thickness: f32, color: Color) {
        let Rect {
            x,
            y,
            width,
            height,
        } = area.snapped();
        let line = thickness
            .round()
            .max(1.0)
            .min(width / 2.0)
            .min(height / 2.0);
        for top in [y, y + height - line] {
            self.fill(Rect::new(x, top, width, line), color);
        }
        for left in [x, x + width - line] {
            self.fill(Rect::new(left, y + line, line, height - 2.0 * line), color);
        }
    }

    pub fn line(&mut self, from: Point, to: Point, thickness: f32, color: Color) {
        let (from, to) = (Vec2::from(from), Vec2::from(to));
        let side = (to - from).normalize_or_zero().perp() * thickness.max(1.0) / 2.0;
        self.plain([from + side, to + side, to - side, from - side], color);
    }

    pub fn circle(&mut self, centre: Point, radius: f32, outline: Option<f32>, color: Color) {
        let (sides, inner) = (
            (radius.sqrt() * 6.0).clamp(8.0, 96.0) as u32,
            outline.map_or(0.0, |line| (radius - line).max(0.0)),
        );
        let point = |side: u32, radius: f32| {
            Vec2::from(centre) + Vec2::from_angle(side as f32 * TAU / sides as f32) * radius
        };
        for side in 0..sides {
            self.plain(
                [
                    point(side, radius),
                    point(side + 1, radius),
                    point(side + 1, inner),
                    point(side, inner),
                ],
                color,
            );
        }
    }

    pub fn polygon(&mut self, points: &[Point], color: Color) {
        for pair in points.windows(2).skip(1) {
            self.plain(
                [points[0], pair[0], pair[1], pair[1]].map(Vec2::from),
                color,
            );
        }
    }

    pub fn picture(
        &mut self,
        region: Region,
        area: Rect,
        is_mirrored: bool,
        radians: f32,
        color: Color,
    ) {
        let (mut points, mut part) = (corners(area.snapped()), corners(region.part));
        if is_mirrored {
            part = [part[1], part[0], part[3], part[2]];
        }
        if radians != 0.0 {
            let middle = (points[0] + points[2]) / 2.0;
            points = points.map(|point| middle + Vec2::from_angle(radians).rotate(point - middle));
        }
        self.quad(region.page, points, part, color);
    }

    /// Returns its height.
    pub fn text(&mut self, text: &Text, is_bold: bool, color: Color) -> f32 {
        let pixels = text.size.min(LARGEST_LETTER).round().max(1.0);
        let (stretch, mut height) = ((text.size / LARGEST_LETTER).max(1.0), 0.0);
        for (line, place) in text.lines() {
            height += text.size;
            if place.y > self.area.height || place.y + place.height < 0.0 {
                continue;
            }
            let baseline = (place.y + text.size * 0.79).round();
            for (column, letter) in line
                .chars()
                .enumerate()
                .filter(|(_, letter)| !letter.is_whitespace())
            {
                let region = self.atlas.letter(letter, pixels as u32, is_bold);
                let (
                    Rect {
                        x,
                        y,
                        width,
                        height,
                    },
                    pen,
                ) = (
                    region.area,
                    (place.x + column as f32 * text.size / 2.0).round(),
                );
                let area = Rect::new(
                    pen + x * stretch,
                    baseline + y * stretch,
                    width * stretch,
                    height * stretch,
                );
                self.quad(region.page, corners(area), corners(region.part), color);
            }
        }
        height
    }
}
