//! Content values that know where they were written.

use super::{Key, Place};
use crate::fault::{Fault, nearest, unknown};
use indexmap::IndexMap;
use std::fmt;
use std::ops::RangeInclusive;

/// The field that holds a struct's name.
pub(super) const TYPE_FIELD: &str = "type";

/// How many items of a list or entries of a table are displayed.
const ITEMS_SHOWN: usize = 8;

/// The entries of a struct or map, in the order in which they were written.
pub(super) type NodeTable = IndexMap<Key, Node>;

/// A content value without its place.
#[derive(Clone, Debug, PartialEq)]
pub enum NodeValue {
    /// `None`, which reads as no entry.
    Nil,
    /// `true` or `false`.
    Bool(bool),
    /// Any number, whole or not.
    Number(f64),
    /// A string or a character.
    Text(String),
    /// A name without quotes. Scripts see it as text.
    Word(String),
    /// A list or a tuple.
    List(Vec<Node>),
    /// A struct or a map.
    Table(Box<NodeTable>),
}

/// A content value with its place. Nodes are equal when their values are.
#[derive(Clone, Debug)]
pub struct Node {
    /// What was written.
    pub value: NodeValue,
    /// Where it starts. For an entry of a table, that is where its key does.
    pub place: Place,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl From<NodeValue> for Node {
    fn from(value: NodeValue) -> Self {
        let place = Place::default();
        Self { value, place }
    }
}

impl Node {
    /// Makes a node that counts as written at a place.
    pub(super) fn at(value: NodeValue, place: &Place) -> Self {
        let place = place.clone();
        Self { value, place }
    }

    pub(super) fn is_nil(&self) -> bool {
        matches!(self.value, NodeValue::Nil)
    }

    /// Returns an entry of a table or an item of a list, unless it is missing or `None`.
    pub fn child(&self, key: &Key) -> Option<&Self> {
        let child = match (&self.value, key) {
            (NodeValue::Table(table), _) => table.get(key)?,
            (NodeValue::List(list), &Key::Number(number)) => list.get(list_index(number)?)?,
            _ => return None,
        };
        (!child.is_nil()).then_some(child)
    }

    pub(super) fn child_mut(&mut self, key: &Key) -> Option<&mut Self> {
        let child = match (&mut self.value, key) {
            (NodeValue::Table(table), _) => table.get_mut(key)?,
            (NodeValue::List(list), &Key::Number(number)) => list.get_mut(list_index(number)?)?,
            _ => return None,
        };
        (!child.is_nil()).then_some(child)
    }

    /// Follows a path of keys down from here.
    pub fn find(&self, path: &[Key]) -> Option<&Self> {
        path.iter().try_fold(self, |node, key| node.child(key))
    }

    /// Returns a struct's field, unless it is missing or `None`.
    pub fn field(&self, name: &str) -> Option<&Self> {
        self.child(&name.into())
    }

    /// Reads a field if it is there. Fails if `read` does.
    pub fn read<'a, T>(
        &'a self,
        name: &str,
        read: impl FnOnce(&'a Self) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.field(name).map(read).transpose()
    }

    /// Returns a field. Fails if it is missing, at its misspelling if there is one.
    pub fn required(&self, name: &str) -> Result<&Self, Fault> {
        if let Some(field) = self.field(name) {
            return Ok(field);
        }
        for (key, value) in self.entries() {
            let written = key.to_string();
            if nearest(&written, [name]).is_some() {
                return Err(value.place.fault(unknown("field", &written, [name])));
            }
        }
        Err(self.place.fault(format!("the field \"{name}\" is missing")))
    }

    /// Returns a table's entries that are not `None`. Any other value has no entries.
    pub fn entries(&self) -> impl Iterator<Item = (&Key, &Self)> {
        let table = match &self.value {
            NodeValue::Table(table) => Some(table.iter()),
            _ => None,
        };
        let entries = table.into_iter().flatten();
        entries.filter(|(_, node)| !node.is_nil())
    }

    /// Makes an error that says what should have been here, and what is.
    pub fn expected(&self, what: impl fmt::Display) -> Fault {
        self.place.fault(format!("expected {what}, found {self}"))
    }

    /// Fails unless this is a struct or a map. An empty list passes, since Lua cannot tell it from
    /// an empty table.
    pub(super) fn check_table(&self) -> Result<(), Fault> {
        match &self.value {
            NodeValue::Table(_) => Ok(()),
            NodeValue::List(list) if list.is_empty() => Ok(()),
            _ => Err(self.expected("a struct or a map")),
        }
    }

