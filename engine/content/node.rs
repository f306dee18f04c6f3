//! Content values that know where they were written.

use super::Source;
use crate::{Fault, fault::unknown};
use indexmap::IndexMap;
use std::{fmt, ops::RangeInclusive, sync::Arc};

/// Nowhere, for a value that a script made.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub source: Option<Arc<Source>>,
    pub line: u32,
    pub column: u32,
}

impl Place {
    pub fn fault(&self, message: impl fmt::Display) -> Fault {
        match &self.source {
            Some(source) => source.fault(
                self.line as usize,
                (self.column > 0).then_some(self.column as usize),
                message,
            ),
            None => Fault::new(message.to_string()),
        }
    }

    pub fn pack(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.pack)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{}:{}",
            self.source.as_ref().map_or("", |source| &source.path),
            self.line
        )
    }
}

/// One step of a path into content.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Number(i64),
    Text(String),
    Bool(bool),
}

impl Key {
    /// The keys of a path such as `levels.2.name` or `levels[2].name`. Lists count from 1.
    pub fn path(text: &str) -> Vec<Self> {
        let parts = text.split(['.', '[', ']']).filter(|part| !part.is_empty());
        parts
            .map(|part| part.parse().map_or_else(|_| part.into(), Self::Number))
            .collect()
    }

