//! All the content of a game and its mods, as one value.

use super::budget::path_cost;
use super::merge::Merger;
use super::node::NodeTable;
use super::{Change, Key, Maps, Node, NodeValue, Place, ValueBudget};
use crate::fault::{Fault, unknown};
use crate::limits;
use rustc_hash::FxHashSet;

/// The numbers that `game.ron` may leave to the engine.
const GAME_DEFAULTS: [(&str, f64); 2] = [("ticks_per_second", 60.0), ("cell_pixels", 16.0)];

/// A path may lead through this many folders and then levels of a file.
const LONGEST_PATH: usize = 2 * limits::NESTING;

/// Content in which folders and files are tables, with a log of what mods did to it.
pub struct Tree {
    /// What scripts see as `content`.
    pub root: Node,
    /// Everything that changed the game's own files, in order.
    pub changes: Vec<Change>,
    /// The tiles of the values that are maps, which scripts do not see.
    pub maps: Maps,
    /// The paths that are folders and not files.
    folders: FxHashSet<Vec<Key>>,
    /// The paths of the files that are neither RON nor JSON.
    documents: FxHashSet<Vec<Key>>,
    budget: ValueBudget,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            root: NodeValue::Table(Box::default()).into(),
            changes: Vec::new(),
            maps: Maps::default(),
            folders: FxHashSet::default(),
            documents: FxHashSet::default(),
            budget: ValueBudget::default(),
        }
    }
}

impl Tree {
    /// Merges a file in, given its path in the content folder without the extension. What a patch
    /// does is noted in `changes`.
    ///
    /// Fails if its name clashes with another, if it appends to what is no list, or if it takes
    /// the content past a limit.
    pub fn add_file(&mut self, file: &str, node: Node, is_patch: bool) -> Result<(), Fault> {
        let place = node.place.clone();
        let mut path: Vec<Key> = file.split('/').map(Key::from).collect();
        check_depth(&path, limits::NESTING, &place)?;
        self.budget.spend(node.cost(), &place)?;
        let name = path.pop().expect("splitting gives at least one part");

        let mut folder = &mut self.root;
        for (depth, key) in path.iter().enumerate() {
            let entries = open_folder(folder, key, &place)?;
            if !entries.contains_key(key) {
                self.budget.spend(path_cost(&path[..=depth]), &place)?;
                self.folders.insert(path[..=depth].to_vec());
            }
            folder = entries.entry(key.clone()).or_insert_with(|| Node {
                value: NodeValue::Table(Box::default()),
                place: place.clone(),
            });
        }
        let entries = open_folder(folder, &name, &place)?;
        let mut merger = Merger {
            path,
            changes: is_patch.then_some(&mut self.changes),
            budget: &mut self.budget,
        };
        merger.merge_file(entries, &name, node)
    }

    /// Adds a text, a table of rows or a map as [`Tree::add_file`] does, but in place of what has
    /// its path, since parts of two maps make no map.
    pub(super) fn add_document(
        &mut self,
        file: &str,
        node: Node,
        is_patch: bool,
    ) -> Result<(), Fault> {
        let path: Vec<Key> = file.split('/').map(Key::from).collect();
        if is_patch && self.root.find(&path).is_some() && !self.is_folder(&path) {
            self.set(&path, node, false)?;
        } else {
            self.add_file(file, node, is_patch)?;
        }
        self.documents.insert(path);
        Ok(())
    }

    /// Sets one value outright, or removes it if the node is `Nil`, and notes that in `changes`.
    ///
    /// Fails if its parent does not exist, or if it takes the content past a limit.
    pub fn set(&mut self, path: &[Key], new: Node, builds_on: bool) -> Result<(), Fault> {
        check_depth(path, LONGEST_PATH, &new.place)?;
        let cost = path_cost(path) + new.cost();
        self.budget.spend(cost, &new.place)?;
        let old = replace_at(&mut self.root, path, new.clone())?;
        self.changes.push(Change {
            path: path.to_vec(),
            old,
            new,
            builds_on,
        });
        Ok(())
    }

