//! The path to a value of a match, as people type it.

use crate::{
    Fault,
    fault::unknown,
    runtime::{Past, Session},
    script::{quote, store::spelling::is_name},
    sim::EntityId,
};
use std::fmt;

const EXAMPLES: &str =
    "a field is written as state.score, state.waves[2].size, #12.x, or hero.x for the oldest hero";

/// Where a path begins.
#[derive(Clone, PartialEq)]
pub enum FieldRoot {
    State,
    Content,
    /// The entity with this id, while it is on the board.
    Entity(EntityId),
    /// The oldest entity of a kind or tag.
    First(String),
}

/// One step of a path.
#[derive(Clone, PartialEq)]
pub enum FieldKey {
    Text(Vec<u8>),
    Number(f64),
    Boolean(bool),
    Entity(EntityId),
}

/// A path such as `state.waves[2].size` or `#12.x`.
#[derive(Clone, PartialEq)]
pub struct FieldPath {
    pub(super) root: FieldRoot,
    pub(super) keys: Vec<FieldKey>,
}

impl FieldPath {
    /// Reads a path. Fails if it is not one, or if it begins with a kind that neither the session's
    /// rules nor any later or earlier ones have.
    pub fn parse(text: &str, session: &Session) -> Result<Self, Fault> {
        let mut reader = PathReader { rest: text.trim() };
        let Some(path) = reader.path() else {
            let message = match reader.rest {
                "" => format!("{text:?} is not a whole field"),
                rest => format!("{text:?} is not a field; the mistake is at {rest:?}"),
            };
            return Err(Fault::new(message).note(EXAMPLES));
        };
        let selectors = &session.rules().content.kinds.selectors;
        if let FieldRoot::First(name) = &path.root
            && selectors.find(name.as_bytes()).is_none()
            && !Past::of(session).has_selector(name)
        {
            let known = ["state", "content"].into_iter().chain(selectors.iter());
            return Err(Fault::new(unknown("kind or tag", name, known)).note(EXAMPLES));
        }
        Ok(path)
    }

    /// Returns whether its value would be the position of an entity, or a part of that.
    pub(super) fn may_be_position(&self) -> bool {
        match self.keys.last() {
            Some(FieldKey::Text(name)) => name == b"x" || name == b"y",
            Some(_) => false,
            None => true,
        }
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.root {
            FieldRoot::State => out.write_str("state")?,
            FieldRoot::Content => out.write_str("content")?,
            FieldRoot::Entity(id) => write!(out, "#{id}")?,
            FieldRoot::First(name) => out.write_str(name)?,
        }
        for key in &self.keys {
            match key {
                FieldKey::Text(name) if is_name(name) => {
                    write!(out, ".{}", String::from_utf8_lossy(name))?;
                }
                FieldKey::Text(text) => write!(out, "[{}]", quote(text))?,
                FieldKey::Number(number) => write!(out, "[{number}]")?,
                FieldKey::Boolean(flag) => write!(out, "[{flag}]")?,
                FieldKey::Entity(id) => write!(out, "[#{id}]")?,
            }
        }
        Ok(())
    }
}

/// Its methods give `None` at a mistake, and `rest` then begins there.
struct PathReader<'t> {
    rest: &'t str,
}

impl<'t> PathReader<'t> {
    fn path(&mut self) -> Option<FieldPath> {
        let root = self.root()?;
        let mut keys = Vec::new();
        while !self.rest.is_empty() {
            if self.take(".") {
                keys.push(FieldKey::Text(self.word()?.into()));
                continue;
            }
            self.expect("[")?;
            keys.push(self.bracketed_key()?);
            self.expect("]")?;
        }
        Some(FieldPath { root, keys })
    }

    fn root(&mut self) -> Option<FieldRoot> {
        if self.take("world.first(") {
            let name = String::from_utf8(self.text()?).ok()?;
            self.expect(")")?;
            return Some(FieldRoot::First(name));
        }
        // Messages write an entity as `bomb #12` or `(bomb #12)`.
        let is_in_brackets = self.take("(");
        let name = self.word();
        let root = match name {
            _ if self.take("#") => FieldRoot::Entity(self.number()?),
            Some("state") => FieldRoot::State,
            Some("content") => FieldRoot::Content,
            _ => FieldRoot::First(name?.into()),
        };
        if is_in_brackets {
            self.expect(")")?;
        }
        Some(root)
    }

    fn bracketed_key(&mut self) -> Option<FieldKey> {
        Some(if self.take("#") {
            FieldKey::Entity(self.number()?)
        } else if self.take("true") {
            FieldKey::Boolean(true)
        } else if self.take("false") {
            FieldKey::Boolean(false)
        } else if self.rest.starts_with(['"', '\'']) {
            FieldKey::Text(self.text()?)
        } else {
            let length = self.rest.find(']')?;
            let number = self.rest[..length].trim().parse().ok()?;
            self.rest = &self.rest[length..];
            FieldKey::Number(number)
        })
    }

    /// Passes any spaces, and then some punctuation if that comes next.
    fn take(&mut self, wanted: &str) -> bool {
        self.rest = self.rest.trim_start();
        let Some(rest) = self.rest.strip_prefix(wanted) else {
            return false;
        };
        self.rest = rest.trim_start();
        true
    }

    fn expect(&mut self, wanted: &str) -> Option<()> {
        self.take(wanted).then_some(())
    }

    fn word(&mut self) -> Option<&'t str> {
        let is_in_word = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
        let rest = self.rest.trim_start_matches(is_in_word);
        let word = &self.rest[..self.rest.len() - rest.len()];
        if word.is_empty() || word.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        self.rest = rest;
        Some(word)
    }

    fn number(&mut self) -> Option<EntityId> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = self.rest[..self.rest.len() - rest.len()].parse().ok()?;
        self.rest = rest;
        Some(number)
    }

    /// Reads a Lua string with the escapes that [`quote`] writes, and `\n` and `\t`.
    fn text(&mut self) -> Option<Vec<u8>> {
        let bytes = self.rest.as_bytes();
        let mark = *bytes.first().filter(|first| b"\"'".contains(first))?;
        let mut text = Vec::new();
        let mut at = 1;
        while *bytes.get(at)? != mark {
            let (byte, length) = match &bytes[at..] {
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', b'0'..=b'9', ..] => (self.rest.get(at + 1..at + 4)?.parse().ok()?, 4),
                [b'\\', escaped, ..] => (*escaped, 2),
                _ => (bytes[at], 1),
            };
            text.push(byte);
            at += length;
        }
        self.rest = &self.rest[at + 1..];
        Some(text)
    }
}
