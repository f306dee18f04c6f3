//! Where each read-only table comes from, so that a match can refer to it by its path.

use crate::{content::Key, luau::TableRef};
use rustc_hash::FxHashMap;

/// The global that a read-only table is, or is a part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Root {
    Content,
    /// The `settings` of the pack at this place in load order.
    Settings(usize),
}

enum Link {
    Root(Root),
    Child { parent: usize, key: Key },
}

/// Tables are given by their addresses. All of them live as long as the VM.
#[derive(Default)]
pub struct ContentIndex {
    links: FxHashMap<usize, Link>,
    pub content: Option<TableRef>,
    /// For each pack.
    pub settings: Vec<TableRef>,
}

impl ContentIndex {
    pub fn add_root(&mut self, table: usize, root: Root) {
        self.links.insert(table, Link::Root(root));
    }

    pub fn add_child(&mut self, table: usize, parent: usize, key: Key) {
        self.links.insert(table, Link::Child { parent, key });
    }

    pub fn contains(&self, table: usize) -> bool {
        self.links.contains_key(&table)
    }

    /// The table's root, and the keys that lead from there to it.
    pub fn path(&self, mut table: usize) -> Option<(Root, Vec<Key>)> {
        let mut keys = Vec::new();
        loop {
            match self.links.get(&table)? {
                Link::Child { parent, key } => {
                    keys.push(key.clone());
                    table = *parent;
                }
                Link::Root(root) => {
                    keys.reverse();
                    return Some((*root, keys));
                }
            }
        }
    }

    /// The keys that lead to a table in `content`.
    pub fn content_path(&self, table: usize) -> Option<Vec<Key>> {
        let (root, keys) = self.path(table)?;
        (root == Root::Content).then_some(keys)
    }
}
