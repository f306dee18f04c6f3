//! Making, comparing and changing content values.

use crate::content::{Key, Node, NodeValue};
use indexmap::IndexMap;

/// The entry that holds a struct's name.
pub(super) const NAME_KEY: &str = "type";

/// The key of `x` in `Name(x)`.
pub(super) const OPERAND: Key = Key::Number(1);

/// Makes a text.
pub fn text_node(text: impl Into<String>) -> Node {
    NodeValue::Text(text.into()).into()
}

/// Makes a struct or a map.
pub(super) fn table_node(entries: impl IntoIterator<Item = (Key, Node)>) -> Node {
    NodeValue::Table(Box::new(entries.into_iter().collect())).into()
}

/// Makes `Name(operand)`.
pub(super) fn operation(name: &str, operand: Node) -> Node {
    let word = NodeValue::Word(name.into()).into();
    table_node([(NAME_KEY.into(), word), (OPERAND, operand)])
}

/// Returns the `x` of a value that is `Name(x)`.
pub(super) fn operand_of<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
    node.child(&OPERAND)
        .filter(|_| struct_name(node) == Some(name))
}

pub(super) fn struct_name(node: &Node) -> Option<&str> {
    match &node.field(NAME_KEY)?.value {
        NodeValue::Word(name) => Some(name),
        _ => None,
    }
}

/// Returns a table's entries, with those that are `None`.
pub(super) fn entries_of(node: &Node) -> Option<&IndexMap<Key, Node>> {
    match &node.value {
        NodeValue::Table(entries) => Some(entries),
        _ => None,
    }
}

/// Returns a path with one more key.
pub fn path_to(parent: &[Key], key: impl Into<Key>) -> Vec<Key> {
    let mut path = parent.to_vec();
    path.push(key.into());
    path
}

/// Returns the key of a list's item, given its index from 0.
pub fn item_key(index: usize) -> Key {
    Key::Number(index as i64 + 1)
}

/// Returns a copy of the value at a path, which is `Nil` if there is none.
pub fn value_at(root: &Node, path: &[Key]) -> Node {
    root.find(path).cloned().unwrap_or(NodeValue::Nil.into())
}

/// Compares as `==` does, except that `NaN` is itself and that `None` is no entry.
pub(super) fn is_same(a: &Node, b: &Node) -> bool {
    match (&a.value, &b.value) {
        (NodeValue::Number(a), NodeValue::Number(b)) => a == b || (a.is_nan() && b.is_nan()),
        (NodeValue::List(a), NodeValue::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (NodeValue::Table(_), NodeValue::Table(_)) => {
            let is_in_b = |(key, a)| b.child(key).is_some_and(|b| is_same(a, b));
            a.entries().count() == b.entries().count() && a.entries().all(is_in_b)
        }
        (a, b) => a == b,
    }
}

/// How many items two lists share at their starts, and how many others at their ends.
pub(super) struct SharedEnds {
    pub start: usize,
    pub end: usize,
}

impl SharedEnds {
    pub fn of(old: &[Node], new: &[Node]) -> Self {
        let is_shared = |(a, b): &(&Node, &Node)| is_same(a, b);
        let start = old.iter().zip(new).take_while(is_shared).count();
        let backwards = old[start..].iter().rev().zip(new[start..].iter().rev());
        let end = backwards.take_while(is_shared).count();
        Self { start, end }
    }
}

/// Puts a value at a path, and makes the tables on the way. `Nil` removes an entry or an item, and
/// the key after a list's last adds an item.
///
/// Returns `false` if the path leads through a plain value, or past the end of a list.
#[must_use]
pub fn put(root: &mut Node, path: &[Key], new: Node) -> bool {
    let Some((key, rest)) = path.split_first() else {
        *root = new;
        return true;
    };
    let is_removal = rest.is_empty() && new.value == NodeValue::Nil;
    // Content takes an empty list for an empty table.
    let is_empty_table = matches!(key, Key::Text(_)) && root.value == NodeValue::List(Vec::new());
    if root.value == NodeValue::Nil || is_empty_table {
        *root = table_node([]);
    }
    match (&mut root.value, key) {
        (NodeValue::Table(entries), _) if is_removal => {
            entries.shift_remove(key);
            true
        }
        (NodeValue::Table(entries), _) => {
            let child = entries.entry(key.clone()).or_insert(NodeValue::Nil.into());
            put(child, rest, new)
        }
        (NodeValue::List(items), &Key::Number(number)) if number >= 1 => {
            let index = number as usize - 1;
            if is_removal && index < items.len() {
                items.remove(index);
                return true;
            }
            if index == items.len() && !is_removal {
                items.push(NodeValue::Nil.into());
            }
            items
                .get_mut(index)
                .is_some_and(|item| put(item, rest, new))
        }
        _ => false,
    }
}
