//! Turning letters into glyphs: choosing a face for each, joining them, and kerning them.
//!
//! Shaping is done in a font's whole units, and the rest is sums and products, so the result is the
//! same on every system.

use crate::content::{BitmapFace, Face, FaceGlyphs, Font};
use rustc_hash::FxHashMap;
use rustybuzz::{Direction, ShapePlan, UnicodeBuffer, ttf_parser::Tag};
use std::{cell::OnceCell, ops::Range, sync::Arc};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

/// What one glyph is drawn from.
#[derive(Clone)]
pub enum GlyphSource {
    /// A glyph's number in an outline font, with the screen's pixels to one of the font's units.
    Outline(Arc<Face>, u16, f32),
    /// A letter of a bitmap font, with the screen's pixels to one of the font's.
    Bitmap(Arc<Face>, char, f32),
    /// A letter that none of the font's faces has, and that is left to `mono`.
    Mono(char),
}

/// A glyph among its neighbours. Lengths are in the screen's pixels.
pub(super) struct ShapedGlyph {
    /// `None` for a space.
    pub source: Option<GlyphSource>,
    /// Where its first letter is in the paragraph.
    pub cluster: usize,
    /// From the pen on the baseline, to the right and down.
    pub offset: (f32, f32),
    pub advance: f32,
}

/// A stretch of a paragraph that is of one face, script and direction.
#[derive(Clone)]
pub(super) struct TextRun {
    pub bytes: Range<usize>,
    pub level: Level,
    /// A place among the font's faces, or `None` for `mono`.
    face: Option<usize>,
    script: Script,
}

/// Shapes text in one font at one size.
pub(super) struct Shaper<'a> {
    faces: &'a [Arc<Face>],
    /// The height of a line.
    size: f32,
    parsed: Vec<OnceCell<Option<rustybuzz::Face<'a>>>>,
    plans: FxHashMap<(usize, Script, Direction), ShapePlan>,
}

