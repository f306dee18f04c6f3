//! Laying mods' content over the game's.

use super::{Key, Node, NodeValue, Place};
use crate::{Fault, fault::unknown};
use indexmap::IndexMap;

/// One value that a file, a script or the command line changed after the game's files were read.
#[derive(Clone, Debug)]
pub struct Change {
    pub path: Vec<Key>,
    pub old: Option<Node>,
    /// `Nil` for a removal.
    pub new: Node,
    /// It builds on the old value, so it is no quarrel with whoever set that.
    pub builds_on: bool,
}

#[derive(Clone, Debug)]
pub struct Tree {
    pub root: Node,
    pub changes: Vec<Change>,
    /// The paths that are folders and not files.
    folders: Vec<Vec<Key>>,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            root: NodeValue::Table(Box::default()).into(),
            changes: Vec::new(),
            folders: Vec::new(),
        }
    }
}

/// The argument of `Name(argument)`.
fn operand<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
    node.field("type")
        .filter(|kind| matches!(&kind.value, NodeValue::Word(word) if word == name))?;
    node.child(&Key::Number(1))
}

fn is_removal(node: &Node) -> bool {
    matches!(&node.value, NodeValue::Word(word) if word == "Remove") || node.value == NodeValue::Nil
}

impl Tree {
    /// Adds a file, given its path in the content folder without the extension.
    pub fn add_file(&mut self, file: &str, node: Node, is_patch: bool) -> Result<(), Fault> {
        let mut path: Vec<Key> = file.split('/').map(Key::from).collect();
        let mut table = &mut self.root;
        for (depth, key) in path.iter().enumerate() {
            let NodeValue::Table(entries) = &mut table.value else {
                return Err(node.place.fault(format!(
                    "this file's folder has the name of {}",
                    table.place
                )));
            };
            let near = entries.keys().find(|other| {
                *other != key && other.to_string().to_lowercase() == key.to_string().to_lowercase()
            });
            if let Some(other) = near {
                return Err(node.place.fault(format!(
                    "the name \"{key}\" differs from \"{other}\" only in letter case"
                )));
            }
            if depth + 1 == path.len() {
                let mut changes = Vec::new();
                let key = key.clone();
                path.pop();
                patch(entries, key, node, &mut path, &mut changes, true)?;
                self.changes
                    .extend(changes.into_iter().filter(|_| is_patch));
                break;
            }
            if !entries.contains_key(key) {
                self.folders.push(path[..=depth].to_vec());
            }
            let folder = || Node {
                value: NodeValue::Table(Box::default()),
                place: node.place.clone(),
            };
            table = entries.entry(key.clone()).or_insert_with(folder);
        }
        Ok(())
    }

    /// Sets one value outright, or removes it if the node is `Nil`. Its parent must exist.
    pub fn set(&mut self, path: &[Key], new: Node, builds_on: bool) -> Result<(), Fault> {
        let place = new.place.clone();
        let (last, parents) = path
            .split_last()
            .ok_or_else(|| place.fault("the path is empty"))?;
        let missing = |node: &Node, key: &Key| {
            let keys: Vec<_> = node.entries().map(|(key, _)| key.to_string()).collect();
            place.fault(unknown(
                "key",
                &key.to_string(),
                keys.iter().map(|key| &**key),
            ))
        };
        let mut node = &mut self.root;
        for key in parents {
            if node.child(key).is_none() {
                return Err(missing(node, key));
            }
            node = match (&mut node.value, key) {
                (NodeValue::List(list), &Key::Number(number)) => &mut list[number as usize - 1],
                (NodeValue::Table(table), _) => &mut table[key],
                _ => unreachable!("it has a child"),
            };
        }
        let old = node.child(last).cloned();
        match (&mut node.value, last) {
            (NodeValue::List(list), &Key::Number(number)) if old.is_some() => {
                list[number as usize - 1] = new.clone()
            }
            (NodeValue::Table(table), _) if new.value == NodeValue::Nil => {
                drop(table.shift_remove(last))
            }
            (NodeValue::Table(table), _) => drop(table.insert(last.clone(), new.clone())),
            _ => return Err(missing(node, last)),
        }
        self.changes.push(Change {
            path: path.to_vec(),
            old,
            new,
            builds_on,
        });
        Ok(())
    }

    /// The entries of `NAME.ron` and of the files in a folder `NAME`, those by their dotted path.
    pub(super) fn catalogue(&self, name: &str) -> Result<Vec<(String, &Node)>, Fault> {
        let (mut found, mut open) = (Vec::new(), vec![vec![Key::from(name)]]);
        while let Some(path) = open.pop() {
            let Some(node) = self.root.find(&path) else {
                continue;
            };
            drop(node.table()?);
            for (key, child) in node.entries() {
                let inner = [&path[..], std::slice::from_ref(key)].concat();
                // A whole file is a table of tables; an entry has at least one plain field or list.
                let is_file = child.entries().count() > 0
                    && child
                        .entries()
                        .all(|(_, n)| matches!(n.value, NodeValue::Table(_)));
                if self.folders.contains(&inner) || is_file {
                    open.push(inner);
                } else {
                    found.push((Key::join(&inner[1..]), child));
                }
            }
        }
        Ok(found)
    }

