//! The pictures of letters, made as they are first drawn.

use super::atlas::{Atlas, Region};
use crate::content::{Face, FaceGlyphs, Picture, Rect};
use ab_glyph_rasterizer::{Point, Rasterizer, point};
use image::{Rgba, imageops};
use rustc_hash::FxHashMap;
use rustybuzz::ttf_parser::{Face as FontFile, GlyphId, OutlineBuilder};

/// The width of the letters of `mono`, as a share of its size.
const LETTER_WIDTH: f32 = 0.602;
/// An outline is drawn at so many places within a pixel, so that small text is evenly spaced.
pub const PHASES: u32 = 4;
/// No glyph of a sound font comes near this many pixels a side.
const LARGEST_GLYPH: f32 = 2048.0;

/// The picture of a letter.
#[derive(Clone, Copy, Default)]
pub struct Glyph {
    pub region: Region,
    /// Where it goes, from the pen on the baseline.
    pub area: Rect,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum GlyphKey {
    Mono {
        letter: char,
        line_pixels: u32,
        is_bold: bool,
    },
    Bitmap {
        face: u64,
        letter: char,
    },
    Outline {
        face: u64,
        number: u16,
        scale_bits: u32,
        phase: u32,
    },
}

/// Knows where in the atlas each letter is.
pub struct Glyphs {
    regular: FontFile<'static>,
    bold: FontFile<'static>,
    packed: FxHashMap<GlyphKey, Glyph>,
}

fn load_font(bytes: &[u8]) -> FontFile<'_> {
    FontFile::parse(bytes, 0).expect("the bundled font is whole")
}

fn white(opacity: u8) -> Rgba<u8> {
    Rgba([u8::MAX, u8::MAX, u8::MAX, opacity])
}

/// Puts a picture into the atlas, given its top left corner from the pen.
fn pack(atlas: &mut Atlas, picture: &Picture, (left, top): (f32, f32)) -> Glyph {
    if picture.is_empty() {
        return Glyph::default();
    }
    Glyph {
        region: atlas.pack(picture),
        area: Rect::new(left, top, picture.width() as f32, picture.height() as f32),
    }
}

impl Glyphs {
    /// Loads `mono`.
    pub fn new() -> Self {
        Self {
            regular: load_font(dejavu::sans_mono::regular()),
            bold: load_font(dejavu::sans_mono::bold()),
            packed: FxHashMap::default(),
        }
    }

    /// Forgets the letters of an atlas that has started afresh.
    pub fn clear(&mut self) {
        self.packed.clear();
    }

    /// Returns a letter of `mono` for a line that is so many pixels high. It is half a line wide.
    pub fn mono(
        &mut self,
        atlas: &mut Atlas,
        letter: char,
        line_pixels: u32,
        is_bold: bool,
    ) -> Glyph {
        let key = GlyphKey::Mono {
            letter,
            line_pixels,
            is_bold,
        };
        let font = if is_bold { &self.bold } else { &self.regular };
        *self.packed.entry(key).or_insert_with(|| {
            let em = line_pixels as f32 / 2.0 / LETTER_WIDTH;
            let scale = em / f32::from(font.units_per_em());
            // Glyph 0 is the box that stands for a letter which the font lacks.
            let glyph = font.glyph_index(letter).unwrap_or(GlyphId(0));
            rasterize(atlas, font, glyph, scale, 0.0).unwrap_or_default()
        })
    }

    /// Returns a letter of a bitmap font, in that font's pixels. It has a clear rim, so that its
    /// outer pixels are scaled just as its inner ones are.
    pub fn bitmap(&mut self, atlas: &mut Atlas, face: &Face, letter: char) -> Glyph {
        let key = GlyphKey::Bitmap {
            face: face.id,
            letter,
        };
        *self.packed.entry(key).or_insert_with(|| {
            let FaceGlyphs::Bitmaps(letters) = &face.glyphs else {
                return Glyph::default();
            };
            let Some(glyph) = letters.glyphs.get(&letter) else {
                return Glyph::default();
            };
            let mut picture = Picture::new(glyph.picture.width() + 2, glyph.picture.height() + 2);
            imageops::replace(&mut picture, &glyph.picture, 1, 1);
            let (x, y) = glyph.offset;
            pack(
                atlas,
                &picture,
                ((x - 1) as f32, (y - 1) as f32 - face.baseline),
            )
        })
    }

    /// Returns a glyph of an outline font at so many pixels to a unit, for a pen that is so many
    /// of the [`PHASES`] into its pixel.
    pub fn outline(
        &mut self,
        atlas: &mut Atlas,
        face: &Face,
        number: u16,
        scale: f32,
        phase: u32,
    ) -> Glyph {
        let key = GlyphKey::Outline {
            face: face.id,
            number,
            scale_bits: scale.to_bits(),
            phase,
        };
        let shift = phase as f32 / PHASES as f32;
        *self.packed.entry(key).or_insert_with(|| {
            let Some(font) = face.outlines() else {
                return Glyph::default();
            };
            rasterize(atlas, &font, GlyphId(number), scale, shift).unwrap_or_default()
        })
    }
}

fn rasterize(
    atlas: &mut Atlas,
    font: &FontFile,
    glyph: GlyphId,
    scale: f32,
    shift: f32,
) -> Option<Glyph> {
    let bounds = font.glyph_bounding_box(glyph)?;
    // The bounds are rounded to units, and curves may graze them.
    let rim = 1.0 + scale;
    let left = (f32::from(bounds.x_min) * scale + shift - rim).floor();
    let top = (-f32::from(bounds.y_max) * scale - rim).floor();
    let width = (f32::from(bounds.x_max) * scale + shift + rim).ceil() - left;
    let height = (-f32::from(bounds.y_min) * scale + rim).ceil() - top;
    if ![width, height]
        .iter()
        .all(|side| (1.0..=LARGEST_GLYPH).contains(side))
    {
        return None;
    }
    let mut tracer = Tracer {
        rasterizer: Rasterizer::new(width as usize, height as usize),
        scale,
        origin: point(shift - left, -top),
        size: point(width, height),
        start: Point::default(),
        pen: Point::default(),
    };
    font.outline_glyph(glyph, &mut tracer)?;
    let mut picture = Picture::new(width as u32, height as u32);
    tracer.rasterizer.for_each_pixel_2d(|x, y, coverage| {
        picture.put_pixel(x, y, white((coverage * 255.0).round() as u8));
    });
    Some(pack(atlas, &picture, (left, top)))
}

/// Passes a glyph's outline on to the rasterizer, in pixels.
struct Tracer {
    rasterizer: Rasterizer,
    scale: f32,
    /// Where the glyph's own (0, 0) is.
    origin: Point,
    size: Point,
    /// Of the current contour.
    start: Point,
    pen: Point,
}

impl Tracer {
    /// The rasterizer must never be given a point outside its picture.
    fn place(&self, x: f32, y: f32) -> Point {
        point(
            (self.origin.x + x * self.scale).clamp(0.0, self.size.x),
            (self.origin.y - y * self.scale).clamp(0.0, self.size.y),
        )
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = self.place(x, y);
        self.pen = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.rasterizer.draw_line(self.pen, to);
        self.pen = to;
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (self.place(x1, y1), self.place(x, y));
        self.rasterizer.draw_quad(self.pen, control, to);
        self.pen = to;
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.rasterizer.draw_cubic(self.pen, first, second, to);
        self.pen = to;
    }

    fn close(&mut self) {
        self.rasterizer.draw_line(self.pen, self.start);
        self.pen = self.start;
    }
}