/// Returns whether a letter only steers how others show, as a joiner or a variation selector does.
fn is_invisible(letter: char) -> bool {
    let is_steering = matches!(letter,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    is_steering || (bidi_class(letter) == BidiClass::BN)
}

impl<'a> Shaper<'a> {
    pub fn new(font: &'a Font, size: f32) -> Self {
        Self {
            faces: &font.faces,
            size,
            parsed: font.faces.iter().map(|_| OnceCell::new()).collect(),
            plans: FxHashMap::default(),
        }
    }

    /// The screen's pixels to one of a face's units. All faces get the first one's em.
    pub fn scale(&self, face: usize) -> f32 {
        let first = &self.faces[0];
        self.size / first.line * (first.em / self.faces[face].em)
    }

    fn parsed(&self, face: usize) -> Option<&rustybuzz::Face<'a>> {
        let parse = || self.faces[face].outlines().map(rustybuzz::Face::from_face);
        self.parsed[face].get_or_init(parse).as_ref()
    }

    fn has(&self, face: usize, letter: char) -> bool {
        match &self.faces[face].glyphs {
            FaceGlyphs::Bitmaps(letters) => {
                let letter = if letter.is_whitespace() { ' ' } else { letter };
                letters.glyphs.contains_key(&letter)
            }
            FaceGlyphs::Outlines(_) => {
                let glyph = self.parsed(face).and_then(|font| font.glyph_index(letter));
                glyph.is_some_and(|glyph| glyph.0 != 0)
            }
        }
    }

    /// An accent or a joiner stays with the letter before it, so that they are shaped together.
    fn face_for(&self, letter: char, before: Option<&TextRun>) -> Option<usize> {
        if let Some(run) = before {
            let is_mark = bidi_class(letter) == BidiClass::NSM;
            if is_invisible(letter) || (is_mark && run.face.is_some_and(|it| self.has(it, letter)))
            {
                return run.face;
            }
        }
        (0..self.faces.len()).find(|&face| self.has(face, letter))
    }

    /// Divides a paragraph, in the order in which it is read.
    pub fn runs(&self, paragraph: &str) -> Vec<TextRun> {
        let levels = ParagraphBidiInfo::new(paragraph, None).levels;
        let is_neutral = |script| matches!(script, Script::Common | Script::Inherited);
        let mut runs: Vec<TextRun> = Vec::new();
        for (at, letter) in paragraph.char_indices() {
            let next = TextRun {
                bytes: at..at + letter.len_utf8(),
                level: levels[at],
                face: self.face_for(letter, runs.last()),
                script: letter.script(),
            };
            match runs.last_mut() {
                Some(run)
                    if (run.face, run.level) == (next.face, next.level)
                        && (run.script == next.script
                            || is_neutral(run.script)
                            || is_neutral(next.script)) =>
                {
                    run.bytes.end = next.bytes.end;
                    if !is_neutral(next.script) {
                        run.script = next.script;
                    }
                }
                _ => runs.push(next),
            }
        }
        runs
    }

    /// Returns a run's glyphs from left to right.
    pub fn shape(&mut self, paragraph: &str, run: &TextRun) -> Vec<ShapedGlyph> {
        let text = &paragraph[run.bytes.clone()];
        let faces = self.faces;
        let mut glyphs = match run.face.map(|face| (face, &faces[face].glyphs)) {
            Some((face, FaceGlyphs::Outlines(_))) => self.shape_outlines(face, text, run),
            Some((face, FaceGlyphs::Bitmaps(letters))) => {
                self.shape_bitmaps(face, letters, &from_left(text, run.level))
            }
            None => self.shape_mono(&from_left(text, run.level)),
        };
        for glyph in &mut glyphs {
            glyph.cluster += run.bytes.start;
        }
        glyphs
    }

    fn shape_mono(&self, letters: &[(usize, char)]) -> Vec<ShapedGlyph> {
        let shape = |&(cluster, letter): &(usize, char)| ShapedGlyph {
            source: (!letter.is_whitespace()).then_some(GlyphSource::Mono(letter)),
            cluster,
            offset: (0.0, 0.0),
            advance: self.size / 2.0,
        };
        letters.iter().map(shape).collect()
    }

    fn shape_bitmaps(
        &self,
        face: usize,
        font: &BitmapFace,
        letters: &[(usize, char)],
    ) -> Vec<ShapedGlyph> {
        let scale = self.scale(face);
        let mut glyphs = Vec::new();
        for (index, &(cluster, letter)) in letters.iter().enumerate() {
            let letter = if letter.is_whitespace() { ' ' } else { letter };
            let advance = font.glyphs.get(&letter).map_or(0, |glyph| glyph.advance);
            let pair = letters.get(index + 1).map(|&(_, next)| (letter, next));
            let kerning = pair.and_then(|pair| font.kerning.get(&pair));
            let source = GlyphSource::Bitmap(self.faces[face].clone(), letter, scale);
            glyphs.push(ShapedGlyph {
                source: (letter != ' ').then_some(source),
                cluster,
                offset: (0.0, 0.0),
                advance: (advance + kerning.unwrap_or(&0)) as f32 * scale,
            });
        }
        glyphs
    }

    fn shape_outlines(&mut self, face: usize, text: &str, run: &TextRun) -> Vec<ShapedGlyph> {
        let scale = self.scale(face);
        // Choosing the run's face has parsed it.
        let Some(Some(font)) = self.parsed[face].get() else {
            return Vec::new();
        };
        let direction = if run.level.is_rtl() {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let script = rustybuzz::Script::from_iso15924_tag(Tag(run.script.as_iso15924_tag()));
        let script = script.unwrap_or(rustybuzz::script::UNKNOWN);
        let new_plan = || ShapePlan::new(font, direction, Some(script), None, &[]);
        let plan = self
            .plans
            .entry((face, run.script, direction))
            .or_insert_with(new_plan);
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.set_script(script);
        let shaped = rustybuzz::shape_with_plan(font, plan, buffer);
        let mut glyphs = Vec::new();
        for (glyph, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let number = glyph.glyph_id as u16;
            glyphs.push(ShapedGlyph {
                source: Some(GlyphSource::Outline(
                    self.faces[face].clone(),
                    number,
                    scale,
                )),
                cluster: glyph.cluster as usize,
                offset: (
                    place.x_offset as f32 * scale,
                    -place.y_offset as f32 * scale,
                ),
                advance: place.x_advance as f32 * scale,
            });
        }
        glyphs
    }
}

/// Returns the letters of a text that show, and that none of a font's faces has.
pub fn letters_left_to_mono(font: &Font, text: &str) -> Vec<char> {
    let shaper = Shaper::new(font, font.size);
    let shows = |&letter: &char| !letter.is_whitespace() && !is_invisible(letter);
    let is_left = |&letter: &char| shaper.face_for(letter, None).is_none();
    text.nfc().filter(shows).filter(is_left).collect()
}

/// Returns the letters that show, each with its place in the text, for a font that cannot shape.
fn from_left(text: &str, level: Level) -> Vec<(usize, char)> {
    let mut letters: Vec<_> = text
        .char_indices()
        .filter(|&(_, it)| !is_invisible(it))
        .collect();
    if level.is_rtl() {
        letters.reverse();
    }
    letters
}
