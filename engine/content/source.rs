//! Text files as people save them.

use crate::Fault;
use std::{fmt::Display, sync::Arc};

/// A file's text, as UTF-8 with `\n` line ends.
#[derive(Debug)]
pub struct Source {
    pub path: String,
    /// The game or mod that it belongs to.
    pub pack: String,
    pub text: String,
}

impl Source {
    pub fn decode(path: &str, pack: &str, bytes: &[u8]) -> Result<Arc<Self>, Fault> {
        let decoded = match bytes {
            [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
            [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
            _ => match str::from_utf8(bytes) {
                Ok(text) => Ok(text.to_owned()),
                Err(error) => Err((
                    String::from_utf8_lossy(bytes).into_owned(),
                    error.valid_up_to(),
                )),
            },
        };
        let tidy = |text: &str| {
            text.trim_start_matches('\u{feff}')
                .replace("\r\n", "\n")
                .replace('\r', "\n")
        };
        match decoded {
            Ok(text) => Ok(Arc::new(Self {
                path: path.into(),
                pack: pack.into(),
                text: tidy(&text),
            })),
            Err((text, at)) => {
                let before = tidy(&text[..at]);
                let line = before.split('\n').count();
                let column = before
                    .rsplit('\n')
                    .next()
                    .map(|last| last.chars().count() + 1);
                let cause = "this is not UTF-8 or UTF-16, and may be a legacy code page; save the file as UTF-8";
                Err(Fault::at(path, &tidy(&text), line, column, cause))
            }
        }
    }

    pub fn fault(&self, line: usize, column: Option<usize>, message: impl Display) -> Fault {
        Fault::at(&self.path, &self.text, line, column, message)
    }
}

/// On failure, the text up to the fault and its length.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, (String, usize)> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    let mut letters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)));
    let whole = letters
        .try_for_each(|letter| letter.map(|letter| text.push(letter)))
        .is_ok();
    let length = text.len();
    if whole && odd.is_empty() {
        Ok(text)
    } else {
        Err((text, length))
    }
}
