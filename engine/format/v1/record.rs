//! A whole match in format 1.

use super::input::Input;
use super::world::{Cell, Direction, World};
use crate::format::codec::{Bytes, List, WorldList};
use serde::{Deserialize, Serialize};

/// A Lua value. An entity has its id, and the other variants with a `u32` have their place in the
/// graph's list of that name.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Item<'a> {
    Bool(bool),
    Whole(i32),
    Number(f64),
    Text(#[serde(borrow)] Bytes<'a>),
    Table(u32),
    Entity(u32),
    Removed(u32),
    Content(u32),
    Map(u32),
}

/// A Lua table, with its entries sorted by key.
#[derive(Debug, Serialize, Deserialize)]
pub struct Table<'a> {
    pub is_frozen: bool,
    #[serde(borrow, with = "List")]
    pub entries: Vec<(Item<'a>, Item<'a>)>,
}

/// An entity that has been removed, and that the match still refers to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Removed {
    pub id: u32,
    pub kind: String,
    /// Its last cell, and the way that it faced.
    pub place: (Cell, Direction),
    /// A place among the tables.
    pub fields: Option<u32>,
}

/// One step of a path into content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Key {
    Number(i64),
    Text(String),
    Bool(bool),
}

/// The path to a table of content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContentPath(#[serde(with = "List")] pub Vec<Key>);

/// What a map's values mean.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MapKind {
    Sound,
    Sight,
    Distance { diagonal: bool, wraps: bool },
}

/// A number for each cell of a rectangle, row by row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub kind: MapKind,
    pub corner: Cell,
    pub size: (i32, i32),
    #[serde(with = "List")]
    pub values: Vec<i32>,
}

/// The Lua side of a match.
#[derive(Debug, Serialize, Deserialize)]
pub struct Graph<'a> {
    /// `state` is the first.
    #[serde(borrow, with = "List")]
    pub tables: Vec<Table<'a>>,
    /// The id and the table of each living entity that has fields of its own.
    #[serde(with = "WorldList")]
    pub fields: Vec<(u32, u32)>,
    #[serde(borrow, with = "List")]
    pub payloads: Vec<Item<'a>>,
    #[serde(with = "List")]
    pub removed: Vec<Removed>,
    #[serde(with = "List")]
    pub content: Vec<ContentPath>,
    #[serde(with = "List")]
    pub maps: Vec<Map>,
}

/// How a game says that it ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub name: String,
    /// This is JSON.
    pub details: String,
}

/// A match at the end of one tick, without its checkpoints.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record<'a> {
    pub world: World,
    #[serde(borrow)]
    pub graph: Graph<'a>,
    /// The actions that the bits of `input` stand for.
    #[serde(with = "List")]
    pub held: Vec<String>,
    pub input: Input,
    /// This is JSON.
    pub profile: String,
    pub outcome: Option<Outcome>,
    pub music: Option<String>,
    pub is_closed: bool,
}
