//! Colours, written as `#rrggbb` or `#rrggbbaa`.

use super::Node;
use crate::Fault;
use std::fmt;

const OPAQUE: u8 = 255;

/// Red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque white, which changes nothing as a tint.
    pub const WHITE: Self = Self([255; 4]);
    /// No colour at all.
    pub const CLEAR: Self = Self([0; 4]);
    /// What a message says is expected in place of a wrong colour.
    pub const FORM: &str = "a colour such as \"#ffa300\" or \"#ffa30080\"";

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`, and returns `None` for anything else.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let channel = |high, low| Some(hex_digit(high)? * 16 + hex_digit(low)?);
        let digits = text.strip_prefix(b"#")?;
        let mut channels = [OPAQUE; 4];
        match digits.len() {
            3 => {
                for (slot, &digit) in channels.iter_mut().zip(digits) {
                    *slot = channel(digit, digit)?;
                }
            }
            6 | 8 => {
                for (slot, pair) in channels.iter_mut().zip(digits.chunks(2)) {
                    *slot = channel(pair[0], pair[1])?;
                }
            }
            _ => return None,
        }
        Some(Self(channels))
    }

    /// Reads a content value. Fails unless it is text that [`Color::parse`] takes.
    pub fn read(node: &Node) -> Result<Self, Fault> {
        let text = node.text().unwrap_or_default();
        Self::parse(text.as_bytes()).ok_or_else(|| node.expected(Self::FORM))
    }

    /// Goes part of the way to another colour: none of it at 0, and all of it at 1.
    pub fn mix(self, other: Self, amount: f64) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        Self(std::array::from_fn(|channel| {
            let from = f64::from(self.0[channel]);
            let to = f64::from(other.0[channel]);
            (from + (to - from) * amount).round() as u8
        }))
    }

    /// Multiplies the alpha by an opacity from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        let alpha = f32::from(alpha) * opacity.clamp(0.0, 1.0);
        Self([red, green, blue, alpha as u8])
    }

    /// Multiplies each channel by another colour's, as a tint does.
    pub fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|channel| {
            let product = u16::from(self.0[channel]) * u16::from(other.0[channel]);
            (product / 255) as u8
        }))
    }
}

fn hex_digit(byte: u8) -> Option<u8> {
    char::from(byte).to_digit(16).map(|digit| digit as u8)
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")?;
        if alpha != OPAQUE {
            write!(out, "{alpha:02x}")?;
        }
        Ok(())
    }
}
