//! The letters of one font file.

use crate::content::Picture;
use rustc_hash::FxHashMap;
use rustybuzz::ttf_parser;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A bitmap font does not say how large its em is. This share of a line is about right.
const EM_IN_A_LINE: f32 = 5.0 / 6.0;

/// One letter of a bitmap font, in its pixels.
#[derive(Clone, Default)]
pub struct BitmapGlyph {
    /// It is empty for a space.
    pub picture: Picture,
    /// From the pen, at the top of the line, to the picture's top left corner.
    pub offset: (i32, i32),
    /// How far the pen then moves on.
    pub advance: i32,
}

/// The letters of a bitmap font.
#[derive(Default)]
pub struct BitmapFace {
    /// The picture of each letter.
    pub glyphs: FxHashMap<char, BitmapGlyph>,
    /// What is added to the first letter's advance when the second follows it.
    pub kerning: FxHashMap<(char, char), i32>,
}

/// What a face's letters are made of.
pub enum FaceGlyphs {
    /// A TrueType or OpenType file that has been found to parse.
    Outlines(Arc<[u8]>),
    /// Pictures.
    Bitmaps(BitmapFace),
}

/// A set of letters. Its lengths are in its own units, which for a bitmap font are pixels.
pub struct Face {
    /// No other face of this process has it, so a cache of glyphs can go by it.
    pub id: u64,
    /// Its letters.
    pub glyphs: FaceGlyphs,
    /// The height of a line.
    pub line: f32,
    /// How far below a line's top the letters stand.
    pub baseline: f32,
    /// Faces look equally large when their ems are.
    pub em: f32,
}

fn next_id() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

impl Face {
    pub(super) fn of_bitmaps(letters: BitmapFace, line: u32, baseline: u32) -> Self {
        Self {
            id: next_id(),
            glyphs: FaceGlyphs::Bitmaps(letters),
            line: line as f32,
            baseline: baseline as f32,
            em: line as f32 * EM_IN_A_LINE,
        }
    }

    /// Of a collection it takes the first font. Fails unless that has outlines.
    pub(super) fn of_outlines(bytes: &Arc<[u8]>) -> Result<Self, String> {
        let font = ttf_parser::Face::parse(bytes, 0)
            .map_err(|cause| format!("it is no TrueType or OpenType font ({cause})"))?;
        let tables = font.tables();
        if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
            return Err("it has no outlines, and fonts of colour pictures are not read".into());
        }
        let baseline = f32::from(font.ascender());
        let line = baseline + f32::from(font.descender()).abs();
        if line < 1.0 {
            return Err("it gives its lines no height".into());
        }
        Ok(Self {
            id: next_id(),
            line,
            baseline,
            em: font.units_per_em().into(),
            glyphs: FaceGlyphs::Outlines(bytes.clone()),
        })
    }

    /// Returns its parsed font file, unless it is a bitmap font.
    pub fn outlines(&self) -> Option<ttf_parser::Face<'_>> {
        match &self.glyphs {
            FaceGlyphs::Outlines(bytes) => ttf_parser::Face::parse(bytes, 0).ok(),
            FaceGlyphs::Bitmaps(_) => None,
        }
    }
}
