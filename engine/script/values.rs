//! Content and JSON, to and from Lua.

use super::{
    args::Read,
    order::Rank,
    raw::{Lua, Ref, Value as Lu},
};
use crate::{
    content::{Key, Node, NodeValue},
    limits,
};
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

struct Entry {
    parent: usize,
    key: Option<Key>,
    /// Its keys in order, once `pairs` has asked.
    keys: Ref,
}

/// The path of each table in `content`, by its address. Those tables live as long as the VM.
#[derive(Default)]
pub struct ContentIndex {
    entries: FxHashMap<usize, Entry>,
    pub root: Ref,
}

impl ContentIndex {
    pub fn keys_of(&mut self, address: usize) -> Option<&mut Ref> {
        self.entries.get_mut(&address).map(|entry| &mut entry.keys)
    }

    pub fn path(&self, address: usize) -> Option<Vec<Key>> {
        let upwards = std::iter::successors(Some(self.entries.get(&address)?), |entry| {
            self.entries.get(&entry.parent)
        });
        let mut path: Vec<_> = upwards.filter_map(|entry| entry.key.clone()).collect();
        path.reverse();
        Some(path)
    }
}

pub fn push_key(lua: Lua, key: &Key) {
    match key {
        Key::Number(number) => lua.push(*number as f64),
        Key::Text(text) => lua.push(&**text),
        Key::Bool(value) => lua.push(*value),
    }
}

pub fn push_node(lua: Lua, node: &Node, is_frozen: bool) {
    build(lua, node, is_frozen, &mut |_, _| {});
}

/// Pushes the sealed content, and notes each table's path.
pub fn push_content(lua: Lua) {
    let (host, index) = (lua.host(), &mut *lua.host().content_index.borrow_mut());
    build(lua, &host.content().tree.root, true, &mut |parent, key| {
        index.entries.insert(
            lua.address(-1),
            Entry {
                parent,
                key: Some(key.clone()),
                keys: Ref::default(),
            },
        );
    });
    index.entries.insert(
        lua.address(-1),
        Entry {
            parent: 0,
            key: None,
            keys: Ref::default(),
        },
    );
    index.root = lua.keep(-1);
}

/// `note` sees each inner table on top of the stack, with its parent's address and its key.
fn build(lua: Lua, node: &Node, is_frozen: bool, note: &mut dyn FnMut(usize, &Key)) {
    let mut add = |key: &Key, child: &Node| {
        let parent = lua.address(-1);
        push_key(lua, key);
        build(lua, child, is_frozen, note);
        if lua.is_table(-1) {
            note(parent, key);
        }
        lua.set(-3);
    };
    match &node.value {
        NodeValue::Nil => return lua.push(()),
        NodeValue::Bool(value) => return lua.push(*value),
        NodeValue::Number(number) => return lua.push(*number),
        NodeValue::Text(text) | NodeValue::Word(text) => return lua.push(&**text),
        NodeValue::List(list) => {
            lua.new_table(list.len(), 0);
            (1..)
                .zip(list)
                .for_each(|(number, child)| add(&Key::Number(number), child));
        }
        NodeValue::Table(table) => {
            lua.new_table(0, table.len());
            table.iter().for_each(|(key, child)| add(key, child));
        }
    }
    if is_frozen {
        lua.freeze(-1);
    }
}

/// Reads plain data that holds no entity.
pub fn read_node(lua: Lua, index: i32) -> Read<Node> {
    read_within(lua, index, limits::VALUE_PARTS)
}

pub fn read_within(lua: Lua, index: i32, most_parts: usize) -> Read<Node> {
    Reader {
        lua,
        most_parts,
        parts: 0,
    }
    .node(lua.absolute(index), 0)
}

struct Reader<'a> {
    lua: Lua<'a>,
    most_parts: usize,
    parts: usize,
}

impl Reader<'_> {
    fn node(&mut self, index: i32, depth: usize) -> Read<Node> {
        let lua = self.lua;
        self.parts += 1 + lua.text(index).map_or(0, |text| text.len() / 64);
        if depth > limits::NESTING || self.parts > self.most_parts {
            return Err(format!(
                "this is past the limit of {} levels or {} values",
                limits::NESTING,
                self.most_parts
            ));
        }
        Ok(Node::from(match lua.value(index) {
            Lu::Nil => NodeValue::Nil,
            Lu::Bool(value) => NodeValue::Bool(value),
            Lu::Number(number) if !number.is_nan() => NodeValue::Number(number),
            Lu::Text(_) => NodeValue::Text(lua.string(index, "text")?.into()),
            Lu::Table => self.table(index, depth)?,
            _ => {
                return Err(lua.wanted(
                    index,
                    "a value here",
                    "text, a number, a boolean or a table",
                ));
            }
        }))
    }

    fn table(&mut self, index: i32, depth: usize) -> Read<NodeValue> {
        let (lua, mut entries) = (self.lua, Vec::new());
        lua.each(index, || {
            let key = match Rank::of(lua, -2) {
                Rank::Number(number) if number.fract() == 0.0 => Key::Number(number as i64),
                Rank::Text(_) => lua.string(-2, "a key")?.into(),
                Rank::Bool(value) => Key::Bool(value),
                _ => return Err(lua.wanted(-2, "a key here", "text or a whole number")),
            };
            entries.push((key, self.node(lua.top(), depth + 1)?));
            Ok(())
        })?;
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(
            match (1..)
                .zip(&entries)
                .all(|(number, entry)| entry.0 == Key::Number(number))
            {
                true => NodeValue::List(entries.into_iter().map(|entry| entry.1).collect()),
                false => NodeValue::Table(Box::new(entries.into_iter().collect())),
            },
        )
    }
}

pub fn read_json(lua: Lua, index: i32) -> Read<Json> {
    to_json(&read_node(lua, index)?)
}

fn to_json(node: &Node) -> Read<Json> {
    Ok(match &node.value {
        NodeValue::Nil => Json::Null,
        NodeValue::Bool(value) => (*value).into(),
        NodeValue::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => {
            (*number as i64).into()
        }
        NodeValue::Number(number) => serde_json::Number::from_f64(*number)
            .ok_or("an infinite number cannot be stored")?
            .into(),
        NodeValue::Text(text) | NodeValue::Word(text) => text.clone().into(),
        NodeValue::List(list) => Json::Array(list.iter().map(to_json).collect::<Read<_>>()?),
        NodeValue::Table(table) => {
            let entry = |(key, value): (&Key, _)| match key {
                Key::Text(name) => Ok((name.clone(), to_json(value)?)),
                _ => Err(format!(
                    "a stored table is a list without gaps or has only text keys, but this has the key {key}"
                )),
            };
            Json::Object(table.iter().map(entry).collect::<Read<_>>()?)
        }
    })
}

pub fn push_json(lua: Lua, json: &Json) {
    match json {
        Json::Null => lua.push(()),
        Json::Bool(value) => lua.push(*value),
        Json::Number(number) => lua.push(number.as_f64()),
        Json::String(text) => lua.push(&**text),
        Json::Array(list) => {
            lua.new_table(list.len(), 0);
            for (number, item) in (1..).zip(list) {
                push_json(lua, item);
                lua.set_item(-2, number);
            }
        }
        Json::Object(table) => {
            lua.new_table(0, table.len());
            for (key, value) in table {
                lua.push(&**key);
                push_json(lua, value);
                lua.set(-3);
            }
        }
    }
}
