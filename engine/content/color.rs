//! Colours, written as `#rrggbb` or `#rrggbbaa`.

use super::Node;
use crate::Fault;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([255; 4]);
    pub const CLEAR: Self = Self([0; 4]);
    pub const FORM: &str = "a colour such as \"#ffa300\" or \"#ffa30080\"";

    pub fn parse(text: &[u8]) -> Option<Self> {
        let digit = |at: usize| {
            char::from(text[at + 1])
                .to_digit(16)
                .map(|value| value as u8)
        };
        let mut parts = [255; 4];
        for (index, part) in parts.iter_mut().enumerate() {
            match text.strip_prefix(b"#")?.len() {
                3 | 6 if index == 3 => {}
                3 => *part = digit(index)? * 17,
                6 | 8 => *part = digit(2 * index)? * 16 + digit(2 * index + 1)?,
                _ => return None,
            }
        }
        Some(Self(parts))
    }

    pub fn read(node: &Node) -> Result<Self, Fault> {
        node.text()
            .ok()
            .and_then(|text| Self::parse(text.as_bytes()))
            .ok_or_else(|| node.expected(Self::FORM))
    }

    pub fn mix(self, other: Self, amount: f64) -> Self {
        let part = |at: usize| {
            f64::from(self.0[at])
                + (f64::from(other.0[at]) - f64::from(self.0[at])) * amount.clamp(0.0, 1.0)
        };
        Self(std::array::from_fn(|at| part(at).round() as u8))
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([
            red,
            green,
            blue,
            (f32::from(alpha) * opacity.clamp(0.0, 1.0)) as u8,
        ])
    }

    pub fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| {
            (u16::from(self.0[at]) * u16::from(other.0[at]) / 255) as u8
        }))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("#")?;
        self.0[..if self.0[3] == 255 { 3 } else { 4 }]
            .iter()
            .try_for_each(|part| write!(out, "{part:02x}"))
    }
}
