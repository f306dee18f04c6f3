//! Breaking text in a proportional font into lines, and placing its glyphs.

use super::shaping::{GlyphSource, Shaper, TextRun};
use crate::{content::Font, sim::Stopped};
use rustc_hash::FxHashMap;
use std::{ops::Range, sync::Arc};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;

/// A width that was measured must fit the same text again, whatever rounding has done to it.
const TOLERANCE: f32 = 0.01;

/// The cache starts afresh past this many bytes of text.
const CACHED_BYTES: usize = 1 << 18;
/// What an entry of the cache counts for besides its text.
const BYTES_IN_AN_ENTRY: usize = 16;

/// A glyph on a line.
pub struct PlacedGlyph {
    pub source: GlyphSource,
    /// Its pen, from the start of the line's baseline.
    pub at: (f32, f32),
}

#[derive(Default)]
pub struct TextLine {
    /// From left to right.
    pub glyphs: Vec<PlacedGlyph>,
    pub width: f32,
}

/// A text's lines, in the screen's pixels.
pub struct TextLayout {
    pub lines: Vec<TextLine>,
    /// How far below the top of each line its letters stand.
    pub baseline: f32,
}

/// All that decides a layout.
pub struct TextRequest<'a> {
    pub text: &'a str,
    pub font: &'a Font,
    /// The height of a line.
    pub size: f32,
    /// Longer lines are wrapped.
    pub width: Option<f32>,
}

impl TextLayout {
    /// Fails if `go_on` returns false.
    fn new(request: &TextRequest, go_on: &dyn Fn() -> bool) -> Result<Self, Stopped> {
        let mut shaper = Shaper::new(request.font, request.size);
        let mut lines = Vec::new();
        for text in request.text.split('\n') {
            let letters = text.nfc().filter(|&letter| letter != '\r');
            let text: String = letters
                .map(|it| if it == '\t' { ' ' } else { it })
                .collect();
            let mut paragraph = Paragraph {
                runs: shaper.runs(&text),
                text: &text,
                shaper: &mut shaper,
                go_on,
            };
            for bytes in paragraph.wrap(request.width)? {
                lines.push(paragraph.line(bytes)?);
            }
        }
        let baseline = request.font.faces[0].baseline * shaper.scale(0);
        Ok(Self { lines, baseline })
    }
}

struct Paragraph<'a, 'f> {
    text: &'a str,
    runs: Vec<TextRun>,
    shaper: &'a mut Shaper<'f>,
    go_on: &'a dyn Fn() -> bool,
}

impl Paragraph<'_, '_> {
    /// Returns how wide the text before each byte is, and `None` for a byte within a cluster.
    fn widths_before(&mut self) -> Result<Vec<Option<f64>>, Stopped> {
        let mut widths = vec![None; self.text.len() + 1];
        widths[0] = Some(0.0);
        widths[self.text.len()] = Some(0.0);
        for run in &self.runs {
            if !(self.go_on)() {
                return Err(Stopped);
            }
            for glyph in self.shaper.shape(self.text, run) {
                *widths[glyph.cluster].get_or_insert(0.0) += f64::from(glyph.advance);
            }
        }
        let mut sum = 0.0;
        for width in widths.iter_mut().flatten() {
            sum += std::mem::replace(width, sum);
        }
        Ok(widths)
    }

    /// Breaks where Unicode allows it, and within a word only if that is wider than a line.
    fn wrap(&mut self, width: Option<f32>) -> Result<Vec<Range<usize>>, Stopped> {
        let text = self.text;
        let whole = 0..text.len();
        let Some(width) = width.map(|width| f64::from(width + TOLERANCE)) else {
            return Ok(vec![whole]);
        };
        let widths = self.widths_before()?;
        let cluster_starts: Vec<(usize, f64)> = (0..)
            .zip(&widths)
            .filter_map(|(at, &it)| Some((at, it?)))
            .collect();
        let before =
            |at| cluster_starts[cluster_starts.partition_point(|&(start, _)| start < at)].1;
        let trimmed = |start: usize, end: usize| start..start + text[start..end].trim_end().len();
        let mut lines = Vec::new();
        let (mut start, mut word_start) = (0, 0);
        for (word_end, _) in unicode_linebreak::linebreaks(text) {
            let word = trimmed(word_start, word_end);
            if word_start > start && !word.is_empty() && before(word.end) - before(start) > width {
                lines.push(trimmed(start, word_start));
                start = word_start;
            }
            let mut fitting_end = start;
            for end in (word.start + 1..=word.end).filter(|&at| widths[at].is_some()) {
                if fitting_end > start && before(end) - before(start) > width {
                    lines.push(start..fitting_end);
                    start = fitting_end;
                }
                fitting_end = end;
            }
            word_start = word_end;
        }
        lines.push(if lines.is_empty() {
            whole
        } else {
            trimmed(start, text.len())
        });
        Ok(lines)
    }

    /// Each line is shaped on its own, so that no ligature or kerning reaches over its end.
    fn line(&mut self, bytes: Range<usize>) -> Result<TextLine, Stopped> {
        let first = self
            .runs
            .partition_point(|run| run.bytes.end <= bytes.start);
        let end = self.runs.partition_point(|run| run.bytes.start < bytes.end);
        let runs = &self.runs[first..end.max(first)];
        let levels: Vec<_> = runs.iter().map(|run| run.level).collect();
        let mut line = TextLine::default();
        for index in ParagraphBidiInfo::reorder_visual(&levels) {
            if !(self.go_on)() {
                return Err(Stopped);
            }
            let mut run = runs[index].clone();
            run.bytes = run.bytes.start.max(bytes.start)..run.bytes.end.min(bytes.end);
            for glyph in self.shaper.shape(self.text, &run) {
                if let Some(source) = glyph.source {
                    let at = (line.width + glyph.offset.0, glyph.offset.1);
                    line.glyphs.push(PlacedGlyph { source, at });
                }
                line.width += glyph.advance;
            }
        }
        Ok(line)
    }
}

#[derive(PartialEq, Eq, Hash)]
struct LayoutKey {
    text: String,
    faces: Vec<u64>,
    size_bits: u32,
    width_bits: Option<u32>,
}

/// Most text is the same from one frame to the next, and is laid out once.
#[derive(Default)]
pub struct TextLayouts {
    known: FxHashMap<LayoutKey, Arc<TextLayout>>,
    bytes: usize,
}

impl TextLayouts {
    /// Lays a text out. Fails if `go_on` returns false.
    pub fn get(
        &mut self,
        request: &TextRequest,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Arc<TextLayout>, Stopped> {
        let key = LayoutKey {
            text: request.text.into(),
            faces: request.font.faces.iter().map(|face| face.id).collect(),
            size_bits: request.size.to_bits(),
            width_bits: request.width.map(f32::to_bits),
        };
        if let Some(layout) = self.known.get(&key) {
            return Ok(layout.clone());
        }
        if self.bytes > CACHED_BYTES {
            *self = Self::default();
        }
        let layout = Arc::new(TextLayout::new(request, go_on)?);
        self.bytes += request.text.len() + BYTES_IN_AN_ENTRY;
        self.known.insert(key, layout.clone());
        Ok(layout)
    }
}
