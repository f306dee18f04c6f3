//! Text on the screen, and its layout in `mono`, where every letter is half as wide as it is high.

use super::{shaping::GlyphSource, text_layout::TextLayout};
use crate::content::{Color, Rect};
use std::sync::Arc;

#[derive(Clone)]
pub struct Text {
    pub text: String,
    pub at: (f32, f32),
    /// The height of a line.
    pub size: f32,
    /// How much of a line's width lies left of `at`: 0, a half or 1.
    pub align: f32,
    /// Longer lines are wrapped.
    pub width: Option<f32>,
    pub shadow: Option<Color>,
    /// Its glyphs, unless its font is `mono`.
    pub layout: Option<Arc<TextLayout>>,
}

impl Text {
    /// Returns the box that each line fills.
    pub fn boxes(&self) -> Vec<Rect> {
        let Some(layout) = &self.layout else {
            return self.lines().map(|(_, area)| area).collect();
        };
        let rows = layout.lines.iter().enumerate();
        rows.map(|(row, line)| self.area_of(row, line.width))
            .collect()
    }

    /// Returns the width of its widest line, and the height of all.
    pub fn extent(&self) -> (f32, f32) {
        let boxes = self.boxes();
        let widest = boxes.iter().map(|area| area.width).fold(0.0, f32::max);
        (widest, boxes.len() as f32 * self.size)
    }

    /// Returns the letters that are drawn in `mono`, as its font or as the last fallback.
    pub fn mono_letters(&self) -> Vec<char> {
        let Some(layout) = &self.layout else {
            return self.text.chars().filter(|it| !it.is_whitespace()).collect();
        };
        let glyphs = layout.lines.iter().flat_map(|line| &line.glyphs);
        let letters = glyphs.filter_map(|glyph| match glyph.source {
            GlyphSource::Mono(letter) => Some(letter),
            _ => None,
        });
        letters.collect()
    }

    /// Each line as `mono` lays it out, with the box that it fills.
    pub fn lines(&self) -> impl Iterator<Item = (&str, Rect)> {
        let most_letters = self.most_letters();
        let lines = self
            .text
            .split('\n')
            .flat_map(move |paragraph| wrap(paragraph, most_letters));
        lines.enumerate().map(|(row, line)| {
            let width = line.chars().count() as f32 * self.size / 2.0;
            (line, self.area_of(row, width))
        })
    }

    fn most_letters(&self) -> usize {
        /// A width that fits a whole number of letters must not lose one to rounding.
        const TOLERANCE: f32 = 0.01;
        match self.width {
            Some(width) => ((width / self.size * 2.0 + TOLERANCE) as usize).max(1),
            None => usize::MAX,
        }
    }

    fn area_of(&self, row: usize, width: f32) -> Rect {
        let left = self.at.0 - width * self.align;
        Rect::new(left, self.at.1 + row as f32 * self.size, width, self.size)
    }
}

/// Breaks between words where it can.
fn wrap(paragraph: &str, most_letters: usize) -> impl Iterator<Item = &str> {
    let mut remaining = Some(paragraph);
    std::iter::from_fn(move || {
        let text = remaining.take()?;
        let Some((limit, next_letter)) = text.char_indices().nth(most_letters) else {
            return Some(text);
        };
        let cut = match text[..limit].rfind(' ') {
            Some(space) if space > 0 && next_letter != ' ' => space,
            _ => limit,
        };
        let (line, rest) = text.split_at(cut);
        let rest = rest.strip_prefix(' ').unwrap_or(rest);
        if !rest.is_empty() {
            remaining = Some(rest);
        }
        Some(line)
    })
}
