//! A change to one value of content.

use super::values::{entries_of, is_same, item_key, path_to, struct_name, value_at};
use crate::Fault;
use crate::content::{EngineVersion, Key, Node, NodeValue, Source, parse_for};
use crate::script::Rules;

/// Reads a value that a user has written. Fails if it is not RON, and calls it `name` then.
pub fn read_ron(name: &str, bytes: &[u8]) -> Result<Node, Fault> {
    parse_for(&Source::decode(name, "", bytes)?, EngineVersion::current())
}

/// A new value for a path of content, with the one that its author saw there.
#[derive(Clone, Debug)]
pub struct ContentEdit {
    /// Where the value is, from the root of the content.
    pub path: Vec<Key>,
    /// What was there. It is `Nil` for a value that is added.
    pub old: Node,
    /// What takes its place. It is `Nil` for a value that is removed.
    pub new: Node,
}

impl ContentEdit {
    /// Makes an edit of the value that some rules have at a path.
    pub fn new(rules: &Rules, path: &[Key], new: Node) -> Self {
        Self {
            path: path.to_vec(),
            old: value_at(&rules.content.tree.root, path),
            new,
        }
    }

    /// Does as [`ContentEdit::new`] does, for a value in RON. Fails if that is not RON.
    pub fn from_ron(rules: &Rules, path: &[Key], ron: &str) -> Result<Self, Fault> {
        let new = read_ron(&Key::join(path), ron.as_bytes())?;
        Ok(Self::new(rules, path, new))
    }

    /// Divides it into edits of the smallest parts that differ, since each may have its own file.
    pub(super) fn parts(&self) -> Vec<Self> {
        let mut parts = Vec::new();
        add_parts(self.path.clone(), &self.old, &self.new, &mut parts);
        parts
    }
}

fn add_parts(path: Vec<Key>, old: &Node, new: &Node, parts: &mut Vec<ContentEdit>) {
    if is_same(old, new) {
        return;
    }
    if let (Some(old_entries), Some(new_entries)) = (entries_of(old), entries_of(new))
        && struct_name(old) == struct_name(new)
    {
        let nil = Node::from(NodeValue::Nil);
        let added = new_entries.keys();
        let added = added.filter(|key| !old_entries.contains_key(*key));
        for key in old_entries.keys().chain(added) {
            let (old, new) = (old.child(key), new.child(key));
            let path = path_to(&path, key.clone());
            add_parts(path, old.unwrap_or(&nil), new.unwrap_or(&nil), parts);
        }
    } else if let (NodeValue::List(old), NodeValue::List(new)) = (&old.value, &new.value)
        && old.len() == new.len()
        && new.iter().all(|item| entries_of(item).is_some())
    {
        for (index, (old, new)) in old.iter().zip(new).enumerate() {
            add_parts(path_to(&path, item_key(index)), old, new, parts);
        }
    } else {
        let (old, new) = (old.clone(), new.clone());
        parts.push(ContentEdit { path, old, new });
    }
}
