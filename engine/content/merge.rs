//! Laying one file's content over what is already there.

use super::budget::path_cost;
use super::node::{NodeTable, TYPE_FIELD};
use super::{Key, Node, NodeValue, ValueBudget};
use crate::Fault;
use rustc_hash::FxHashSet;
use std::mem;

/// One value that a file, a script or the command line changed after the game's files were read.
#[derive(Clone, Debug)]
pub struct Change {
    /// Where the value is, from the root of the content.
    pub path: Vec<Key>,
    /// What was there, if anything.
    pub old: Option<Node>,
    /// What took its place, which is `Nil` for a removal.
    pub new: Node,
    /// Whether it builds on the old value, and so is no conflict with whoever set that.
    pub builds_on: bool,
}

/// The merging of one file.
pub(super) struct Merger<'a> {
    /// The path of the table that is being merged into, or of the entry at hand.
    pub path: Vec<Key>,
    /// Where to note what the file changes. The game's own files note nothing.
    pub changes: Option<&'a mut Vec<Change>>,
    pub budget: &'a mut ValueBudget,
}

/// What merging has done with an entry.
#[derive(PartialEq)]
enum Merged {
    Kept,
    /// The caller takes the key out, which is slow for one key at a time.
    Removed,
}

impl Merger<'_> {
    /// Merges a file into its folder's table. A file merges whatever its struct is named.
    pub fn merge_file(
        &mut self,
        folder: &mut NodeTable,
        name: &Key,
        file: Node,
    ) -> Result<(), Fault> {
        if self.merge_entry(folder, name, file, true)? == Merged::Removed {
            folder.shift_remove(name);
        }
        Ok(())
    }

    fn merge_table(&mut self, table: &mut NodeTable, patch: NodeTable) -> Result<(), Fault> {
        let type_key = Key::from(TYPE_FIELD);
        let mut removed = FxHashSet::default();
        for (key, new) in patch {
            // Repeating a struct's name is no change.
            if key == type_key && table.get(&key) == Some(&new) {
                continue;
            }
            if self.merge_entry(table, &key, new, false)? == Merged::Removed {
                removed.insert(key);
            }
        }
        if !removed.is_empty() {
            table.retain(|key, _| !removed.contains(key));
        }
        Ok(())
    }

    fn merge_entry(
        &mut self,
        table: &mut NodeTable,
        key: &Key,
        mut new: Node,
        is_file: bool,
    ) -> Result<Merged, Fault> {
        self.path.push(key.clone());
        let merged = if let Some(old) = table.get_mut(key)
            && !is_operation(&new, "Replace")
            && !is_operation(&new, "Append")
            && (is_file || names_agree(old, &new))
            && let NodeValue::Table(old_entries) = &mut old.value
            && let NodeValue::Table(new_entries) = &mut new.value
        {
            self.merge_table(old_entries, mem::take(&mut **new_entries))?;
            Merged::Kept
        } else {
            self.overwrite(table, key, new)?
        };
        self.path.pop();
        Ok(merged)
    }

    fn overwrite(
        &mut self,
        table: &mut NodeTable,
        key: &Key,
        mut new: Node,
    ) -> Result<Merged, Fault> {
        let builds_on = is_operation(&new, "Append");
        if let Some(replacement) = take_operand(&mut new, "Replace") {
            new.value = replacement.value;
        } else if let Some(addition) = take_operand(&mut new, "Append") {
            new.value = self.appended(table.get(key), &addition, &new)?;
        } else if matches!(&new.value, NodeValue::Word(word) if word == "Remove") {
            new.value = NodeValue::Nil;
        }
        let merged = if new.is_nil() {
            Merged::Removed
        } else {
            Merged::Kept
        };
        let Some(changes) = &mut self.changes else {
            table.insert(key.clone(), new);
            return Ok(merged);
        };
        // The change keeps its own copy of the path and of the value.
        let cost = path_cost(&self.path) + new.cost();
        self.budget.spend(cost, &new.place)?;
        let old = table.insert(key.clone(), new.clone());
        changes.push(Change {
            path: self.path.clone(),
            old,
            new,
            builds_on,
        });
        Ok(merged)
    }

    fn appended(
        &mut self,
        old: Option<&Node>,
        addition: &Node,
        written_at: &Node,
    ) -> Result<NodeValue, Fault> {
        let mut start: &[Node] = &[];
        if let Some(old) = old {
            start = old.list().map_err(|_| {
                let path = Key::join(&self.path);
                let cause = format!("Append needs a list, and {path} is not one");
                written_at.place.fault(cause)
            })?;
            self.budget.spend(old.cost(), &written_at.place)?;
        }
        Ok(NodeValue::List([start, addition.list()?].concat()))
    }
}

fn struct_name(node: &Node) -> Option<&str> {
    match &node.field(TYPE_FIELD)?.value {
        NodeValue::Word(name) => Some(name),
        _ => None,
    }
}

/// A struct of another name replaces the old one, and one with no name merges into any.
fn names_agree(old: &Node, new: &Node) -> bool {
    struct_name(new).is_none_or(|name| struct_name(old) == Some(name))
}

/// Returns whether a value has the form `Name(operand)`.
fn is_operation(node: &Node, name: &str) -> bool {
    struct_name(node) == Some(name) && node.child(&Key::Number(1)).is_some()
}

/// Moves the operand out of a value that has the form `Name(operand)`.
fn take_operand(node: &mut Node, name: &str) -> Option<Node> {
    if !is_operation(node, name) {
        return None;
    }
    let operand = node.child_mut(&Key::Number(1))?;
    Some(mem::replace(operand, NodeValue::Nil.into()))
}