    pub fn join(path: &[Self]) -> String {
        path.iter()
            .map(Self::to_string)
            .collect::<Vec<_>>()
            .join(".")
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

#[derive(Clone, Debug, PartialEq)]
pub enum NodeValue {
    Nil,
    Bool(bool),
    Number(f64),
    Text(String),
    /// A name without quotes. Scripts see it as text.
    Word(String),
    List(Vec<Node>),
    Table(Box<IndexMap<Key, Node>>),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: NodeValue,
    pub place: Place,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl From<NodeValue> for Node {
    fn from(value: NodeValue) -> Self {
        Self {
            value,
            place: Place::default(),
        }
    }
}

impl Node {
    pub fn child(&self, key: &Key) -> Option<&Self> {
        match (&self.value, key) {
            (NodeValue::Table(table), _) => table.get(key),
            (NodeValue::List(list), &Key::Number(number)) => {
                list.get((number as usize).wrapping_sub(1))
            }
            _ => None,
        }
        .filter(|child| child.value != NodeValue::Nil)
    }

    pub fn find(&self, path: &[Key]) -> Option<&Self> {
        path.iter().try_fold(self, |node, key| node.child(key))
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        self.child(&name.into())
    }

    /// Reads a field if it is there.
    pub fn read<'a, T>(
        &'a self,
        name: &str,
        read: impl FnOnce(&'a Self) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.field(name).map(read).transpose()
    }

    pub fn required(&self, name: &str) -> Result<&Self, Fault> {
        self.field(name).ok_or_else(|| {
            let slip = self
                .entries()
                .find(|(key, _)| crate::fault::nearest(&key.to_string(), [name]).is_some());
            match slip {
                Some((key, value)) => value
                    .place
                    .fault(unknown("field", &key.to_string(), [name])),
                None => self.place.fault(format!("the field \"{name}\" is missing")),
            }
        })
    }

    /// A table's entries; none for anything else.
    pub fn entries(&self) -> impl Iterator<Item = (&Key, &Self)> {
        let table = if let NodeValue::Table(table) = &self.value {
            Some(table.iter())
        } else {
            None
        };
        table
            .into_iter()
            .flatten()
            .filter(|(_, node)| node.value != NodeValue::Nil)
    }

    pub fn expected(&self, what: impl fmt::Display) -> Fault {
        self.place.fault(format!("expected {what}, found {self}"))
    }

    /// The entries of what must be a struct or map. Lua cannot tell an empty one from an empty list.
    pub fn table(&self) -> Result<impl Iterator<Item = (String, &Self)>, Fault> {
        match &self.value {
            NodeValue::Table(_) => {}
            NodeValue::List(list) if list.is_empty() => {}
            _ => return Err(self.expected("a struct or a map")),
        }
        Ok(self.entries().map(|(key, node)| (key.to_string(), node)))
    }

    /// Refuses a struct that has other fields than these.
    pub fn only(&self, known: &[&str]) -> Result<&Self, Fault> {
        match self
            .table()?
            .find(|(name, _)| name != "type" && !known.contains(&&**name))
        {
            Some((name, node)) => {
                Err(node
                    .place
                    .fault(unknown("field", &name, known.iter().copied())))
            }
            None => Ok(self),
        }
    }

    pub fn list(&self) -> Result<&[Self], Fault> {
        match &self.value {
            NodeValue::List(list) => Ok(list),
            NodeValue::Table(table) if table.is_empty() => Ok(&[]),
            _ => Err(self.expected("a list")),
        }
    }

    pub fn each<'a, T>(
        &'a self,
        read: impl FnMut(&'a Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        self.list()?.iter().map(read).collect()
    }

    pub fn text(&self) -> Result<&str, Fault> {
        match &self.value {
            NodeValue::Text(text) | NodeValue::Word(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub fn string(&self) -> Result<String, Fault> {
        self.text().map(str::to_owned)
    }

    pub fn bool(&self) -> Result<bool, Fault> {
        if let NodeValue::Bool(value) = self.value {
            Ok(value)
        } else {
            Err(self.expected("true or false"))
        }
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64, Fault> {
        match self.value {
            NodeValue::Number(number) if range.contains(&number) => Ok(number),
            _ => Err(self.expected(format!(
                "a number from {} to {}",
                range.start(),
                range.end()
            ))),
        }
    }

    pub fn whole(&self, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        match self.value {
            NodeValue::Number(number)
                if number.fract() == 0.0 && range.contains(&(number as i64)) =>
            {
                Ok(number as i64)
            }
            _ => Err(self.expected(format!(
                "a whole number from {} to {}",
                range.start(),
                range.end()
            ))),
        }
    }

    /// A tuple of exactly `N` values.
    pub fn tuple<T, const N: usize>(
        &self,
        read: impl FnMut(&Self) -> Result<T, Fault>,
    ) -> Result<[T; N], Fault> {
        let wrong = || self.expected(format!("{N} numbers in brackets"));
        self.list().map_err(|_| wrong())?;
        self.each(read)?.try_into().map_err(|_| wrong())
    }

    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
        let name = self
            .text()
            .map_err(|_| self.expected(format!("a {what} such as {}", choices[0].0)))?;
        let found = choices
            .iter()
            .find(|choice| choice.0 == name)
            .map(|choice| choice.1);
        found.ok_or_else(|| {
            self.place
                .fault(unknown(what, name, choices.iter().map(|choice| choice.0)))
        })
    }
}

/// As RON on one line, cut short where it is long.
impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 8;
        let mut group = |open, close, parts: Vec<String>, count| {
            write!(
                out,
                "{open}{}{}{close}",
                parts.join(", "),
                if count > SHOWN { ", …" } else { "" }
            )
        };
        match &self.value {
            NodeValue::List(list) => group(
                '[',
                ']',
                list.iter().take(SHOWN).map(Self::to_string).collect(),
                list.len(),
            ),
            NodeValue::Table(table) => {
                let parts = table
                    .iter()
                    .take(SHOWN)
                    .map(|(key, node)| format!("{key}: {node}"));
                group('(', ')', parts.collect(), table.len())
            }
            NodeValue::Nil => out.write_str("None"),
            NodeValue::Bool(value) => value.fmt(out),
            NodeValue::Number(number) => number.fmt(out),
            NodeValue::Text(text) => write!(out, "{text:?}"),
            NodeValue::Word(word) => word.fmt(out),
        }
    }
}
