//! Looking into the match, and changing it.

mod editing;
mod overlays;
mod tree_panel;

pub use tree_panel::Inspector;
