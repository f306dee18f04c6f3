//! Putting a match's frame into the window.

use super::canvas::{Canvas, Point};
use crate::{
    content::Rect,
    script::Rules,
    view::{Figure, Frame, SCREEN_LAYER, Shape, Text},
};
use std::sync::Arc;

/// Where a game's screen is in the window.
#[derive(Clone, Copy)]
pub struct Fit {
    pub origin: Point,
    pub scale: f32,
}

impl Fit {
    /// As large as the room allows, by a whole factor unless that would waste over a fifth.
    pub fn new((width, height): (f32, f32), room: Rect) -> Self {
        let most = (room.width / width).min(room.height / height).max(0.01);
        let scale = if most.floor() / most >= 0.8 {
            most.floor()
        } else {
            most
        };
        let centred =
            |start: f32, room: f32, side: f32| (start + (room - side * scale) / 2.0).round();
        Self {
            origin: (
                centred(room.x, room.width, width),
                centred(room.y, room.height, height),
            ),
            scale,
        }
    }

    pub fn to_game(self, (x, y): Point) -> Point {
        (
            (x - self.origin.0) / self.scale,
            (y - self.origin.1) / self.scale,
        )
    }

    pub fn point(self, (x, y): Point) -> Point {
        (
            self.origin.0 + x * self.scale,
            self.origin.1 + y * self.scale,
        )
    }

    pub fn area(self, area: Rect) -> Rect {
        let (x, y) = self.point((area.x, area.y));
        Rect::new(x, y, area.width * self.scale, area.height * self.scale)
    }
}

/// `shake` moves the picture, in the game's pixels. `extras` go on top of it.
pub fn paint(
    canvas: &mut Canvas,
    rules: &Arc<Rules>,
    frame: &Frame,
    fit: Fit,
    shake: Point,
    extras: &[Shape],
) {
    let screen = fit.area(Rect::new(0.0, 0.0, frame.screen.0, frame.screen.1));
    canvas.fill(screen, rules.content.game.background);
    let shaken = Fit {
        origin: fit.point(shake),
        ..fit
    };
    let (board, rest) = frame.shapes.split_at(
        frame
            .shapes
            .partition_point(|shape| shape.layer < SCREEN_LAYER),
    );
    canvas.clip(fit.area(frame.camera.view).within(screen));
    board
        .iter()
        .for_each(|shape| paint_shape(canvas, rules, shape, shaken));
    canvas.clip(screen);
    rest.iter()
        .chain(extras)
        .for_each(|shape| paint_shape(canvas, rules, shape, shaken));
    canvas.clip(canvas.area);
}

fn paint_shape(
    canvas: &mut Canvas,
    rules: &Arc<Rules>,
    &Shape {
        color, ref figure, ..
    }: &Shape,
    fit: Fit,
) {
    match *figure {
        Figure::Rect(area, None) => canvas.fill(fit.area(area), color),
        Figure::Rect(area, Some(line)) => canvas.outline(fit.area(area), line * fit.scale, color),
        Figure::Circle(at, radius, line) => canvas.circle(
            fit.point(at),
            radius * fit.scale,
            line.map(|line| line * fit.scale),
            color,
        ),
        Figure::Line(from, to, thickness) => {
            canvas.line(fit.point(from), fit.point(to), thickness * fit.scale, color)
        }
        Figure::Polygon(ref points) => canvas.polygon(
            &points
                .iter()
                .map(|&point| fit.point(point))
                .collect::<Vec<_>>(),
            color,
        ),
        Figure::Text(ref text) => {
            let (size, width) = (
                text.size * fit.scale,
                text.width.map(|width| width * fit.scale),
            );
            let mut placed = Text {
                at: fit.point(text.at),
                size,
                width,
                ..text.clone()
            };
            if let Some(shadow) = text.shadow {
                let (at, depth) = (placed.at, (size / 12.0).round().max(1.0));
                placed.at = (at.0 + depth, at.1 + depth);
                canvas.text(&placed, true, shadow);
                placed.at = at;
            }
            canvas.text(&placed, true, color);
        }
        Figure::Stamp(stamp) => {
            let mut region = canvas.atlas.picture(rules, stamp.picture);
            let (whole, part) = (region.part, stamp.part);
            let (x, y) = (
                whole.x + part.x * whole.width,
                whole.y + part.y * whole.height,
            );
            region.part = Rect::new(x, y, part.width * whole.width, part.height * whole.height);
            canvas.picture(
                region,
                fit.area(stamp.area),
                stamp.is_mirrored,
                stamp.radians,
                color,
            );
        }
    }
}
