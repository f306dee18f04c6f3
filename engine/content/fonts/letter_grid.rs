//! Fonts whose letters are the tiles of a sheet.

use super::{BitmapFace, BitmapGlyph, Face, ink};
use crate::Fault;
use crate::content::sheet_grid::SheetGrid;
use crate::content::sheets::Sheet;
use crate::content::{Node, Picture};
use image::GenericImageView;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// The fields that only such a font has.
pub(super) const GRID_FIELDS: &[&str] = &[
    "sheet",
    "frame_size",
    "margin",
    "spacing",
    "area",
    "letters",
    "fixed_width",
    "gap",
    "kerning",
];

/// Letters that stand on the baseline and do not reach below it.
const STANDING_LETTERS: &str = "HEAxa0НΗ";

fn read_distance(node: &Node) -> Result<i32, Fault> {
    Ok(node.whole(-1000..=1000)? as i32)
}

/// Fails if a field is wrong, or if there are more letters than tiles.
pub(super) fn read(font: &Node, sheet: &Sheet, warnings: &mut Vec<Fault>) -> Result<Face, Fault> {
    let mut picture = Picture::clone(&sheet.frames[0]);
    ink::clean_sheet(&mut picture);
    let size = font.required("frame_size")?;
    let cleaned = Arc::new(Sheet::still(picture));
    let grid = SheetGrid::read(cleaned, |name| font.field(name), &size.place)?;
    if let Some(cause) = grid.misfit() {
        warnings.push(size.place.fault(cause).warning());
    }
    let is_fixed = font.read("fixed_width", Node::bool)?.unwrap_or(false);
    let gap = font
        .read("gap", read_distance)?
        .unwrap_or((!is_fixed).into());
    let (width, height) = grid.tile(0).picture.dimensions();
    let mut face = BitmapFace::default();
    for (letter, tile) in tiles_of_letters(font.required("letters")?, &grid)? {
        let glyph = || glyph_of(&grid.tile(tile).picture, is_fixed, gap);
        face.glyphs.entry(letter).or_insert_with(glyph);
    }
    // A space often stands for the tiles that are not to be used, so its own tile never counts.
    let blank = Picture::new(width, height);
    face.glyphs.insert(' ', glyph_of(&blank, is_fixed, gap));
    if let Some(pairs) = font.field("kerning") {
        for (pair, distance) in pairs.table()? {
            let [first, second] = pair.nfc().collect::<Vec<_>>()[..] else {
                let cause = format!("a key of kerning is two letters, not {pair:?}");
                return Err(distance.place.fault(cause));
            };
            face.kerning
                .insert((first, second), read_distance(distance)?);
        }
    }
    let standing = STANDING_LETTERS.chars().find_map(|it| face.glyphs.get(&it));
    let baseline = standing.map_or(height, |it| it.offset.1 as u32 + it.picture.height());
    Ok(Face::of_bitmaps(face, height, baseline))
}

/// One text runs through all tiles, and a list has a text for each row.
fn tiles_of_letters(letters: &Node, grid: &SheetGrid) -> Result<Vec<(char, u32)>, Fault> {
    let (rows, columns) = match letters.list() {
        Ok(rows) => (rows, grid.columns()),
        Err(_) => (std::slice::from_ref(letters), grid.count()),
    };
    let mut tiles = Vec::new();
    for (number, row) in (0..).zip(rows) {
        let text: Vec<char> = row.text()?.nfc().collect();
        let row_count = grid.count() / columns;
        if number >= row_count {
            return Err(row
                .place
                .fault(format!("the sheet has only {row_count} rows")));
        }
        if text.len() > columns as usize {
            let cause = format!("these are {} letters, for {columns} tiles", text.len());
            return Err(row.place.fault(cause));
        }
        tiles.extend(text.into_iter().zip(number * columns..));
    }
    Ok(tiles)
}

fn glyph_of(tile: &Picture, is_fixed: bool, gap: i32) -> BitmapGlyph {
    let full_width = tile.width() as i32;
    let Some([x, y, width, height]) = ink::bounds(tile) else {
        return BitmapGlyph {
            advance: gap + if is_fixed { full_width } else { full_width / 3 },
            ..BitmapGlyph::default()
        };
    };
    let (left, advance) = if is_fixed {
        (x as i32, full_width)
    } else {
        (0, width as i32)
    };
    BitmapGlyph {
        picture: tile.view(x, y, width, height).to_image(),
        offset: (left, y as i32),
        advance: advance + gap,
    }
}
