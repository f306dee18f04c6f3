//! Boards that `world.stash` has taken off.

use crate::{
    luau::Userdata,
    sim::{BoardId, WorldRecord},
};
use std::cell::RefCell;

/// A board as it was when it was stashed.
#[derive(Clone)]
pub struct BoardContents {
    /// Only its size, entities and blasts are set.
    pub record: WorldRecord,
    pub scenery: Option<String>,
}

/// What a stashed board's Lua value holds.
pub struct StashedBoard {
    pub id: BoardId,
    /// `None` once it has been restored.
    pub contents: RefCell<Option<BoardContents>>,
    /// The collector must be told the same size at the value's end as at its start.
    bytes: usize,
}

impl StashedBoard {
    pub fn new(id: BoardId, contents: Option<BoardContents>) -> Self {
        let record = contents.as_ref().map(|contents| &contents.record);
        Self {
            id,
            bytes: record.map_or(0, WorldRecord::board_bytes),
            contents: RefCell::new(contents),
        }
    }
}

impl Userdata for StashedBoard {
    const TAG: u8 = 2;

    fn owned_bytes(&self) -> usize {
        self.bytes
    }
}
