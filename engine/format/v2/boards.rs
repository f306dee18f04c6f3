//! What format 2 adds to the world: stashed boards, entities that are away, and the ways of maps.

use crate::format::codec::List;
use crate::format::v1::{Direction, World};
use serde::{Deserialize, Serialize};

/// A board that has been stashed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub id: u32,
    /// It has none once it has been restored.
    pub contents: Option<BoardContents>,
}

/// What is on a stashed board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardContents {
    /// Only its size, names, entities, sparks and flames are set.
    pub world: World,
    pub scenery: Option<String>,
    /// The place among the tables of the list of its payloads.
    pub payloads: u32,
    /// The place among the tables of a list of its entities that have fields or timers.
    pub members: u32,
}

/// Marks an entity that has left the board as lifted or stashed, and not removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Away {
    /// A place among the graph's removed entities.
    pub entity: u32,
    pub age: u32,
    /// The id of the stashed board that it is on, which the graph may lack.
    pub board: Option<u32>,
    /// The place among the tables of its timers: a list of tables with the keys `name`, `left`,
    /// `paused`, `data` and `rank`.
    pub timers: Option<u32>,
}

/// The best step from each cell of a distance map, where its numbers alone do not tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapWays {
    /// A place among the graph's maps.
    pub map: u32,
    #[serde(with = "List")]
    pub ways: Vec<Option<Direction>>,
}

/// What a graph holds of boards beyond the one that is in play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stashes {
    #[serde(with = "List")]
    pub boards: Vec<Board>,
    #[serde(with = "List")]
    pub away: Vec<Away>,
}

impl Stashes {
    /// Returns whether nothing is lifted or stashed, as in every match of format 1.
    pub fn is_empty(&self) -> bool {
        self.boards.is_empty() && self.away.is_empty()
    }
}
