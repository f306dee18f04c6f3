//! One line of a tree of values.

use crate::{content::Key, sim::EntityId};

/// What a row shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RowSort {
    Number,
    Text,
    /// `true`, `false` or `nil`.
    Word,
    Table,
    /// An entity.
    Entity(EntityId),
    /// A function, a map or the like.
    #[default]
    Other,
    /// It only gathers other rows.
    Heading,
    /// It stands for more rows of a long list, which come when it is unfolded.
    More,
}

/// A value in a tree. The rows within it follow it, and are deeper.
#[derive(Clone, Debug, Default)]
pub struct ValueRow {
    /// The way to it from the top of the tree, which no other row has.
    pub trail: String,
    /// Where it is in the match, such as `state.players[1].score` or `#12.health`. It is empty if
    /// the value has no such place.
    pub path: String,
    /// Where it is in the content, if the trail leads through that.
    pub content_path: Option<Vec<Key>>,
    pub depth: usize,
    /// Its key, or the name of a heading.
    pub label: String,
    /// A plain value as Lua code, or the start of a table.
    pub text: String,
    pub sort: RowSort,
    /// The number of an entity's sprite.
    pub sprite: Option<u32>,
    pub can_unfold: bool,
    /// Whether an entity has it from its kind.
    pub is_inherited: bool,
    /// Whether a line of Lua can put another value at its path.
    pub is_writable: bool,
}

impl ValueRow {
    /// Returns a row for the top of a tree.
    pub(super) fn top(label: &str) -> Self {
        Self {
            trail: label.into(),
            label: label.into(),
            ..Self::default()
        }
    }

    /// Returns an empty row within this one, with no place in the match.
    pub(super) fn child(&self, step: &str) -> Self {
        Self {
            trail: format!("{}{step}", self.trail),
            depth: self.depth + 1,
            label: step.trim_start_matches('.').into(),
            is_inherited: self.is_inherited,
            ..Self::default()
        }
    }

    /// Returns an empty row for what a step such as `.score` or `[1]` leads to from this one.
    pub(super) fn member(&self, step: &str) -> Self {
        let mut row = self.child(step);
        // Nothing can spell a key that is a table or a function.
        if !self.path.is_empty() && !step.starts_with("[<") {
            row.path = format!("{}{step}", self.path);
        }
        row
    }
}
