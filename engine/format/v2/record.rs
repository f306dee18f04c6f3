//! A whole match in format 2, which stores each distinct text once and lists without their keys.

use super::boards::{MapWays, Stashes};
use super::names::Name;
use crate::format::codec::{List, TextList, WorldList};
use crate::format::v1::{ContentPath, Input, Key, Map, Outcome, Removed, World};
use serde::{Deserialize, Serialize};

/// A Lua value. An entity has its id, and the other variants with a `u32` have their place in the
/// graph's list of that name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Bool(bool),
    Whole(i32),
    Number(f64),
    Text(u32),
    Table(u32),
    Entity(u32),
    Removed(u32),
    Content(u32),
    Map(u32),
    /// A place among the names of the graph's [`Objects`].
    Named(u32),
    /// A place among the boards of the graph's [`Stashes`].
    Board(u32),
}

/// A Lua table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub is_frozen: bool,
    /// The values of the longest run of keys 1, 2, 3... at the very start of the sorted entries.
    #[serde(with = "List")]
    pub list: Vec<Item>,
    /// The other entries, sorted by key.
    #[serde(with = "List")]
    pub entries: Vec<(Item, Item)>,
}

impl Table {
    /// Makes a table from all of its entries, which must be sorted by key.
    pub fn from_sorted(is_frozen: bool, entries: impl IntoIterator<Item = (Item, Item)>) -> Self {
        let mut table = Self {
            is_frozen,
            ..Self::default()
        };
        for (key, value) in entries {
            if table.entries.is_empty() && key == list_key(table.list.len()) {
                table.list.push(value);
            } else {
                table.entries.push((key, value));
            }
        }
        table
    }

    /// Returns every key with its value, in sorted order.
    pub fn pairs(&self) -> impl Iterator<Item = (Item, Item)> + '_ {
        let list = self.list.iter().enumerate();
        list.map(|(index, &value)| (list_key(index), value))
            .chain(self.entries.iter().copied())
    }

    /// Returns how many keys it has.
    pub fn len(&self) -> usize {
        self.list.len() + self.entries.len()
    }

    /// Returns whether it has no key.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

fn list_key(index: usize) -> Item {
    Item::Whole(index as i32 + 1)
}

/// Marks a table as a mod's `settings`, or as a part of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SettingsTable {
    /// A place among the tables.
    pub table: u32,
    pub pack: String,
    /// The way from `settings` to the table.
    #[serde(with = "List")]
    pub path: Vec<Key>,
}

/// Gives a table its metatable.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metatable {
    /// A place among the tables.
    pub table: u32,
    pub metatable: Item,
}

/// What a graph holds beyond plain data. It is hashed only if it is not empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Objects {
    #[serde(with = "List")]
    pub names: Vec<Name>,
    #[serde(with = "List")]
    pub metatables: Vec<Metatable>,
    /// The tables and functions that are keys, in the order in which `pairs` visits them.
    #[serde(with = "List")]
    pub keys: Vec<Item>,
}

impl Objects {
    /// Returns whether the match is plain data, as every match of format 1 is.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.metatables.is_empty() && self.keys.is_empty()
    }
}

/// The Lua side of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// Each distinct text, in an order that depends on nothing but the match.
    #[serde(with = "TextList")]
    pub texts: Vec<Box<[u8]>>,
    /// `state` is the first.
    #[serde(with = "List")]
    pub tables: Vec<Table>,
    /// The id and the table of each living entity that has fields of its own.
    #[serde(with = "WorldList")]
    pub fields: Vec<(u32, u32)>,
    /// The data of timers, blasts and sounds.
    #[serde(with = "List")]
    pub payloads: Vec<Item>,
    #[serde(with = "List")]
    pub removed: Vec<Removed>,
    #[serde(with = "List")]
    pub content: Vec<ContentPath>,
    #[serde(with = "List")]
    pub maps: Vec<Map>,
    #[serde(with = "List")]
    pub ways: Vec<MapWays>,
    pub objects: Objects,
    pub stashes: Stashes,
    /// This is not hashed, and so it must be the last thing in a record.
    #[serde(with = "List")]
    pub settings: Vec<SettingsTable>,
}

impl Graph {
    /// Returns the text at a place, which only a damaged graph lacks.
    pub fn text(&self, place: u32) -> Option<&[u8]> {
        self.texts.get(place as usize).map(|text| &**text)
    }
}

/// A match at the end of one tick, without its checkpoints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub world: World,
    /// The actions that the bits of `input` stand for.
    #[serde(with = "List")]
    pub held: Vec<String>,
    pub input: Input,
    /// This is JSON, as `format::json` writes it.
    pub profile: String,
    pub outcome: Option<Outcome>,
    pub music: Option<String>,
    pub is_closed: bool,
    /// The content path of the map that the board was loaded from.
    pub scenery: Option<String>,
    pub graph: Graph,
}
