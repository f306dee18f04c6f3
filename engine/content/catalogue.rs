//! Listing sprites or sounds, which may be in one file or in a folder of files.

use super::budget::path_cost;
use super::{Key, Node, NodeValue, Tree, ValueBudget};
use crate::Fault;

/// Returns the entries of `NAME.ron` and of the files in a folder `NAME`, each with its dotted
/// path from there. Fails if one of those files is no struct or map.
pub(super) fn catalogue<'a>(tree: &'a Tree, name: &str) -> Result<Vec<(String, &'a Node)>, Fault> {
    let mut entries = Vec::new();
    let mut budget = ValueBudget::default();
    let mut unvisited = vec![vec![Key::from(name)]];
    while let Some(path) = unvisited.pop() {
        let Some(node) = tree.root.find(&path) else {
            continue;
        };
        node.check_table()?;
        for (key, child) in node.entries() {
            let mut child_path = path.clone();
            child_path.push(key.clone());
            budget.spend(path_cost(&child_path), &child.place)?;
            // A licence or a list of credits may lie among the pictures and recordings.
            if tree.is_document(&child_path) {
                continue;
            }
            if tree.is_folder(&child_path) || is_whole_file(child) {
                unvisited.push(child_path);
            } else {
                entries.push((Key::join(&child_path[1..]), child));
            }
        }
    }
    Ok(entries)
}

/// A whole file is a table of tables, whereas an entry has at least one plain field or list.
fn is_whole_file(node: &Node) -> bool {
    let is_table = |child: &Node| matches!(child.value, NodeValue::Table(_));
    node.entries().next().is_some() && node.entries().all(|(_, child)| is_table(child))
}
