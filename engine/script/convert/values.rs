//! Content and JSON, to and from Lua.

use super::args::Read;
use crate::{
    content::{Key, Node, NodeValue},
    limits,
    luau::{Operand, Table, Type, Value},
    script::host::{ContentIndex, Lua, Root},
};
use serde_json::Value as Json;

/// Text counts as one more value for each so many bytes.
const TEXT_BYTES_IN_A_PART: usize = 64;

/// JSON has only text keys. An object with this key set to null, which no script can store, writes
/// its other keys as `[5]` and `[true]`.
const BRACKETS_MARK: &str = "[]";

pub fn key_operand(key: &Key) -> Operand<'_> {
    match key {
        Key::Number(number) => (*number).into(),
        Key::Text(text) => text.into(),
        Key::Bool(flag) => (*flag).into(),
    }
}

/// Makes content that a script may change.
pub fn push_writable<'s>(lua: &mut Lua<'s>, node: &Node) -> Value<'s> {
    push_node(lua, node, &mut None)
}

/// Makes `content` or a pack's `settings`. Each table in it is frozen, and its path is noted.
pub fn push_read_only<'s>(lua: &mut Lua<'s>, node: &Node, root: Root) -> Read<Table<'s>> {
    let mut index = lua.host().content_index.borrow_mut();
    let value = push_node(lua, node, &mut Some(&mut index));
    index.add_root(value.address(), root);
    lua.table(value, "content")
}

fn push_node<'s>(
    lua: &mut Lua<'s>,
    node: &Node,
    index: &mut Option<&mut ContentIndex>,
) -> Value<'s> {
    let table = match &node.value {
        NodeValue::Nil => return lua.push(Operand::NIL),
        NodeValue::Bool(flag) => return lua.push(*flag),
        NodeValue::Number(number) => return lua.push(*number),
        NodeValue::Text(text) | NodeValue::Word(text) => return lua.push(text),
        NodeValue::List(list) => {
            let table = lua.new_table(list.len(), 0);
            for (position, child) in (1..).zip(list) {
                add_child(lua, table, &Key::Number(position), child, index);
            }
            table
        }
        NodeValue::Table(entries) => {
            let table = lua.new_table(0, entries.len());
            for (key, child) in entries.iter() {
                add_child(lua, table, key, child, index);
            }
            table
        }
    };
    if index.is_some() {
        table.freeze();
    }
    table.value()
}

fn add_child(
    lua: &mut Lua,
    parent: Table,
    key: &Key,
    child: &Node,
    index: &mut Option<&mut ContentIndex>,
) {
    lua.scope(|lua| {
        let value = push_node(lua, child, index);
        if let (Some(index), Some(_)) = (index, value.as_table()) {
            index.add_child(value.address(), parent.value().address(), key.clone());
        }
        lua.set(parent, key_operand(key), value);
    });
}

/// Reads plain data that holds no entity.
pub fn read_node(lua: &mut Lua, value: Value) -> Read<Node> {
    read_node_within(lua, value, limits::VALUE_PARTS)
}

/// As [`read_node`], with another limit on the number of values.
pub fn read_node_within(lua: &mut Lua, value: Value, most_parts: usize) -> Read<Node> {
    NodeReader {
        most_parts,
        parts: 0,
    }
    .node(lua, value, 0)
}

struct NodeReader {
    most_parts: usize,
    parts: usize,
}

impl NodeReader {
    fn count(&mut self, value: Value, parts: usize, depth: usize) -> Read<()> {
        self.parts += parts
            + value
                .as_bytes()
                .map_or(0, |text| text.len() / TEXT_BYTES_IN_A_PART);
        if depth > limits::NESTING || self.parts > self.most_parts {
            let (levels, values) = (limits::NESTING, self.most_parts);
            return Err(format!(
                "this is past the limit of {levels} levels or {values} values"
            ));
        }
        Ok(())
    }

    fn node(&mut self, lua: &mut Lua, value: Value, depth: usize) -> Read<Node> {
        self.count(value, 1, depth)?;
        let read = match (value.type_of(), value.as_table()) {
            (_, Some(table)) => self.table(lua, table, depth)?,
            (Type::Nil, _) => NodeValue::Nil,
            (Type::Boolean, _) => NodeValue::Bool(value.is_truthy()),
            (Type::Number, _) if !value.coerced_number().is_nan() => {
                NodeValue::Number(value.coerced_number())
            }
            (Type::Text, _) => NodeValue::Text(lua.string(value, "text")?.into()),
            _ => {
                let what = "text, a number, a boolean or a table";
                return Err(lua.wanted(value, "a value here", what));
            }
        };
        Ok(read.into())
    }

