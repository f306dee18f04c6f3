//! Copying a level, a sprite or a sound under a new name, and removing one.

use super::boards::TITLE_FIELDS;
use super::edit::ContentEdit;
use super::own_mod::plain_name;
use super::values::{item_key, path_to, put, text_node};
use crate::Fault;
use crate::content::{Key, Node, NodeValue};
use crate::script::Rules;
use std::collections::BTreeMap;

/// The edits that add a copy of an entry beside it.
pub struct EntryCopy {
    /// Where the copy will be.
    pub path: Vec<Key>,
    /// They are to be kept together.
    pub edits: Vec<ContentEdit>,
}

impl EntryCopy {
    /// Copies the entry at a path to the end of its list, or under a key that is made from a name.
    /// If the entry has a title, the copy has the name as its own.
    ///
    /// Fails if the name is empty or taken, or if the entry is a whole file outside any folder,
    /// since nothing would read a second one.
    pub fn of(rules: &Rules, original: &[Key], name: &str) -> Result<Self, Fault> {
        let content = &rules.content.tree.root;
        let parent_path = &original[..original.len().saturating_sub(1)];
        let (Some(entry), Some(parent)) = (content.find(original), content.find(parent_path))
        else {
            return Err(Fault::new(format!("there is no {}", Key::join(original))));
        };
        if parent_path.is_empty() {
            let cause = "the game has just one of these, and would not read a copy";
            return Err(entry.place.fault(cause));
        }
        let name = name.trim();
        let key = new_key(parent, name)?;
        let mut copy = entry.clone();
        for field in TITLE_FIELDS {
            let has_name = |other: &Node| other.field(field) == Some(&text_node(name));
            if parent.list().unwrap_or_default().iter().any(has_name) {
                return Err(is_taken(name));
            }
            let has_title = entry.field(field).is_some_and(|it| it.text().is_ok());
            if has_title && put(&mut copy, &[field.into()], text_node(name)) {
                break;
            }
        }
        let path = path_to(parent_path, key);
        let edits = vec![ContentEdit::new(rules, &path, copy)];
        Ok(Self { path, edits })
    }

    /// Adds the copy's key to each list that gives the order of its table, such as a campaign.
    pub fn enlist(&mut self, rules: &Rules) {
        let Some((Key::Text(name), table)) = self.path.split_last() else {
            return;
        };
        for (path, items) in orders_of(rules, table) {
            let end = path_to(&path, item_key(items.len()));
            self.edits
                .push(ContentEdit::new(rules, &end, text_node(name)));
        }
    }
}

/// Returns the edits that remove an entry, and its key from each list that orders its table.
pub fn removal_of(rules: &Rules, entry: &[Key]) -> Vec<ContentEdit> {
    let removal = |path: &[Key]| ContentEdit::new(rules, path, NodeValue::Nil.into());
    let mut edits = vec![removal(entry)];
    if let Some((Key::Text(name), table)) = entry.split_last() {
        for (path, items) in orders_of(rules, table) {
            let index = items.iter().position(|item| *item == text_node(name));
            edits.extend(index.map(|index| removal(&path_to(&path, item_key(index)))));
        }
    }
    edits
}

/// Returns the lists that name every entry of a table and nothing else, by their paths.
fn orders_of<'a>(rules: &'a Rules, table: &[Key]) -> BTreeMap<Vec<Key>, &'a [Node]> {
    let content = &rules.content.tree.root;
    let table = content.find(table);
    let mut orders = BTreeMap::new();
    let mut unvisited = vec![(Vec::new(), content)];
    while let Some((path, node)) = unvisited.pop() {
        let children = node.entries();
        unvisited.extend(children.map(|(key, child)| (path_to(&path, key.clone()), child)));
        if let NodeValue::List(items) = &node.value
            && table.is_some_and(|table| lists_all_of(items, table))
        {
            orders.insert(path, items.as_slice());
        }
    }
    orders
}

fn lists_all_of(items: &[Node], table: &Node) -> bool {
    let is_listed = |key: &Key| items.contains(&text_node(key.to_string()));
    let names_entry = |item: &Node| item.text().is_ok_and(|name| table.field(name).is_some());
    items.iter().all(names_entry) && table.entries().all(|(key, _)| is_listed(key))
}

fn new_key(parent: &Node, name: &str) -> Result<Key, Fault> {
    if name.is_empty() {
        return Err(Fault::new("the copy needs a name"));
    }
    if let NodeValue::List(items) = &parent.value {
        return Ok(item_key(items.len()));
    }
    let key = plain_name(name);
    if key.is_empty() {
        let cause = "the name needs a letter from a to z or a digit, to make a key of";
        return Err(Fault::new(cause));
    }
    if parent.field(&key).is_some() {
        return Err(is_taken(&key));
    }
    Ok(Key::Text(key))
}

fn is_taken(name: &str) -> Fault {
    Fault::new(format!("the name {name:?} is taken; choose another"))
}
