//! Text files as people save them.

use crate::fault::{Fault, LONGEST_EXCERPT};
use encoding_rs::UTF_8;
use std::fmt::Display;
use std::sync::Arc;

/// How much is quoted of a line that is too long to show.
const CHARACTERS_QUOTED: usize = 60;

const HAS_NO_MARK: &str =
    "this looks like UTF-16 with no byte order mark, which cannot be read; save the file as UTF-8";
const IS_INVALID: &str =
    "this is not UTF-8 or UTF-16, and may be a legacy code page; save the file as UTF-8";

/// A file's text, as UTF-8 with `\n` line ends.
#[derive(Debug)]
pub struct Source {
    /// Its path from the project's root.
    pub path: String,
    /// The game or mod that it belongs to.
    pub pack: String,
    /// What it holds.
    pub text: String,
}

impl Source {
    /// Reads UTF-8, or the encoding that a byte order mark names, with any line ends.
    ///
    /// Fails at the first invalid byte, and on UTF-16 that has no mark.
    pub fn decode(path: &str, pack: &str, bytes: &[u8]) -> Result<Arc<Self>, Fault> {
        let (text, _, has_invalid_bytes) = UTF_8.decode(bytes);
        let source = Self {
            path: path.into(),
            pack: pack.into(),
            text: normalized(&text),
        };
        // Without its mark, UTF-16 can pass for UTF-8 in which every other character is zero.
        if text.chars().take(2).any(|character| character == '\0') {
            return Err(Fault::at(path, "", 1, None, HAS_NO_MARK));
        }
        if has_invalid_bytes {
            let before = normalized(&valid_start(bytes));
            let line = before.matches('\n').count() + 1;
            let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
            return Err(source.fault(line, Some(column), IS_INVALID));
        }
        Ok(Arc::new(source))
    }

    /// Makes an error about one of its lines. Lines and columns count from 1.
    pub fn fault(&self, line: usize, column: Option<usize>, message: impl Display) -> Fault {
        let fault = Fault::at(&self.path, &self.text, line, column, message);
        let Some(column) = column.filter(|&column| column > LONGEST_EXCERPT) else {
            return fault;
        };
        // Programs write a whole JSON file on one line, of which a fault shows only the start.
        let text = self.text.lines().nth(line.saturating_sub(1));
        let rest = text.unwrap_or_default().chars().skip(column - 1);
        let quoted: String = rest.take(CHARACTERS_QUOTED).collect();
        fault.note(format!("that is at column {column}, before: {quoted}"))
    }
}

/// Makes every line end `\n`, and drops the second mark of a file that was converted carelessly.
fn normalized(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Returns the text before the first invalid byte. Looking for U+FFFD in the decoded text would
/// not do, since a file can hold that character.
fn valid_start(bytes: &[u8]) -> String {
    let mut decoder = UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let _stop = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    text
}
