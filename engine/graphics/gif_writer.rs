//! Writing pictures as an animated GIF, with only what changes from each to the next.

use super::palette::{GifPalette, Rgb};
use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use image::RgbImage;
use std::ops::RangeInclusive;

/// A GIF that is being made in memory. It repeats for ever.
pub struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    last_picture: Option<RgbImage>,
    /// The last frame, which stays longer for each picture that is the same.
    waiting: Option<gif::Frame<'static>>,
}

/// The smallest area that has every pixel that has changed.
struct ChangedArea {
    columns: RangeInclusive<u32>,
    rows: RangeInclusive<u32>,
}

/// Returns a pixel's colour, unless the picture before has the same there.
fn new_color(before: Option<&RgbImage>, picture: &RgbImage, x: u32, y: u32) -> Option<Rgb> {
    let pixel = picture.get_pixel(x, y);
    let stays = before.is_some_and(|before| before.get_pixel(x, y) == pixel);
    (!stays).then_some(pixel.0)
}

fn changed_area(before: Option<&RgbImage>, picture: &RgbImage) -> Option<ChangedArea> {
    let (width, height) = picture.dimensions();
    let has_changed = |x, y| new_color(before, picture, x, y).is_some();
    let is_changed_row = |&y: &u32| (0..width).any(|x| has_changed(x, y));
    let rows = (0..height).find(is_changed_row)?..=(0..height).rfind(is_changed_row)?;
    let is_changed_column = |&x: &u32| rows.clone().any(|y| has_changed(x, y));
    let columns = (0..width).find(is_changed_column)?..=(0..width).rfind(is_changed_column)?;
    Some(ChangedArea { columns, rows })
}

/// Returns the frame that turns one picture into the next, unless they are the same.
fn difference(before: Option<&RgbImage>, picture: &RgbImage) -> Option<gif::Frame<'static>> {
    let ChangedArea { columns, rows } = changed_area(before, picture)?;
    let mut pixels = Vec::new();
    for y in rows.clone() {
        pixels.extend(columns.clone().map(|x| new_color(before, picture, x, y)));
    }
    let palette = GifPalette::of(&Vec::from_iter(pixels.iter().flatten().copied()));
    let clear = palette.colors.len() as u8;
    let index_of = |pixel: &Option<Rgb>| pixel.map_or(clear, |color| palette.index_of(color));
    let mut colors = palette.colors.concat();
    colors.extend(Rgb::default());
    Some(gif::Frame {
        left: *columns.start() as u16,
        top: *rows.start() as u16,
        width: columns.count() as u16,
        height: rows.count() as u16,
        buffer: pixels.iter().map(index_of).collect(),
        palette: Some(colors),
        transparent: Some(clear),
        dispose: DisposalMethod::Keep,
        ..gif::Frame::default()
    })
}

impl GifWriter {
    /// Begins a GIF whose pictures all have one size.
    pub fn new((width, height): (u32, u32)) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            last_picture: None,
            waiting: None,
        })
    }

    /// Adds a picture that shows for so many hundredths of a second.
    pub fn add(&mut self, picture: RgbImage, hundredths: u16) -> Result<(), EncodingError> {
        if let Some(frame) = difference(self.last_picture.as_ref(), &picture)
            && let Some(earlier) = self.waiting.replace(frame)
        {
            self.encoder.write_frame(&earlier)?;
        }
        if let Some(frame) = &mut self.waiting {
            frame.delay = frame.delay.saturating_add(hundredths);
        }
        self.last_picture = Some(picture);
        Ok(())
    }

    /// Returns the bytes of the file.
    pub fn finish(mut self) -> Result<Vec<u8>, EncodingError> {
        if let Some(frame) = &self.waiting {
            self.encoder.write_frame(frame)?;
        }
        self.encoder.into_inner()
    }
}
