//! Finding the line and column of a byte.

use crate::content::{Place, Source};
use std::sync::Arc;

/// Turns offsets into places. It counts on from the last one, so rising offsets are quick.
pub struct Locator {
    source: Arc<Source>,
    offset: usize,
    line: u32,
    column: u32,
}

impl Locator {
    /// Starts at the top of a file.
    pub fn new(source: &Arc<Source>) -> Self {
        Self {
            source: source.clone(),
            offset: 0,
            line: 1,
            column: 1,
        }
    }

    /// Returns the place of a byte. An offset past the end gives the end.
    pub fn place(&mut self, offset: usize) -> Place {
        if offset < self.offset {
            *self = Self::new(&self.source);
        }
        let offset = self.source.text.floor_char_boundary(offset);
        let mut passed = &self.source.text[self.offset..offset];
        if let Some((earlier_lines, last_line)) = passed.rsplit_once('\n') {
            self.line += earlier_lines.matches('\n').count() as u32 + 1;
            self.column = 1;
            passed = last_line;
        }
        self.column += passed.chars().count() as u32;
        self.offset = offset;
        Place {
            source: Some(self.source.clone()),
            line: self.line,
            column: self.column,
        }
    }
}
