//! Painting a match's frames into pixels, with no display.

use super::{canvas::Canvas, draw_list::Point, fit::Fit, painter::paint, raster::Rasterizer};
use crate::{
    Fault,
    content::{Color, Rect},
    limits,
    runtime::{Session, write_atomically},
    script::Rules,
    view::{Frame, Shape, Viewer},
};
use image::{
    ColorType, ImageEncoder, RgbImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use std::{path::Path, sync::Arc};

/// The fraction of a tick at which a still match is drawn, so that all has arrived where it is.
pub const END_OF_TICK: f32 = 0.999;

/// What lies behind a game's screen, in the window and in pictures.
pub const BACKDROP: Color = Color([0x0b, 0x0c, 0x14, 255]);

/// Stands in for the window, at one size.
pub struct Offscreen {
    /// In whole pixels.
    area: Rect,
    canvas: Canvas,
    rasterizer: Rasterizer,
}

impl Offscreen {
    /// Makes one for a game's screen, with `scale` pixels to each of the game's. A side that would
    /// pass the limit for a picture makes the whole smaller.
    pub fn new((width, height): (f32, f32), scale: u32) -> Self {
        let scale = (scale as f32).min(limits::PAINTED_SIDE as f32 / width.max(height));
        let side = |length: f32| (length * scale).round().max(1.0);
        Self {
            area: Rect::new(0.0, 0.0, side(width), side(height)),
            canvas: Canvas::new(),
            rasterizer: Rasterizer::default(),
        }
    }

    /// Returns the width and the height of its pictures.
    pub fn size(&self) -> (u32, u32) {
        (self.area.width as u32, self.area.height as u32)
    }

    /// Paints a frame as [`paint`] does in the window. Fails if its shapes cover too much.
    pub fn paint(
        &mut self,
        rules: &Arc<Rules>,
        frame: &Frame,
        shake: Point,
        extras: &[Shape],
    ) -> Result<RgbImage, Fault> {
        self.canvas.begin(self.area);
        let fit = Fit::filling(frame.screen, self.area);
        paint(&mut self.canvas, rules, frame, fit, shake, extras);
        let (width, height) = self.size();
        self.rasterizer
            .paint(self.canvas.finish(BACKDROP), width, height)
    }
}

/// Paints one frame, with `scale` pixels to each of the game's. Fails if its shapes cover too much.
pub fn paint_still(rules: &Arc<Rules>, frame: &Frame, scale: u32) -> Result<RgbImage, Fault> {
    Offscreen::new(frame.screen, scale).paint(rules, frame, (0.0, 0.0), &[])
}

/// Writes a picture as a PNG file, whole or not at all.
pub fn write_png(picture: &RgbImage, path: &Path) -> Result<(), Fault> {
    let mut bytes = Vec::new();
    // Filters spoil the long repeats that make pixel art small.
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::NoFilter)
        .write_image(picture, picture.width(), picture.height(), ColorType::Rgb8)
        .map_err(|cause| Fault::in_file(path.display(), cause))?;
    write_atomically(path, &bytes)
}

/// How a match is to look in a picture.
#[derive(Clone)]
pub struct PictureStyle {
    /// The picture's pixels to each of the game's.
    pub scale: u32,
    /// Whose languages and keys the game shows.
    pub viewer: Viewer,
}

impl PictureStyle {
    /// Returns the style for someone who has the game's own keys, and reads a language or else the
    /// game's own.
    pub fn new(scale: u32, language: Option<String>) -> Self {
        let viewer = Viewer {
            languages: Vec::from_iter(language),
            ..Viewer::default()
        };
        Self { scale, viewer }
    }

    /// Draws a session's match, and leaves it as it was. Fails if a draw handler does.
    pub(super) fn draw(&self, session: &mut Session, fraction: f32) -> Result<Frame, Fault> {
        let host = session.current().host();
        host.viewer.replace(self.viewer.clone());
        let (frame, _undone_change) = session.draw_checked(fraction)?;
        Ok(frame)
    }
}

/// Writes the frame of a session's match as a PNG file. Fails if drawing or writing does.
pub fn save_screenshot(
    session: &mut Session,
    style: &PictureStyle,
    path: &Path,
) -> Result<(), Fault> {
    let frame = style.draw(session, END_OF_TICK)?;
    write_png(&paint_still(session.rules(), &frame, style.scale)?, path)
}
