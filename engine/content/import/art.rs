//! Cutting tiles out of their sheets. Only those that a map uses are kept, each of them once.

use crate::content::decoded::decode_picture;
use crate::content::pictures::{crop, pixel_count};
use crate::content::tile_map::{Piece, Tile, TileMap};
use crate::content::{Color, ContentFile, Picture, Place, Rect};
use crate::{Fault, limits};
use image::{Rgba, imageops};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The extensions of the pictures that a map can use.
pub const PICTURE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "ase", "aseprite"];

/// A backdrop is cut into squares of this side, so that it may be larger than a texture, and only
/// its part that is in view is drawn.
const BACKDROP_PIECE_SIDE: u32 = 1000;

/// A rectangle of a sheet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SheetArea {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// How a tile is flipped. The diagonal comes first, and swaps its x and y.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    pub diagonal: bool,
    pub across: bool,
    pub down: bool,
}

/// A picture file that tiles are cut from.
#[derive(Clone, Copy)]
pub struct TileSheet<'a> {
    pub file: &'a ContentFile,
    /// A colour that stands for no colour.
    pub clear: Option<Color>,
    /// Where the file is named.
    pub place: &'a Place,
}

#[derive(PartialEq, Eq, Hash)]
struct Cutout {
    sheet: String,
    clear: Option<[u8; 4]>,
    area: SheetArea,
    flip: Flip,
}

#[derive(Default)]
pub struct Art {
    pub pictures: Vec<Picture>,
    /// Of all those pictures.
    pixels: usize,
    cutouts: FxHashMap<Cutout, usize>,
    decoded: FxHashMap<String, Arc<Picture>>,
}

impl Art {
    fn decode(&mut self, sheet: TileSheet) -> Result<Arc<Picture>, Fault> {
        let name = &sheet.file.name;
        if let Some(picture) = self.decoded.get(name) {
            return Ok(picture.clone());
        }
        let kept: usize = self.decoded.values().map(|kept| pixel_count(kept)).sum();
        if kept > limits::TILESET_PIXELS {
            self.decoded.clear();
        }
        let picture = decode_picture(name, &sheet.file.bytes, limits::TILESET_SIDE)
            .map_err(|cause| sheet.place.fault(cause))?;
        self.decoded.insert(name.clone(), picture.clone());
        Ok(picture)
    }

    /// Returns the whole of a sheet. Fails if it cannot be decoded.
    pub fn whole(&mut self, sheet: TileSheet) -> Result<SheetArea, Fault> {
        let (width, height) = self.decode(sheet)?.dimensions();
        Ok(SheetArea {
            x: 0,
            y: 0,
            width,
            height,
        })
    }

    /// Returns a copy of a part of a sheet. Fails if that part is not within it.
    pub fn copy(&mut self, sheet: TileSheet, area: SheetArea) -> Result<Picture, Fault> {
        let whole = self.decode(sheet)?;
        let SheetArea {
            x,
            y,
            width,
            height,
        } = area;
        if width.min(height) == 0 || x + width > whole.width() || y + height > whole.height() {
            return Err(sheet.place.fault(format!(
                "a tile of {width} by {height} pixels at {x}, {y} is not within this picture, \
                 which has {} by {}",
                whole.width(),
                whole.height()
            )));
        }
        let mut picture = crop(&whole, [x, y, width, height]);
        if let Some(Color([red, green, blue, _])) = sheet.clear {
            for pixel in picture.pixels_mut() {
                if pixel.0[..3] == [red, green, blue] {
                    pixel.0 = Color::CLEAR.0;
                }
            }
        }
        Ok(picture)
    }

    /// Returns the number of the picture of a part of a sheet. Fails as `copy` and `add` do.
    pub fn cut(&mut self, sheet: TileSheet, area: SheetArea, flip: Flip) -> Result<usize, Fault> {
        let cutout = Cutout {
            sheet: sheet.file.name.clone(),
            clear: sheet.clear.map(|color| color.0),
            area,
            flip,
        };
        if let Some(&number) = self.cutouts.get(&cutout) {
            return Ok(number);
        }
        let picture = flipped(self.copy(sheet, area)?, flip);
        let number = self.add(picture, sheet.place)?;
        self.cutouts.insert(cutout, number);
        Ok(number)
    }

    /// Returns the number of a new picture of one pixel.
    pub fn plain(&mut self, color: Color, place: &Place) -> Result<usize, Fault> {
        self.add(Picture::from_pixel(1, 1, Rgba(color.0)), place)
    }

    /// Keeps a picture, and returns its number. Fails if it is past a limit.
    pub fn add(&mut self, picture: Picture, place: &Place) -> Result<usize, Fault> {
        check_tile_size(picture.dimensions(), place)?;
        self.pixels += pixel_count(&picture);
        if self.pixels > limits::MAP_PIXELS || self.pictures.len() >= limits::SPRITE_FRAMES {
            return Err(place.fault(format!(
                "the tiles and backdrops that the maps use are past the limit of {} pixels or {} \
                 pictures; use fewer or smaller ones",
                limits::MAP_PIXELS,
                limits::SPRITE_FRAMES
            )));
        }
        self.pictures.push(picture);
        Ok(self.pictures.len() - 1)
    }

    /// Returns the pieces that show a part of a sheet in an area of a map.
    pub fn backdrop(
        &mut self,
        map: &mut TileMap,
        sheet: TileSheet,
        part: SheetArea,
        area: Rect,
    ) -> Result<Vec<Piece>, Fault> {
        let across = area.width / part.width as f32;
        let down = area.height / part.height as f32;
        let mut pieces = Vec::new();
        for top in (0..part.height).step_by(BACKDROP_PIECE_SIDE as usize) {
            for left in (0..part.width).step_by(BACKDROP_PIECE_SIDE as usize) {
                let square = SheetArea {
                    x: part.x + left,
                    y: part.y + top,
                    width: BACKDROP_PIECE_SIDE.min(part.width - left),
                    height: BACKDROP_PIECE_SIDE.min(part.height - top),
                };
                let picture = self.cut(sheet, square, Flip::default())?;
                pieces.push(Piece {
                    tile: map.add_tile(Tile::still(Some(picture), Rect::default(), sheet.place)),
                    area: Rect::new(
                        area.x + left as f32 * across,
                        area.y + top as f32 * down,
                        square.width as f32 * across,
                        square.height as f32 * down,
                    ),
                    ..Piece::default()
                });
            }
        }
        Ok(pieces)
    }
}

/// Fails if a tile is too large to be drawn as one picture.
pub fn check_tile_size((width, height): (u32, u32), place: &Place) -> Result<(), Fault> {
    let most = limits::PICTURE_SIDE;
    if width.max(height) > most {
        return Err(place.fault(format!(
            "this tile has {width} by {height} pixels, which is past the limit of {most} a side; \
             make it smaller, or show it as an image layer or a level's background"
        )));
    }
    Ok(())
}

fn flipped(mut picture: Picture, flip: Flip) -> Picture {
    if flip.diagonal {
        let (width, height) = picture.dimensions();
        picture = Picture::from_fn(height, width, |x, y| *picture.get_pixel(y, x));
    }
    if flip.across {
        imageops::flip_horizontal_in_place(&mut picture);
    }
    if flip.down {
        imageops::flip_vertical_in_place(&mut picture);
    }
    picture
}
