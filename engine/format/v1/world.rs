//! The board and what is on it, in format 1.
//!
//! A name is a place in [`World::names`]. A payload is a place in the graph's payloads plus one,
//! or 0 for none. Times count from [`World::tick`], so a checkpoint can be restored at a later one.

use crate::format::codec::{List, WorldList};
use serde::{Deserialize, Serialize};

/// A cell's column and row.
pub type Cell = (i32, i32);

/// One of the eight directions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Left,
    Down,
    Right,
    UpLeft,
    DownLeft,
    DownRight,
    UpRight,
}

/// A living entity, without its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entity {
    pub id: u32,
    /// A name.
    pub kind: u32,
    pub cell: Cell,
    pub age: u32,
    pub facing: Direction,
    /// An entity at rest in the middle of its cell has none.
    pub motion: Option<Motion>,
}

/// Where an entity is within its cell, and where it is going.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub offset: (i32, i32),
    pub going: Option<Direction>,
    pub step: Option<Direction>,
}

/// A timer that has yet to ring.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    /// An entity's id.
    pub owner: Option<u32>,
    pub name: u32,
    pub left: u32,
    pub paused: bool,
    /// A payload.
    pub data: u32,
}

/// The front of a blast that is still spreading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spark {
    pub left: u32,
    /// A name.
    pub kind: u32,
    pub cell: Cell,
    pub direction: Option<Direction>,
    pub power: u32,
    /// A payload.
    pub fields: u32,
}

/// An entity that is burning, with the ids of those that it has caught.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flame {
    pub id: u32,
    pub left: u32,
    pub shielded: bool,
    #[serde(with = "List")]
    pub caught: Vec<u32>,
}

/// A sound that was made or heard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sound {
    pub source: Cell,
    pub volume: u16,
    /// A payload.
    pub data: u32,
}

/// What one entity has heard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listener {
    pub id: u32,
    #[serde(with = "List")]
    pub sounds: Vec<Sound>,
}

/// A random stream that has been used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stream {
    pub name: String,
    /// The four words of xoshiro256++.
    pub state: [u64; 4],
}

/// The part of a match that is not Lua's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub tick: u64,
    pub last_id: u32,
    pub size: (i32, i32),
    /// The names of kinds and events, in order of first use.
    #[serde(with = "WorldList")]
    pub names: Vec<String>,
    /// The oldest comes first.
    #[serde(with = "WorldList")]
    pub entities: Vec<Entity>,
    #[serde(with = "WorldList")]
    pub timers: Vec<Timer>,
    #[serde(with = "List")]
    pub sparks: Vec<Spark>,
    #[serde(with = "WorldList")]
    pub flames: Vec<Flame>,
    #[serde(with = "List")]
    pub made: Vec<Sound>,
    #[serde(with = "WorldList")]
    pub heard: Vec<Listener>,
    pub seed: u64,
    /// They are sorted by name.
    #[serde(with = "WorldList")]
    pub streams: Vec<Stream>,
}
