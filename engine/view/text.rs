//! The layout of text. Every letter is half as wide as it is high.

use crate::content::{Color, Rect};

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
}

impl Text {
    /// Each line, with the box that it fills.
    pub fn lines(&self) -> impl Iterator<Item = (&str, Rect)> {
        let most_letters = self.most_letters();
        let lines = self
            .text
            .split('\n')
            .flat_map(move |paragraph| wrap(paragraph, most_letters));
        lines
            .enumerate()
            .map(|(row, line)| (line, self.area_of(row, line)))
    }

    fn most_letters(&self) -> usize {
        /// A width that fits a whole number of letters must not lose one to rounding.
        const TOLERANCE: f32 = 0.01;
        match self.width {
            Some(width) => ((width / self.size * 2.0 + TOLERANCE) as usize).max(1),
            None => usize::MAX,
        }
    }

    fn area_of(&self, row: usize, line: &str) -> Rect {
        let width = line.chars().count() as f32 * self.size / 2.0;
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
