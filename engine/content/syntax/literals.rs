//! The values of numbers, strings and characters, given their whole tokens.

use super::lexer::{FLOAT_SUFFIXES, INTEGER_SUFFIXES, RADIX_PREFIX_BYTES, radix_of};
use std::str::Chars;

/// An escape that stands for no character.
pub struct BadEscape {
    /// The place of its backslash in the token, in bytes.
    pub offset: usize,
    pub cause: &'static str,
}

/// Returns `None` for a number that is malformed, or that has a radix and more than 128 bits.
pub fn number_value(token: &str) -> Option<f64> {
    let text = token.replace('_', "");
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let digits = without_suffix(text.trim_start_matches(['+', '-']), INTEGER_SUFFIXES);
    let size: f64 = match radix_of(digits) {
        Some(radix) => u128::from_str_radix(&digits[RADIX_PREFIX_BYTES..], radix).ok()? as f64,
        None => without_suffix(digits, FLOAT_SUFFIXES).parse().ok()?,
    };
    Some(sign * size)
}

fn without_suffix<'a>(text: &'a str, suffixes: &[&str]) -> &'a str {
    let stripped = suffixes.iter().find_map(|suffix| text.strip_suffix(suffix));
    stripped.unwrap_or(text)
}

/// Returns what a string, a raw string or a character stands for, where `\x` gives a character.
/// Fails at its first bad escape.
pub fn text_value(token: &str) -> Result<String, BadEscape> {
    let mut text = String::with_capacity(token.len());
    unescape(token, |part| match part {
        StringPart::Character(character) => text.push(character),
        StringPart::Byte(byte) => text.push(char::from(byte)),
    })?;
    Ok(text)
}

/// Does as [`text_value`] does, with or without a `b` in front, where `\x` gives a byte.
pub fn bytes_value(token: &str) -> Result<Vec<u8>, BadEscape> {
    let mut bytes = Vec::with_capacity(token.len());
    unescape(token, |part| match part {
        StringPart::Character(character) => {
            bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
        }
        StringPart::Byte(byte) => bytes.push(byte),
    })?;
    Ok(bytes)
}

enum StringPart {
    Character(char),
    Byte(u8),
}

fn unescape(token: &str, mut add: impl FnMut(StringPart)) -> Result<(), BadEscape> {
    let quoted = token.strip_prefix('b').unwrap_or(token);
    let raw = quoted.strip_prefix('r');
    let mut characters = unquoted(raw.unwrap_or(quoted).trim_matches('#')).chars();
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        if character != '\\' || raw.is_some() {
            add(StringPart::Character(character));
        } else if rest.starts_with('\n') && quoted.starts_with('"') {
            characters = rest.trim_start_matches([' ', '\t', '\n']).chars();
        } else {
            // The rest lacks both the backslash and the closing quote.
            let offset = token.len() - rest.len() - 2;
            add(escaped(&mut characters).map_err(|cause| BadEscape { offset, cause })?);
        }
    }
    Ok(())
}

fn unquoted(quoted: &str) -> &str {
    &quoted[1..quoted.len() - 1]
}

/// Reads what follows a backslash.
fn escaped(characters: &mut Chars) -> Result<StringPart, &'static str> {
    let character = match characters.next() {
        Some('n') => '\n',
        Some('r') => '\r',
        Some('t') => '\t',
        Some('0') => '\0',
        Some(itself @ ('\\' | '"' | '\'')) => itself,
        Some('x') => {
            let digits: String = characters.take(2).collect();
            let byte = u8::from_str_radix(&digits, 16).map_err(|_| "invalid hex escape")?;
            return Ok(StringPart::Byte(byte));
        }
        Some('u') => {
            if characters.next() != Some('{') {
                return Err("expected { after \\u");
            }
            let digits: String = characters.take_while(|&next| next != '}').collect();
            let code = u32::from_str_radix(&digits, 16).map_err(|_| "invalid unicode escape")?;
            char::from_u32(code).ok_or("invalid unicode codepoint")?
        }
        _ => return Err("unknown escape sequence"),
    };
    Ok(StringPart::Character(character))
}
