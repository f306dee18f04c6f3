//! Picking shapes out of a frame.

use gridwright::internal::{Figure, Frame, Stamp};

pub const SPRITES_RON: &str = "content/t/sprites.ron";

pub fn stamps(frame: &Frame) -> Vec<Stamp> {
    let mut stamps = Vec::new();
    for shape in &frame.shapes {
        if let Figure::Stamp(stamp) = shape.figure {
            stamps.push(stamp);
        }
    }
    stamps
}

/// Returns a stamp's left, top, width and height.
pub fn area_of(stamp: Stamp) -> [f32; 4] {
    let area = stamp.area;
    [area.x, area.y, area.width, area.height]
}
