//! Putting a match's frame into the window.

use super::{canvas::Canvas, draw_list::Point, fit::Fit};
use crate::{
    content::{Color, Rect},
    script::Rules,
    view::{Figure, Frame, SCREEN_LAYER, Shape, Stamp, Text},
};
use std::sync::Arc;

/// How far a shadow lies from its text, as a share of the text's size.
const SHADOW_DEPTH: f32 = 1.0 / 12.0;

/// Paints a frame, moved by `shake` in the game's pixels, with `extras` on top of it.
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
    let on_board = frame
        .shapes
        .partition_point(|shape| shape.layer < SCREEN_LAYER);
    let (board_shapes, screen_shapes) = frame.shapes.split_at(on_board);
    canvas.clip(fit.area(frame.camera.view).within(screen));
    for shape in board_shapes {
        paint_shape(canvas, rules, shape, shaken);
    }
    canvas.clip(screen);
    for shape in screen_shapes.iter().chain(extras) {
        paint_shape(canvas, rules, shape, shaken);
    }
    canvas.unclip();
}

fn paint_shape(canvas: &mut Canvas, rules: &Arc<Rules>, shape: &Shape, fit: Fit) {
    let color = shape.color;
    match &shape.figure {
        Figure::Rect(area, None) => canvas.fill(fit.whole_pixels(*area), color),
        Figure::Rect(area, Some(line)) => canvas.outline(fit.area(*area), line * fit.scale, color),
        Figure::Circle(centre, radius, outline) => {
            let outline = outline.map(|line| line * fit.scale);
            canvas.circle(fit.point(*centre), radius * fit.scale, outline, color);
        }
        Figure::Line(from, to, thickness) => {
            canvas.line(
                fit.point(*from),
                fit.point(*to),
                thickness * fit.scale,
                color,
            );
        }
        Figure::Polygon(points) => {
            let points: Vec<_> = points.iter().map(|&point| fit.point(point)).collect();
            canvas.polygon(&points, color);
        }
        Figure::Text(text) => paint_text(canvas, text, color, fit),
        Figure::Stamp(stamp) => {
            let area = fit.area(stamp.area);
            canvas.stamp(rules, Stamp { area, ..*stamp }, color);
        }
    }
}

fn paint_text(canvas: &mut Canvas, text: &Text, color: Color, fit: Fit) {
    if let Some(shadow) = text.shadow {
        let depth = (text.size * fit.scale * SHADOW_DEPTH).round().max(1.0);
        paint_letters(canvas, text, shadow, fit, depth);
    }
    paint_letters(canvas, text, color, fit, 0.0);
}

/// `depth` moves the letters right and down, in the window's pixels.
fn paint_letters(canvas: &mut Canvas, text: &Text, color: Color, fit: Fit, depth: f32) {
    let (x, y) = fit.point(text.at);
    if let Some(layout) = &text.layout {
        let moved = Fit {
            origin: (fit.origin.0 + depth, fit.origin.1 + depth),
            ..fit
        };
        let boxes: Vec<_> = text.boxes().into_iter().map(|it| moved.area(it)).collect();
        canvas.laid_out_text(layout, &boxes, fit.scale, color);
        return;
    }
    let placed = Text {
        at: (x + depth, y + depth),
        size: text.size * fit.scale,
        width: text.width.map(|width| width * fit.scale),
        ..text.clone()
    };
    canvas.text(&placed, true, color);
}