    fn table(&mut self, lua: &mut Lua, table: Table, depth: usize) -> Read<NodeValue> {
        let mut entries = Vec::new();
        lua.try_for_each(table, |lua, key, value| {
            self.count(key, 0, depth)?;
            entries.push((read_key(lua, key)?, self.node(lua, value, depth + 1)?));
            Read::Ok(())
        })?;
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let is_list = (1..)
            .zip(&entries)
            .all(|(position, entry)| entry.0 == Key::Number(position));
        if is_list {
            Ok(NodeValue::List(
                entries.into_iter().map(|(_, node)| node).collect(),
            ))
        } else {
            Ok(NodeValue::Table(Box::new(entries.into_iter().collect())))
        }
    }
}

fn read_key(lua: &Lua, key: Value) -> Read<Key> {
    match key.type_of() {
        Type::Number if key.coerced_number().fract() == 0.0 => {
            Ok(Key::Number(key.coerced_number() as i64))
        }
        Type::Text => Ok(lua.string(key, "a key")?.into()),
        Type::Boolean => Ok(Key::Bool(key.is_truthy())),
        _ => Err(lua.wanted(key, "a key here", "text or a whole number")),
    }
}

/// Reads a value for other programs. Each of its tables is a list or has only text keys.
pub fn read_json(lua: &mut Lua, value: Value) -> Read<Json> {
    to_json(&read_node(lua, value)?, false)
}

/// Reads a value that [`push_json`] can give back, whatever keys its tables have.
pub fn read_profile_value(lua: &mut Lua, value: Value) -> Read<Json> {
    to_json(&read_node(lua, value)?, true)
}

/// Writes a key of an object that has [`BRACKETS_MARK`]. Text that begins with a bracket gets a
/// second one, so that it cannot be taken for a number.
fn key_in_brackets(key: &Key) -> String {
    match key {
        Key::Text(text) if text.starts_with('[') => format!("[{text}"),
        Key::Text(text) => text.clone(),
        Key::Number(number) => format!("[{number}]"),
        Key::Bool(flag) => format!("[{flag}]"),
    }
}

fn key_from_brackets(written: &str) -> Key {
    let Some(rest) = written.strip_prefix('[') else {
        return written.into();
    };
    let inside = rest.strip_suffix(']').unwrap_or(rest);
    match (inside.parse(), inside.parse()) {
        (Ok(number), _) => Key::Number(number),
        (_, Ok(flag)) => Key::Bool(flag),
        _ => rest.into(),
    }
}

fn to_json(node: &Node, allows_any_key: bool) -> Read<Json> {
    /// Every whole number below this is exact in an `f64`.
    const EXACT: f64 = 9e15;
    match &node.value {
        NodeValue::Nil => Ok(Json::Null),
        NodeValue::Bool(flag) => Ok((*flag).into()),
        NodeValue::Number(number) if number.fract() == 0.0 && number.abs() < EXACT => {
            Ok((*number as i64).into())
        }
        NodeValue::Number(number) => match serde_json::Number::from_f64(*number) {
            Some(number) => Ok(number.into()),
            None => Err("an infinite number cannot be stored".into()),
        },
        NodeValue::Text(text) | NodeValue::Word(text) => Ok(text.clone().into()),
        NodeValue::List(list) => list
            .iter()
            .map(|item| to_json(item, allows_any_key))
            .collect(),
        NodeValue::Table(entries) => {
            let mut object = serde_json::Map::new();
            let has_other_keys = entries.keys().any(|key| !matches!(key, Key::Text(_)));
            if has_other_keys && allows_any_key {
                object.insert(BRACKETS_MARK.into(), Json::Null);
                for (key, value) in entries.iter() {
                    object.insert(key_in_brackets(key), to_json(value, true)?);
                }
                return Ok(object.into());
            }
            for (key, value) in entries.iter() {
                let Key::Text(name) = key else {
                    return Err(format!(
                        "a stored table is a list without gaps or has only text keys, \
                         but this has the key {key}"
                    ));
                };
                object.insert(name.clone(), to_json(value, allows_any_key)?);
            }
            Ok(object.into())
        }
    }
}

pub fn push_json<'s>(lua: &mut Lua<'s>, json: &Json) -> Value<'s> {
    match json {
        Json::Null => lua.push(Operand::NIL),
        Json::Bool(flag) => lua.push(*flag),
        Json::Number(number) => lua.push(number.as_f64()),
        Json::String(text) => lua.push(text),
        Json::Array(list) => {
            let table = lua.new_table(list.len(), 0);
            for (position, item) in (1..).zip(list) {
                lua.scope(|lua| {
                    let value = push_json(lua, item);
                    lua.set_item(table, position, value);
                });
            }
            table.value()
        }
        Json::Object(object) => {
            let table = lua.new_table(0, object.len());
            let has_brackets = object.get(BRACKETS_MARK).is_some_and(Json::is_null);
            for (key, item) in object {
                let key = if has_brackets {
                    key_from_brackets(key)
                } else {
                    key.as_str().into()
                };
                lua.scope(|lua| {
                    let value = push_json(lua, item);
                    lua.set(table, key_operand(&key), value);
                });
            }
            table.value()
        }
    }
}
