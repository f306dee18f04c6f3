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
    original: Vec<Key>,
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
        Ok(Self {
            path,
            edits,
            original: original.into(),
        })
    }

    /// Adds the copy's key to each list that gives the original its place, such as a campaign.
    pub fn enlist(&mut self, rules: &Rules) {
        let Some(Key::Text(name)) = self.path.last() else {
            return;
        };
        for (path, listing) in listings_of(rules, &self.original) {
            let end = path_to(&path, item_key(listing.length));
            self.edits
                .push(ContentEdit::new(rules, &end, text_node(name)));
        }
    }
}

/// Returns the edits that remove an entry, and its key from each list that gives it its place.
pub fn removal_of(rules: &Rules, entry: &[Key]) -> Vec<ContentEdit> {
    let removal = |path: &[Key]| ContentEdit::new(rules, path, NodeValue::Nil.into());
    let mut edits = vec![removal(entry)];
    for (path, listing) in listings_of(rules, entry) {
        edits.push(removal(&path_to(&path, item_key(listing.index))));
    }
    edits
}

/// Where a list has an entry's key.
struct Listing {
    index: usize,
    length: usize,
}

/// Finds an entry in the lists that put its table in order, and returns them by their paths.
fn listings_of(rules: &Rules, entry: &[Key]) -> BTreeMap<Vec<Key>, Listing> {
    let content = &rules.content.tree.root;
    let mut listings = BTreeMap::new();
    let Some((Key::Text(name), table)) = entry.split_last() else {
        return listings;
    };
    let Some(table) = content.find(table) else {
        return listings;
    };
    let mut unvisited = vec![(Vec::new(), content)];
    while let Some((path, node)) = unvisited.pop() {
        let children = node.entries();
        unvisited.extend(children.map(|(key, child)| (path_to(&path, key.clone()), child)));
        for (key, items) in orders_within(node, table) {
            if let Some(index) = items.iter().position(|item| *item == text_node(name)) {
                let length = items.len();
                listings.insert(path_to(&path, key.clone()), Listing { index, length });
            }
        }
    }
    listings
}

/// Returns the fields of a value that are lists of a table's keys, if together they name them all.
/// Two campaigns may share out one folder of levels in that way.
fn orders_within<'a>(node: &'a Node, table: &Node) -> Vec<(&'a Key, &'a [Node])> {
    let names_entry = |item: &Node| item.text().is_ok_and(|name| table.field(name).is_some());
    let mut orders = Vec::new();
    for (key, field) in node.entries() {
        if let NodeValue::List(items) = &field.value
            && items.iter().all(names_entry)
        {
            orders.push((key, items.as_slice()));
        }
    }
    let is_listed = |key: &Key| {
        let name = text_node(key.to_string());
        orders.iter().any(|(_, items)| items.contains(&name))
    };
    if !table.entries().all(|(key, _)| is_listed(key)) {
        orders.clear();
    }
    orders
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
