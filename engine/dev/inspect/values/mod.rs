//! A match's values as rows of a tree, for people to read. Reading runs no script, and changes
//! nothing in the match.

mod entries;
mod preview;
mod reader;
mod rows;
mod tree;

pub use entries::{for_each_entry, literal, step_to};
pub use reader::rows_of_value;
pub use rows::{RowSort, ValueRow};
pub use tree::{MatchTree, TreeView};
