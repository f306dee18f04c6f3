//! Who set a content value, and to what.

use super::node::NodeTable;
use super::tree::replace_at;
use super::{Change, Key, Node, NodeValue, Place, Tree};

impl Tree {
    /// Returns everything that set the value at a path or a part of it, first to last.
    pub fn history(&self, path: &[Key]) -> Vec<(Place, Node)> {
        let touches =
            |change: &&Change| path.starts_with(&change.path) || change.path.starts_with(path);
        let changes: Vec<&Change> = self.changes.iter().filter(touches).collect();
        let mut steps = Vec::new();
        if let Some(original) = self.root_without(&changes).find(path) {
            steps.push((original.place.clone(), original.clone()));
        }
        for change in changes {
            let node = seen_from(path, change);
            let place = match node.place.source {
                Some(_) => node.place.clone(),
                None => change.new.place.clone(),
            };
            steps.push((place, node));
        }
        steps
    }

    /// Returns a copy of the content in which some changes are undone.
    fn root_without(&self, changes: &[&Change]) -> Node {
        let mut root = self.root.clone();
        for change in changes.iter().rev() {
            let old = change.old.clone().unwrap_or(NodeValue::Nil.into());
            // An item that was removed from a list cannot be put back, and is then not shown.
            replace_at(&mut root, &change.path, old).ok();
        }
        root
    }
}

/// Returns what a change put at a path. A change to a part is shown within the keys that lead to
/// that part.
fn seen_from(path: &[Key], change: &Change) -> Node {
    let placed = |value| Node {
        value,
        place: change.new.place.clone(),
    };
    let below_change = path.get(change.path.len()..).unwrap_or_default();
    let mut node = match change.new.find(below_change) {
        Some(part) => part.clone(),
        None => placed(NodeValue::Nil),
    };
    for key in change.path.iter().skip(path.len()).rev() {
        let table = NodeTable::from([(key.clone(), node)]);
        node = placed(NodeValue::Table(Box::new(table)));
    }
    node
}