    /// Gives `game.ron` the numbers that it leaves to the engine, so that scripts can read them.
    pub fn add_defaults(&mut self) {
        if let Some(game) = self.root.child_mut(&"game".into())
            && let NodeValue::Table(fields) = &mut game.value
        {
            for (name, number) in GAME_DEFAULTS {
                let default = NodeValue::Number(number).into();
                fields.entry(name.into()).or_insert(default);
            }
        }
    }

    /// Returns every key and text in it, as often as it is there. A text is split at its dots.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.nodes().flat_map(|node| {
            let keys = node.entries().filter_map(|(key, _)| match key {
                Key::Text(name) => Some(name.as_str()),
                _ => None,
            });
            let text = match &node.value {
                NodeValue::Text(text) | NodeValue::Word(text) => Some(text),
                _ => None,
            };
            keys.chain(text.into_iter().flat_map(|text| text.split('.')))
        })
    }

    fn nodes(&self) -> impl Iterator<Item = &Node> {
        let mut unvisited = vec![&self.root];
        std::iter::from_fn(move || {
            let node = unvisited.pop()?;
            match &node.value {
                NodeValue::List(list) => unvisited.extend(list),
                NodeValue::Table(table) => unvisited.extend(table.values()),
                _ => {}
            }
            Some(node)
        })
    }

    /// Returns whether a path is that of a text, a table of rows or a map.
    pub(super) fn is_document(&self, path: &[Key]) -> bool {
        self.documents.contains(path)
    }

    pub(super) fn is_folder(&self, path: &[Key]) -> bool {
        self.folders.contains(path)
    }
}

fn check_depth(path: &[Key], most: usize, place: &Place) -> Result<(), Fault> {
    if path.len() > most {
        return Err(place.fault(format!("this path is past the limit of {most} levels")));
    }
    Ok(())
}

/// Returns a folder's entries, after checking that the file at `place` may use `name` in it.
fn open_folder<'a>(
    folder: &'a mut Node,
    name: &Key,
    place: &Place,
) -> Result<&'a mut NodeTable, Fault> {
    let NodeValue::Table(entries) = &mut folder.value else {
        let cause = format!("this file's folder has the name of {}", folder.place);
        return Err(place.fault(cause));
    };
    let lowercase = name.to_string().to_lowercase();
    for other in entries.keys() {
        if other != name && other.to_string().to_lowercase() == lowercase {
            return Err(place.fault(format!(
                "the name \"{name}\" differs from \"{other}\" only in letter case"
            )));
        }
    }
    Ok(entries)
}

/// Puts a value at a path, or removes what is there for `Nil`, and returns what was there.
pub(super) fn replace_at(root: &mut Node, path: &[Key], new: Node) -> Result<Option<Node>, Fault> {
    let Some((last, parents)) = path.split_last() else {
        return Err(new.place.fault("the path is empty"));
    };
    let mut parent = root;
    for key in parents {
        if parent.child(key).is_none() {
            return Err(missing_key(parent, key, &new.place));
        }
        parent = parent.child_mut(key).expect("it has just been found");
    }
    if let NodeValue::Table(table) = &mut parent.value {
        let old = if new.is_nil() {
            table.shift_remove(last)
        } else {
            table.insert(last.clone(), new)
        };
        return Ok(old.filter(|old| !old.is_nil()));
    }
    match parent.child_mut(last) {
        Some(item) => Ok(Some(std::mem::replace(item, new))),
        None => Err(missing_key(parent, last, &new.place)),
    }
}

fn missing_key(parent: &Node, key: &Key, place: &Place) -> Fault {
    let keys: Vec<String> = parent.entries().map(|(key, _)| key.to_string()).collect();
    let known = keys.iter().map(String::as_str);
    place.fault(unknown("key", &key.to_string(), known))
}
