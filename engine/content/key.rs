//! The keys of content's tables, and paths made of them.

use std::fmt;

/// What names an entry of a table or an item of a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    /// A whole number. Lists count from 1.
    Number(i64),
    /// A field's name, or a text.
    Text(String),
    /// `true` or `false`.
    Bool(bool),
}

impl Key {
    /// Splits a path such as `levels.2.name` or `levels[2].name` into its keys.
    pub fn path(text: &str) -> Vec<Self> {
        text.split(['.', '[', ']'])
            .filter(|part| !part.is_empty())
            .map(|part| match part.parse() {
                Ok(number) => Self::Number(number),
                Err(_) => Self::from(part),
            })
            .collect()
    }

    /// Writes a path with dots between its keys.
    pub fn join(path: &[Self]) -> String {
        let parts: Vec<String> = path.iter().map(Self::to_string).collect();
        parts.join(".")
    }
}

impl From<&str> for Key {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::Bool(value) => value.fmt(out),
        }
    }
}
