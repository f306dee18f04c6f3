//! Sources made ready to play. `load` makes them.

use crate::{
    Fault,
    content::{Content, EngineVersion, Node},
    packs::{Role, Sources, VENDOR_FOLDER},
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
    /// The release that it was written for.
    pub engine_version: EngineVersion,
    /// The packs whose modules it may require.
    pub sees: Vec<usize>,
    /// The names of its optional dependencies.
    pub optional: Vec<String>,
    pub settings: Node,
}

impl PackInfo {
    /// Returns whether one of its files belongs to a library that was written for plain Lua.
    pub fn is_vendor_file(&self, file: &str) -> bool {
        self.engine_version > EngineVersion::FIRST && file.starts_with(VENDOR_FOLDER)
    }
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
