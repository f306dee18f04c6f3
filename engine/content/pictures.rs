//! Pictures, painted from rows of text or cut from PNG sheets.

use super::assets::find_asset;
use super::{Assets, Color, Node, Place};
use crate::{Fault, limits};
use image::{GenericImageView, ImageFormat, RgbaImage};
use rustc_hash::FxHashMap;
use std::io::Cursor;
use std::rc::Rc;

/// Decoded sheets are kept for other sprites up to this many pixels. A small PNG can decode to a
/// large picture, so there must be an end to it.
const CACHED_PIXELS: usize = 2 * limits::SPRITE_PIXELS;

/// One frame, or a whole sheet.
pub type Picture = RgbaImage;

pub(super) fn pixel_count(picture: &Picture) -> usize {
    picture.width() as usize * picture.height() as usize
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

/// Decodes each sheet once for all the sprites that use it.
pub(super) struct SheetCache<'a> {
    assets: &'a Assets,
    decoded: FxHashMap<String, Rc<Picture>>,
    pixels: usize,
}

impl<'a> SheetCache<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self {
            assets,
            decoded: FxHashMap::default(),
            pixels: 0,
        }
    }

    /// Returns the sheet that a value names. Fails if it is missing, too large or no PNG.
    pub fn get(&mut self, name: &Node) -> Result<Rc<Picture>, Fault> {
        if let Some(sheet) = self.decoded.get(name.text()?) {
            return Ok(sheet.clone());
        }
        if self.pixels > CACHED_PIXELS {
            self.decoded.clear();
            self.pixels = 0;
        }
        let sheet = Rc::new(self.decode(name)?);
        self.pixels += pixel_count(&sheet);
        self.decoded.insert(name.string()?, sheet.clone());
        Ok(sheet)
    }

    fn decode(&self, name: &Node) -> Result<Picture, Fault> {
        let side = limits::PICTURE_SIDE;
        let mut bounds = image::io::Limits::default();
        bounds.max_image_width = Some(side);
        bounds.max_image_height = Some(side);
        let bytes = Cursor::new(find_asset(self.assets, name)?);
        let mut reader = image::io::Reader::with_format(bytes, ImageFormat::Png);
        reader.limits(bounds);
        match reader.decode() {
            Ok(image) => Ok(image.into_rgba8()),
            Err(cause) => Err(name.place.fault(format!(
                "{name} is not a PNG of at most {side} pixels a side: {cause}"
            ))),
        }
    }
}

/// A sheet divided into tiles, which are numbered from 0, row by row.
pub(super) struct Tileset {
    sheet: Rc<Picture>,
    tile_width: u32,
    tile_height: u32,
}

impl Tileset {
    /// With no size, the whole sheet is one tile. Fails at `place` if not even one tile fits.
    pub fn new(sheet: Rc<Picture>, size: Option<[u32; 2]>, place: &Place) -> Result<Self, Fault> {
        let [tile_width, tile_height] = size.unwrap_or([sheet.width(), sheet.height()]);
        if !(1..=sheet.width()).contains(&tile_width)
            || !(1..=sheet.height()).contains(&tile_height)
        {
            let cause = format!(
                "frame_size is larger than the {:?} sheet",
                sheet.dimensions()
            );
            return Err(place.fault(cause));
        }
        Ok(Self {
            sheet,
            tile_width,
            tile_height,
        })
    }

    fn columns(&self) -> u32 {
        self.sheet.width() / self.tile_width
    }

    pub fn count(&self) -> u32 {
        self.columns() * (self.sheet.height() / self.tile_height)
    }

    pub fn cut(&self, tile: u32) -> Picture {
        let x = tile % self.columns() * self.tile_width;
        let y = tile / self.columns() * self.tile_height;
        self.sheet
            .view(x, y, self.tile_width, self.tile_height)
            .to_image()
    }
}
