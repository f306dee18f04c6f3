//! The functions and tables that the scripts made as they loaded, and the name of each.

use crate::{
    content::Key,
    format::current::{Name, NameRoot, NameStep},
    luau::{Ref, RefList},
};
use rustc_hash::FxHashMap;

/// A place among the exports.
pub type ExportId = usize;

/// One step from an export to another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ExportStep {
    Key(Key),
    Metatable,
    /// From what `override` put into a module to the function that it replaced.
    Overridden,
}

/// The last part of the shortest way to an export.
pub enum ExportLink {
    Root(NameRoot),
    Child { parent: ExportId, step: ExportStep },
}

/// A function or a table that has a name.
pub struct Export {
    pub link: ExportLink,
    /// Whether the match holds it by name wherever it is. Any other table is data, and is copied
    /// unless it serves as a metatable.
    pub is_code: bool,
}

/// A value that names begin at.
pub struct ExportRoot {
    pub name: NameRoot,
    pub value: Ref,
}

/// The names are those that held when a value's module had loaded, so that nothing which happens
/// in a match can change them. Every value here is kept alive, and so is told by its address.
#[derive(Default)]
pub struct Exports {
    pub all: Vec<Export>,
    /// For each of `all`.
    pub values: RefList,
    pub by_address: FxHashMap<usize, ExportId>,
    pub roots: Vec<(NameRoot, ExportId)>,
    /// Every step between exports, so that a value is found by any of its names.
    pub children: FxHashMap<(ExportId, ExportStep), ExportId>,
    /// What the scripts keep in their locals, and so has no name.
    pub private: FxHashMap<usize, Ref>,
    /// The function that each of `override`'s wrappers replaced.
    pub overridden: FxHashMap<usize, Ref>,
    /// The modules that have loaded since names were last given, in the order in which they ended.
    pub new_modules: Vec<ExportRoot>,
    /// What `storable` has been given since then.
    pub new_storables: Vec<ExportRoot>,
    /// Whether the game and its mods have loaded. A later module is named as soon as it ends.
    pub is_ready: bool,
}

impl Exports {
    /// Returns the export that a value is.
    pub fn find(&self, address: usize) -> Option<ExportId> {
        self.by_address.get(&address).copied()
    }

    /// Returns the export that a value is, if the match would hold it by name.
    pub fn find_code(&self, address: usize) -> Option<ExportId> {
        self.find(address).filter(|&id| self.all[id].is_code)
    }

    /// Returns the export at which a name begins.
    pub fn root(&self, name: &NameRoot) -> Option<ExportId> {
        let (_, id) = self.roots.iter().find(|(root, _)| root == name)?;
        Some(*id)
    }

    /// Returns an export's shortest name.
    pub fn name(&self, mut id: ExportId) -> Name {
        let mut path = Vec::new();
        loop {
            match &self.all[id].link {
                ExportLink::Child { parent, step } => {
                    path.push(match step {
                        ExportStep::Key(key) => NameStep::Key(key.clone().into()),
                        ExportStep::Metatable => NameStep::Metatable,
                        ExportStep::Overridden => NameStep::Overridden,
                    });
                    id = *parent;
                }
                ExportLink::Root(root) => {
                    path.reverse();
                    let root = root.clone();
                    return Name { root, path };
                }
            }
        }
    }

    /// Returns the export that some steps lead to.
    pub fn follow(&self, mut id: ExportId, path: &[NameStep]) -> Option<ExportId> {
        for step in path {
            let child = |step| self.children.get(&(id, step)).copied();
            id = match step {
                NameStep::Key(key) => child(ExportStep::Key(key.clone().into()))?,
                NameStep::Metatable => child(ExportStep::Metatable)?,
                // With the mod switched off, the module has the original again.
                NameStep::Overridden => child(ExportStep::Overridden).unwrap_or(id),
            };
        }
        Some(id)
    }
}
