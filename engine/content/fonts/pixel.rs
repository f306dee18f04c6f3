//! The bundled pixel font. `pixel.txt` has its letters, and accented ones are put together here.

use super::{BitmapFace, BitmapGlyph, Face, ink};
use crate::content::{Color, Picture};
use image::{GenericImageView, Rgba, imageops};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};
use unicode_normalization::char::compose;

const ART: &str = include_str!("pixel.txt");
const LINE: u32 = 12;
const BASELINE: i32 = 10;
const TOP_OF_SMALL_LETTERS: i32 = 5;
const SMALL_LETTER_WIDTH: i32 = 4;
/// The pixels between two letters, and between a letter and an accent above it.
const GAP: i32 = 1;
const SPACE_ADVANCE: i32 = 4;
const ACCENT_CARRIER: char = '◌';
const OGONEK: char = '\u{328}';

/// Each letter on the left moves one pixel closer to each on the right.
const KERNING: [(&str, &str); 4] = [
    (
        "TΤТΓГF",
        "acdegmnopqrsuvwxyzαεηικμορσυωавгдежзиклмнопрсуыья.,",
    ),
    ("PΡРrг", ".,"),
    ("L", "TY"),
    ("YΥ", "acdegoqs.,"),
];

type Glyphs = BTreeMap<char, BitmapGlyph>;

/// Returns the font, which is made once.
pub(super) fn face() -> Arc<Face> {
    static FACE: LazyLock<Arc<Face>> = LazyLock::new(|| Arc::new(build()));
    FACE.clone()
}

fn build() -> Face {
    let (mut letters, mut accents) = (Glyphs::new(), Glyphs::new());
    let lines: Vec<&str> = ART.lines().collect();
    for (word, glyph) in lines.split(|line| line.is_empty()).flat_map(read_block) {
        let (shared_by, glyphs) = match word.strip_prefix(ACCENT_CARRIER) {
            Some(accent) => (accent, &mut accents),
            None => (word, &mut letters),
        };
        glyphs.extend(shared_by.chars().map(|letter| (letter, glyph.clone())));
    }
    // Twice, for letters with two accents.
    add_accented(&mut letters, &accents);
    add_accented(&mut letters, &accents);
    let mut face = BitmapFace::default();
    face.glyphs.extend(letters);
    for (accent, mark) in accents {
        face.glyphs.insert(accent, on_letter_before(mark));
    }
    let space = BitmapGlyph {
        advance: SPACE_ADVANCE,
        ..BitmapGlyph::default()
    };
    face.glyphs.insert(' ', space);
    for (firsts, seconds) in KERNING {
        for first in firsts.chars() {
            let pairs = seconds.chars().map(|second| ((first, second), -1));
            face.kerning.extend(pairs);
        }
    }
    Face::of_bitmaps(face, LINE, BASELINE as u32)
}

/// Returns each word of a block's heading with its picture, and nothing for a comment.
fn read_block<'a>(block: &[&'a str]) -> Vec<(&'a str, BitmapGlyph)> {
    let lines: Vec<Vec<&str>> = block
        .iter()
        .map(|it| it.split_whitespace().collect())
        .collect();
    let ["row", first_row, words @ ..] = &lines[0][..] else {
        return Vec::new();
    };
    let first_row: i32 = first_row.parse().expect("a number follows \"row\"");
    let rows = &lines[1..];
    let glyph = |column: usize| {
        let width = rows[0][column].len() as u32;
        let drawn = Picture::from_fn(width, rows.len() as u32, |x, y| {
            let is_ink = rows[y as usize][column].as_bytes()[x as usize] == b'#';
            Rgba(if is_ink { Color::WHITE } else { Color::CLEAR }.0)
        });
        let [_, top, _, height] = ink::bounds(&drawn).expect("no picture is blank");
        BitmapGlyph {
            picture: drawn.view(0, top, width, height).to_image(),
            offset: (0, first_row + top as i32),
            advance: width as i32 + GAP,
        }
    };
    words
        .iter()
        .copied()
        .zip((0..words.len()).map(glyph))
        .collect()
}

fn add_accented(letters: &mut Glyphs, accents: &Glyphs) {
    for letter in letters.keys().copied().collect::<Vec<_>>() {
        for (&accent, mark) in accents {
            if let Some(accented) = compose(letter, accent)
                && !letters.contains_key(&accented)
            {
                let is_below = mark.offset.1 >= BASELINE;
                let base = &letters[&if is_below { letter } else { dotless(letter) }];
                let corner = place_of_accent(letter, base, accent, mark);
                letters.insert(accented, combine(base, &mark.picture, corner));
            }
        }
    }
}

/// Places an accent for a small letter that Unicode does not join it to, such as a Russian vowel
/// with a mark of stress.
fn on_letter_before(mark: BitmapGlyph) -> BitmapGlyph {
    let (width, height) = (mark.picture.width() as i32, mark.picture.height() as i32);
    let is_below = mark.offset.1 >= BASELINE;
    let top = if is_below {
        mark.offset.1
    } else {
        TOP_OF_SMALL_LETTERS - GAP - height
    };
    BitmapGlyph {
        offset: (-GAP - (SMALL_LETTER_WIDTH + width) / 2, top),
        advance: 0,
        ..mark
    }
}

fn dotless(letter: char) -> char {
    match letter {
        'i' | 'і' => 'ı',
        'j' => 'ȷ',
        other => other,
    }
}

/// Returns the accent's top left corner, from the pen.
fn place_of_accent(
    letter: char,
    base: &BitmapGlyph,
    accent: char,
    mark: &BitmapGlyph,
) -> (i32, i32) {
    let (width, height) = (mark.picture.width() as i32, mark.picture.height() as i32);
    let spare = base.picture.width() as i32 - width;
    let middle = (spare + 1).div_euclid(2);
    let is_greek_tonos = ('Α'..='Ω').contains(&letter) && accent == '\u{301}';
    if accent == OGONEK {
        (spare.max(0), mark.offset.1)
    } else if mark.offset.1 >= BASELINE {
        (spare.div_euclid(2), mark.offset.1)
    } else if is_greek_tonos {
        (-width - GAP, base.offset.1)
    } else {
        // A ring is too high to leave a gap above a capital.
        let gap = if height > 2 && letter.is_uppercase() {
            0
        } else {
            GAP
        };
        (middle, base.offset.1 - gap - height)
    }
}

fn combine(base: &BitmapGlyph, mark: &Picture, (x, y): (i32, i32)) -> BitmapGlyph {
    let base_top = base.offset.1;
    let (left, top) = (x.min(0), y.min(base_top));
    let right = (x + mark.width() as i32).max(base.picture.width() as i32);
    let bottom = (y + mark.height() as i32).max(base_top + base.picture.height() as i32);
    let mut picture = Picture::new((right - left) as u32, (bottom - top) as u32);
    imageops::replace(
        &mut picture,
        &base.picture,
        (-left).into(),
        (base_top - top).into(),
    );
    imageops::overlay(&mut picture, mark, (x - left).into(), (y - top).into());
    BitmapGlyph {
        picture,
        offset: (0, top),
        advance: right - left + GAP,
    }
}