    /// Returns the entries with their keys as text. Fails unless this is a struct or a map.
    pub fn table(&self) -> Result<impl Iterator<Item = (String, &Self)>, Fault> {
        self.check_table()?;
        Ok(self.entries().map(|(key, node)| (key.to_string(), node)))
    }

    /// Returns the node itself. Fails unless it is a struct with no other fields than these.
    pub fn only(&self, known: &[&str]) -> Result<&Self, Fault> {
        for (name, node) in self.table()? {
            if name != TYPE_FIELD && !known.contains(&name.as_str()) {
                let cause = unknown("field", &name, known.iter().copied());
                return Err(node.place.fault(cause));
            }
        }
        Ok(self)
    }

    /// Returns the items. Fails unless this is a list, a tuple or an empty table.
    pub fn list(&self) -> Result<&[Self], Fault> {
        match &self.value {
            NodeValue::List(list) => Ok(list),
            NodeValue::Table(table) if table.is_empty() => Ok(&[]),
            _ => Err(self.expected("a list")),
        }
    }

    /// Reads each item. Fails if this is no list, or if `read` does.
    pub fn each<'a, T>(
        &'a self,
        read: impl FnMut(&'a Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        self.list()?.iter().map(read).collect()
    }

    /// Returns the text. Fails unless this is a string, a character or a bare name.
    pub fn text(&self) -> Result<&str, Fault> {
        match &self.value {
            NodeValue::Text(text) | NodeValue::Word(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    /// Returns a copy of the text. Fails as [`Node::text`] does.
    pub fn string(&self) -> Result<String, Fault> {
        self.text().map(str::to_owned)
    }

    /// Returns the boolean. Fails on any other value.
    pub fn bool(&self) -> Result<bool, Fault> {
        match self.value {
            NodeValue::Bool(value) => Ok(value),
            _ => Err(self.expected("true or false")),
        }
    }

    /// Returns the number. Fails unless it is one in the range.
    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64, Fault> {
        if let NodeValue::Number(number) = self.value
            && range.contains(&number)
        {
            return Ok(number);
        }
        let (least, most) = range.into_inner();
        Err(self.expected(format!("a number from {least} to {most}")))
    }

    /// Returns the number. Fails unless it is a whole one in the range.
    pub fn whole(&self, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        if let NodeValue::Number(number) = self.value
            && number.fract() == 0.0
            && range.contains(&(number as i64))
        {
            return Ok(number as i64);
        }
        let (least, most) = range.into_inner();
        Err(self.expected(format!("a whole number from {least} to {most}")))
    }

    /// Reads a tuple of numbers. Fails unless it has exactly `N`, or if `read` does.
    pub fn tuple<T, const N: usize>(
        &self,
        read: impl FnMut(&Self) -> Result<T, Fault>,
    ) -> Result<[T; N], Fault> {
        let wrong = || self.expected(format!("{N} numbers in brackets"));
        if self.list().is_err() {
            return Err(wrong());
        }
        self.each(read)?.try_into().map_err(|_| wrong())
    }

    /// Returns the choice that this names. Fails if it names none, calling each a `what`.
    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
        let Ok(written) = self.text() else {
            let (example, _) = choices[0];
            return Err(self.expected(format!("a {what} such as {example}")));
        };
        if let Some(&(_, choice)) = choices.iter().find(|(name, _)| *name == written) {
            return Ok(choice);
        }
        let names = choices.iter().map(|&(name, _)| name);
        Err(self.place.fault(unknown(what, written, names)))
    }
}

/// Lists count from 1, as in Lua.
fn list_index(number: i64) -> Option<usize> {
    usize::try_from(number).ok()?.checked_sub(1)
}

/// A node displays as RON on one line, with only the first items of a long list or table.
impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.value {
            NodeValue::Nil => out.write_str("None"),
            NodeValue::Bool(value) => value.fmt(out),
            NodeValue::Number(number) => number.fmt(out),
            NodeValue::Text(text) => write!(out, "{text:?}"),
            NodeValue::Word(word) => word.fmt(out),
            NodeValue::List(list) => {
                let items = list.iter().map(Self::to_string);
                write!(out, "[{}]", first_few(items))
            }
            NodeValue::Table(table) => {
                let entries = table.iter().map(|(key, node)| format!("{key}: {node}"));
                write!(out, "({})", first_few(entries))
            }
        }
    }
}

fn first_few(items: impl ExactSizeIterator<Item = String>) -> String {
    let has_more = items.len() > ITEMS_SHOWN;
    let mut shown: Vec<String> = items.take(ITEMS_SHOWN).collect();
    if has_more {
        shown.push("…".into());
    }
    shown.join(", ")
}
