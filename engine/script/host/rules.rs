//! Sources made ready to play. `load` makes them.

use crate::{
    Fault,
    content::{Content, Node},
    packs::{Role, Sources},
};
use std::collections::BTreeSet;

/// The place of `lib` in load order.
pub const LIBRARY: usize = 0;
/// The place of the game. The mods come after it.
pub const GAME: usize = 1;

/// A game, a mod or `lib`, and its place among the others.
#[derive(Clone)]
pub struct PackInfo {
    pub name: String,
    pub role: Role,
    pub version: String,
    /// The packs whose modules it may require.
    pub sees: Vec<usize>,
    /// The names of its optional dependencies.
    pub optional: Vec<String>,
    pub settings: Node,
}

/// A game and its mods, with their content merged and sealed. Many matches can share one, on any
/// thread.
pub struct Rules {
    pub sources: Sources,
    pub content: Content,
    /// In load order.
    pub packs: Vec<PackInfo>,
    pub warnings: Vec<Fault>,
    /// Every name and string in the scripts.
    pub words: BTreeSet<String>,
    /// The strings that are more than the name of an event to handle.
    pub strings: BTreeSet<String>,
}
