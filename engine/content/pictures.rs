//! Pictures, and painting them from rows of text.

use super::{Color, Node};
use crate::{Fault, limits};
use image::RgbaImage;
use rustc_hash::FxHashMap;

/// One frame, or a whole sheet.
pub type Picture = RgbaImage;

pub(super) fn pixel_count(picture: &Picture) -> usize {
    picture.width() as usize * picture.height() as usize
}

/// Copies the rectangle `[x, y, width, height]`, which must be within the picture.
pub(super) fn crop(picture: &Picture, [x, y, width, height]: [u32; 4]) -> Picture {
    const CHANNELS: usize = 4;
    let (left, length) = (x as usize * CHANNELS, width as usize * CHANNELS);
    let mut bytes = Vec::with_capacity(length * height as usize);
    let rows = picture.chunks_exact(picture.width() as usize * CHANNELS);
    for row in rows.skip(y as usize).take(height as usize) {
        bytes.extend_from_slice(&row[left..left + length]);
    }
    Picture::from_raw(width, height, bytes).expect("the rectangle is within the picture")
}

/// The colour that each character stands for.
#[derive(Clone)]
pub(super) struct Palette(FxHashMap<char, Color>);

impl Palette {
    /// Makes a palette in which only a dot and a space have a meaning: no colour.
    pub fn new() -> Self {
        let clear = [('.', Color::CLEAR), (' ', Color::CLEAR)];
        Self(clear.into_iter().collect())
    }

    /// Adds the colours of a table's `palette` field, if it has one.
    pub fn add_from(&mut self, table: &Node) -> Result<(), Fault> {
        let Some(colors) = table.field("palette") else {
            return Ok(());
        };
        for (key, color) in colors.table()? {
            let Ok(character) = key.parse() else {
                let cause = format!("a palette's key is one character, not {key:?}");
                return Err(color.place.fault(cause));
            };
            self.0.insert(character, Color::read(color)?);
        }
        Ok(())
    }

    /// Turns rows of text into a picture. Fails unless they make a rectangle of known characters.
    pub fn paint(&self, node: &Node) -> Result<Picture, Fault> {
        let rows = node.list()?;
        let Some(first) = rows.first() else {
            return Err(node.expected("rows of text"));
        };
        let width = first.text()?.chars().count();
        let most = limits::PICTURE_SIDE as usize;
        if !(1..=most).contains(&width) || rows.len() > most {
            let cause = format!("a picture's sides are from 1 to {most} pixels");
            return Err(node.place.fault(cause));
        }
        let mut picture = Picture::new(width as u32, rows.len() as u32);
        for (row, pixels) in rows.iter().zip(picture.rows_mut()) {
            let text = row.text()?;
            let length = text.chars().count();
            if length != width {
                let cause = format!("this row is {length} pixels long, and the first is {width}");
                return Err(row.place.fault(cause));
            }
            for (character, pixel) in text.chars().zip(pixels) {
                let Some(color) = self.0.get(&character) else {
                    return Err(row.place.fault(format!("the palette has no {character:?}")));
                };
                pixel.0 = color.0;
            }
        }
        Ok(picture)
    }
}
