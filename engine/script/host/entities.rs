//! The Lua side of entities.

use crate::{
    content::Look,
    luau::{RefList, TableRef, Userdata},
    sim::{BoardId, Cell, Direction, EntityId, KindId, Map, Names, Slot},
};
use rustc_hash::FxHashMap;
use std::cell::{self, OnceCell, RefCell};

#[derive(Clone, Copy, PartialEq)]
pub enum HandleKind {
    Known(KindId),
    /// The kind of a removed entity no longer exists. This is its place in `lost_kinds`.
    Lost(u32),
}

/// An entity that is lifted or stashed, as it was when it left the board.
#[derive(Clone, Copy)]
pub struct Away {
    pub cell: Cell,
    pub facing: Direction,
    pub age: u32,
    /// The stashed board that it is on, or `None` if it is lifted.
    pub board: Option<BoardId>,
}

#[derive(Clone, Copy)]
pub enum Whereabouts {
    /// It has a slot, which it keeps after its removal until the tick's events are delivered.
    InWorld(Slot),
    /// It is off the board, and may come back.
    Away(Away),
    /// It has left the world, and last stood here.
    Gone { cell: Cell, facing: Direction },
}

/// What an entity's Lua value holds. An entity has at most one, from its first use by a script.
pub struct EntityHandle {
    pub id: EntityId,
    pub kind: HandleKind,
    pub whereabouts: cell::Cell<Whereabouts>,
}

impl EntityHandle {
    #[inline]
    pub fn slot(&self) -> Option<Slot> {
        match self.whereabouts.get() {
            Whereabouts::InWorld(slot) => Some(slot),
            Whereabouts::Away(_) | Whereabouts::Gone { .. } => None,
        }
    }

    #[inline]
    pub fn away(&self) -> Option<Away> {
        match self.whereabouts.get() {
            Whereabouts::Away(away) => Some(away),
            Whereabouts::InWorld(_) | Whereabouts::Gone { .. } => None,
        }
    }
}

impl Userdata for EntityHandle {
    /// As keys, entities are told apart by their ids.
    const TAG: u8 = 0;
}

impl Userdata for Map {
    const TAG: u8 = 1;

    fn owned_bytes(&self) -> usize {
        self.bytes()
    }
}

#[derive(Default)]
pub struct Entities {
    /// Each entity's Lua value, by slot.
    pub handles: RefList,
    /// The table of each entity's own fields, by slot, if it has set any.
    pub fields: RefList,
    /// The looks of those that have set one of the engine's fields.
    pub looks: RefCell<FxHashMap<Slot, Look>>,
    /// Each kind's table in `content`.
    pub kinds: OnceCell<Vec<TableRef>>,
    pub lost_kinds: RefCell<Names>,
}
