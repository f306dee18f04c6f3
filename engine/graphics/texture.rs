//! Reading a colour from a page of the atlas, as the window's fragment shader does.

use crate::content::{Color, Picture};
use glam::Vec2;

/// A graphics card mixes two pixels of a texture in so many steps.
const MIX_STEPS: u32 = 256;
const OPAQUE: u32 = 255;

/// Red, green, blue and opacity from 0 to 255, with the first three multiplied by the last.
pub type Premultiplied = [u8; 4];

/// The two neighbouring pixels that a place lies between, along one axis.
struct Between {
    first: usize,
    second: usize,
    /// The share of the second, in [`MIX_STEPS`].
    share: u32,
}

fn between(place: f32, sharpness: f32, side: u32) -> Between {
    let border = (place + 0.5).floor();
    let beyond_border = ((place - border) * sharpness).clamp(-0.5, 0.5);
    let last = side as usize - 1;
    Between {
        first: ((border - 1.0) as usize).min(last),
        second: (border as usize).min(last),
        share: ((beyond_border + 0.5) * MIX_STEPS as f32 + 0.5) as u32,
    }
}

fn mix(from: Premultiplied, to: Premultiplied, share: u32) -> Premultiplied {
    std::array::from_fn(|channel| {
        let sum = u32::from(from[channel]) * (MIX_STEPS - share) + u32::from(to[channel]) * share;
        ((sum + MIX_STEPS / 2) / MIX_STEPS) as u8
    })
}

fn sample_row(page: &Picture, row: usize, across: &Between) -> Premultiplied {
    let pixels = &page.as_chunks().0[row * page.width() as usize..];
    match across.share {
        0 => pixels[across.first],
        MIX_STEPS => pixels[across.second],
        share => mix(pixels[across.first], pixels[across.second], share),
    }
}

/// Returns the colour at a place on a page. [`super::Quad::sharpness`] says how pixels blend.
pub fn sample(page: &Picture, place: Vec2, sharpness: Vec2) -> Premultiplied {
    let across = between(place.x, sharpness.x, page.width());
    let down = between(place.y, sharpness.y, page.height());
    let row = |row| sample_row(page, row, &across);
    match down.share {
        0 => row(down.first),
        MIX_STEPS => row(down.second),
        share => mix(row(down.first), row(down.second), share),
    }
}

/// Returns whether a page is white at some places that are within a pixel of each other, and so
/// also between them. Every shape that is no picture is drawn from such a spot.
pub fn is_plain_white(page: &Picture, places: &[Vec2]) -> bool {
    places.iter().all(|&place| {
        let is_near = (place - places[0]).abs().max_element() <= 1.0;
        is_near && sample(page, place, Vec2::ONE) == Color::WHITE.0
    })
}

/// Lays a page's colour, multiplied by a tint, over an opaque pixel.
pub fn blend(pixel: &mut [u8; 3], color: Premultiplied, tint: Color) {
    const WHOLE: u32 = OPAQUE * OPAQUE;
    let tint_opacity = u32::from(tint.0[3]);
    let opacity = u32::from(color[3]) * tint_opacity;
    if opacity == 0 {
        return;
    }
    if opacity == WHOLE && tint == Color::WHITE {
        *pixel = [color[0], color[1], color[2]];
        return;
    }
    for (channel, old) in pixel.iter_mut().enumerate() {
        let added = u32::from(color[channel]) * u32::from(tint.0[channel]) * tint_opacity;
        let kept = u32::from(*old) * (WHOLE - opacity);
        *old = ((added + kept + WHOLE / 2) / WHOLE).min(OPAQUE) as u8;
    }
}
