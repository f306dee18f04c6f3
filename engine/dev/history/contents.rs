//! Telling whether a value, with all that it holds, is as it was.

use super::preview::{MORE, describe, key_name, position_of};
use crate::{
    luau::{Table, Type, Value},
    script::{
        convert::{entities, order},
        host::Lua,
    },
};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::{Xxh3, xxh3_64, xxh3_64_with_seed};

/// Tables within so many others are not looked into.
const DEEPEST: usize = 32;
const DIFFERENCES_SHOWN: usize = 4;

/// A quick hash of a value. While that stays the same in one VM, so does the value.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Digest {
    hash: u64,
    /// How many entries its tables have together.
    pub entries: usize,
}

impl Digest {
    /// With `has_position`, a value that is an entity counts with its cell.
    pub fn of(lua: &mut Lua, value: Value, has_position: bool) -> Self {
        let mut digest = Self {
            hash: shallow_hash(value),
            entries: 0,
        };
        if let Some(table) = value.as_table() {
            digest.add_table(lua, table, 0, &mut FxHashSet::default());
        } else if has_position && let Some(handle) = lua.entity(value) {
            let ((x, y), _) = entities::stance(lua.host(), handle);
            digest.hash ^= xxh3_64([x, y].map(i32::to_le_bytes).as_flattened());
        }
        digest
    }

    fn add_table(
        &mut self,
        lua: &mut Lua,
        table: Table,
        depth: usize,
        seen: &mut FxHashSet<usize>,
    ) {
        if table.is_frozen() || depth >= DEEPEST {
            return;
        }
        let seed = table.value().address() as u64;
        lua.for_each(table, |lua, key, value| {
            let pair = [shallow_hash(key), shallow_hash(value)].map(u64::to_le_bytes);
            // A sum does not depend on the order of the entries.
            let entry = xxh3_64_with_seed(pair.as_flattened(), seed);
            self.hash = self.hash.wrapping_add(entry);
            self.entries += 1;
            if let Some(inner) = value.as_table()
                && seen.insert(value.address())
            {
                self.add_table(lua, inner, depth + 1, seen);
            }
        });
    }
}

fn shallow_hash(value: Value) -> u64 {
    let kind = value.type_of();
    let bits = match kind {
        Type::Nil | Type::Boolean => value.is_truthy().into(),
        Type::Number => value.coerced_number().to_bits(),
        Type::Text => xxh3_64(value.as_bytes().unwrap_or_default()),
        _ => value.address() as u64,
    };
    xxh3_64_with_seed(&bits.to_le_bytes(), kind as u64)
}

/// All that a value holds, by the paths from it. It is the same in any VM.
#[derive(Default, PartialEq)]
pub struct Contents(IndexMap<String, Leaf>);

#[derive(PartialEq)]
struct Leaf {
    text: String,
    /// It covers what the text leaves out.
    checksum: u64,
}

impl Contents {
    /// With `has_position`, a value that is an entity counts with its cell.
    pub fn of(lua: &mut Lua, value: Value, has_position: bool) -> Self {
        let mut contents = Self::default();
        if !value.is_nil() {
            contents.add(lua, String::new(), value, 0, &mut FxHashSet::default());
        }
        if has_position && let Some(leaf) = contents.0.get_mut("") {
            leaf.text += &position_of(lua, value);
        }
        contents
    }

    pub fn is_nil(&self) -> bool {
        self.0.is_empty()
    }

    fn add(
        &mut self,
        lua: &mut Lua,
        mut path: String,
        value: Value,
        depth: usize,
        seen: &mut FxHashSet<usize>,
    ) {
        // Keys that are tables all read alike.
        if self.0.contains_key(&path) {
            path += &format!("({})", self.0.len());
        }
        let leaf = Leaf {
            text: describe(lua, value),
            checksum: checksum(lua, value),
        };
        self.0.insert(path.clone(), leaf);
        if let Some(table) = value.as_table()
            && depth < DEEPEST
            && seen.insert(value.address())
        {
            order::for_each(lua, table, |lua, key, value| {
                let name = key_name(lua, key);
                let dot = if name.starts_with('[') { "" } else { "." };
                self.add(lua, format!("{path}{dot}{name}"), value, depth + 1, seen);
            });
        }
    }

    /// Lists the first few entries that are not as they were, such as `state.grid[3] = 7`.
    pub fn differences(&self, earlier: &Self, root: &str) -> String {
        let changed = (self.0.iter())
            .filter(|&(path, leaf)| earlier.0.get(path) != Some(leaf))
            .map(|(path, leaf)| format!("{root}{path} = {}", leaf.text));
        let removed = (earlier.0.keys())
            .filter(|path| !self.0.contains_key(*path))
            .map(|path| format!("{root}{path} = nil"));
        let mut shown: Vec<_> = changed.chain(removed).take(DIFFERENCES_SHOWN + 1).collect();
        if let Some(surplus) = shown.get_mut(DIFFERENCES_SHOWN) {
            *surplus = MORE.into();
        }
        shown.join(", ")
    }
}

fn checksum(lua: &Lua, value: Value) -> u64 {
    let Some(map) = lua.map(value) else {
        return value.as_bytes().map_or(0, xxh3_64);
    };
    let mut checksum = Xxh3::new();
    for ((x, y), number) in map.cells() {
        checksum.update([x, y, number].map(i32::to_le_bytes).as_flattened());
    }
    checksum.digest()
}