    /// Every key and text in it, as often as it is there, and each part of a dotted one.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut open = vec![&self.root];
        let nodes = std::iter::from_fn(move || {
            let node = open.pop()?;
            open.extend(node.entries().map(|entry| entry.1).chain(
                if let NodeValue::List(list) = &node.value {
                    &list[..]
                } else {
                    &[]
                },
            ));
            Some(node)
        });
        nodes.flat_map(|node| {
            let keys = node.entries().filter_map(|entry| {
                if let Key::Text(key) = entry.0 {
                    Some(&**key)
                } else {
                    None
                }
            });
            let text = if let NodeValue::Text(text) | NodeValue::Word(text) = &node.value {
                Some(text)
            } else {
                None
            };
            keys.chain(text.into_iter().flat_map(|text| text.split('.')))
        })
    }

    /// Gives `game.ron` the numbers that it leaves to the engine, so that scripts can read them too.
    pub fn add_defaults(&mut self) {
        let NodeValue::Table(files) = &mut self.root.value else {
            return;
        };
        if let Some(NodeValue::Table(game)) = files
            .get_mut(&Key::from("game"))
            .map(|game| &mut game.value)
        {
            for (name, number) in super::game::DEFAULTS {
                game.entry(name.into())
                    .or_insert(NodeValue::Number(number).into());
            }
        }
    }

    /// Everything that set the value at a path, first to last.
    pub fn history(&self, path: &[Key]) -> Vec<(Place, Node)> {
        let mut steps = Vec::new();
        let mut step = |node: &Node, fallback: &Place| {
            steps.push((
                if node.place.source.is_some() {
                    &node.place
                } else {
                    fallback
                }
                .clone(),
                node.clone(),
            ));
        };
        let touched = self
            .changes
            .iter()
            .filter(|change| path.starts_with(&change.path) || change.path.starts_with(path));
        let mut original = Self {
            root: self.root.clone(),
            ..Self::default()
        };
        for change in touched.clone().rev() {
            original
                .set(
                    &change.path,
                    change.old.clone().unwrap_or(NodeValue::Nil.into()),
                    false,
                )
                .ok();
        }
        original
            .root
            .find(path)
            .inspect(|node| step(node, &node.place));
        for Change {
            path: changed, new, ..
        } in touched
        {
            let placed = |value| Node {
                value,
                place: new.place.clone(),
            };
            let node = new
                .find(path.get(changed.len()..).unwrap_or_default())
                .cloned()
                .unwrap_or(placed(NodeValue::Nil));
            // A change to a part is shown within the keys that lead to it.
            let wrap =
                |part, key: &Key| placed(NodeValue::Table(Box::new([(key.clone(), part)].into())));
            step(
                &changed.iter().skip(path.len()).rev().fold(node, wrap),
                &new.place,
            );
        }
        steps
    }
}

fn patch(
    table: &mut IndexMap<Key, Node>,
    key: Key,
    mut new: Node,
    path: &mut Vec<Key>,
    changes: &mut Vec<Change>,
    is_file: bool,
) -> Result<(), Fault> {
    path.push(key.clone());
    let name = |node: &Node| {
        node.field("type")
            .filter(|name| matches!(name.value, NodeValue::Word(_)))
            .cloned()
    };
    let (replacement, addition) = (
        operand(&new, "Replace").cloned(),
        operand(&new, "Append").cloned(),
    );
    let merges = replacement.is_none()
        && addition.is_none()
        && table
            .get(&key)
            .is_some_and(|old| is_file || name(&new).is_none() || name(&new) == name(old));
    match (
        table.get_mut(&key).map(|old| &mut old.value),
        &mut new.value,
    ) {
        (Some(NodeValue::Table(old)), NodeValue::Table(entries)) if merges => {
            for (key, node) in std::mem::take(&mut **entries) {
                if old.get(&key) != Some(&node) || key != "type".into() {
                    patch(old, key, node, path, changes, false)?;
                }
            }
        }
        _ => {
            let old = table.get(&key).cloned();
            if let Some(replacement) = replacement {
                new.value = replacement.value;
            } else if let Some(addition) = &addition {
                let wrong = |_| {
                    new.place.fault(format!(
                        "Append needs a list, and {} is not one",
                        Key::join(path)
                    ))
                };
                let start = old
                    .as_ref()
                    .map_or(Ok(&[][..]), Node::list)
                    .map_err(wrong)?;
                new.value = NodeValue::List([start, addition.list()?].concat());
            } else if is_removal(&new) {
                new.value = NodeValue::Nil;
            }
            match new.value {
                NodeValue::Nil => drop(table.shift_remove(&key)),
                _ => drop(table.insert(key, new.clone())),
            }
            changes.push(Change {
                path: path.clone(),
                old,
                new,
                builds_on: addition.is_some(),
            });
        }
    }
    path.pop();
    Ok(())
}
