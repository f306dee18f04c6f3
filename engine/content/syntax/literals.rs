//! The values of numbers, strings and characters, given their whole tokens.

use super::lexer::{FLOAT_SUFFIXES, INTEGER_SUFFIXES, RADIX_PREFIX_BYTES, radix_of};
use std::str::Chars;

/// An escape that stands for no character.
pub struct BadEscape {
    /// The place of its backslash in the token, in bytes.
    pub offset: usize,
    pub cause: &'static str,
}

/// Returns `None` for a number that is malformed, or that has a radix and more than 64 bits.
pub fn number_value(token: &str) -> Option<f64> {
    let text = token.replace('_', "");
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let digits = without_suffix(text.trim_start_matches(['+', '-']), INTEGER_SUFFIXES);
    let size: f64 = match radix_of(digits) {
        Some(radix) => u64::from_str_radix(&digits[RADIX_PREFIX_BYTES..], radix).ok()? as f64,
        None => without_suffix(digits, FLOAT_SUFFIXES).parse().ok()?,
    };
    Some(sign * size)
}

fn without_suffix<'a>(text: &'a str, suffixes: &[&str]) -> &'a str {
    let stripped = suffixes.iter().find_map(|suffix| text.strip_suffix(suffix));
    stripped.unwrap_or(text)
}

/// Returns what a string, a raw string or a character stands for. Fails at its first bad escape.
pub fn text_value(token: &str) -> Result<String, BadEscape> {
    if let Some(raw) = token.strip_prefix('r') {
        return Ok(unquoted(raw.trim_matches('#')).to_owned());
    }
    let inside = unquoted(token);
    let mut text = String::with_capacity(inside.len());
    let mut characters = inside.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
            continue;
        }
        // The opening quote makes up for the backslash, which has been read.
        let offset = inside.len() - characters.as_str().len();
        text.push(escaped(&mut characters).map_err(|cause| BadEscape { offset, cause })?);
    }
    Ok(text)
}

fn unquoted(quoted: &str) -> &str {
    &quoted[1..quoted.len() - 1]
}

/// Reads what follows a backslash.
fn escaped(characters: &mut Chars) -> Result<char, &'static str> {
    match characters.next() {
        Some('n') => Ok('\n'),
        Some('r') => Ok('\r'),
        Some('t') => Ok('\t'),
        Some('0') => Ok('\0'),
        Some(itself @ ('\\' | '"' | '\'')) => Ok(itself),
        Some('x') => {
            let digits: String = characters.take(2).collect();
            let byte = u8::from_str_radix(&digits, 16).map_err(|_| "invalid hex escape")?;
            Ok(char::from(byte))
        }
        Some('u') => {
            if characters.next() != Some('{') {
                return Err("expected { after \\u");
            }
            let digits: String = characters.take_while(|&next| next != '}').collect();
            let code = u32::from_str_radix(&digits, 16).map_err(|_| "invalid unicode escape")?;
            char::from_u32(code).ok_or("invalid unicode codepoint")
        }
        _ => Err("unknown escape sequence"),
    }
}
