//! Keeping content within its limit of values, and so within memory.

use super::{Key, Node, NodeValue, Place};
use crate::{Fault, limits};

/// This much text takes about as much memory as one value.
pub(super) const BYTES_IN_A_VALUE: usize = 64;

/// Counts values against [`limits::CONTENT_VALUES`]. Whatever copies content spends from one too,
/// since a small file can ask for many copies of a large value.
#[derive(Clone, Debug, Default)]
pub struct ValueBudget {
    spent: usize,
}

impl ValueBudget {
    /// Counts some more values. Fails at the given place if that passes the limit.
    pub fn spend(&mut self, values: usize, place: &Place) -> Result<(), Fault> {
        self.spent = self.spent.saturating_add(values);
        if self.spent > limits::CONTENT_VALUES {
            return Err(place.fault(format!(
                "the content is past the limit of {} values",
                limits::CONTENT_VALUES
            )));
        }
        Ok(())
    }
}

/// Returns how many values a text counts as.
pub(super) fn text_cost(text: &str) -> usize {
    1 + text.len() / BYTES_IN_A_VALUE
}

/// Returns how many values a key counts as.
pub(super) fn key_cost(key: &Key) -> usize {
    match key {
        Key::Text(text) => text_cost(text),
        Key::Number(_) | Key::Bool(_) => 1,
    }
}

/// Returns how many values a copy of a path counts as.
pub(super) fn path_cost(path: &[Key]) -> usize {
    path.iter().map(key_cost).sum()
}

impl NodeValue {
    /// Returns how many values this counts as, without what it holds.
    pub(super) fn own_cost(&self) -> usize {
        match self {
            Self::Text(text) | Self::Word(text) => text_cost(text),
            _ => 1,
        }
    }
}

impl Node {
    /// Returns how many values this counts as, with all that it holds.
    pub fn cost(&self) -> usize {
        let inner = match &self.value {
            NodeValue::List(list) => list.iter().map(Self::cost).sum(),
            NodeValue::Table(table) => table
                .iter()
                .map(|(key, child)| key_cost(key) + child.cost())
                .sum(),
            _ => 0,
        };
        self.value.own_cost() + inner
    }
}
