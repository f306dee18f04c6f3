//! Names that Luau numbers once, so that the hot paths compare no text.

use crate::{
    content::{ENGINE_FIELDS, RESERVED_FIELDS},
    sim::{Direction, Names},
};
use std::sync::LazyLock;

// The directions come first, then `RESERVED_FIELDS`, `ENGINE_FIELDS` and `METHODS`, in order.
pub const ID: u8 = 8;
pub const KIND: u8 = 9;
pub const X: u8 = 10;
pub const Y: u8 = 11;
pub const ALIVE: u8 = 12;
pub const FACING: u8 = 13;
const FIRST_ENGINE_FIELD: usize = 14;
const FIRST_METHOD: usize = FIRST_ENGINE_FIELD + ENGINE_FIELDS.len();

/// An entity's methods.
pub const METHODS: [&str; 16] = [
    "step",
    "go",
    "can_step",
    "stop",
    "place",
    "is",
    "remove",
    "heard",
    "after",
    "pause",
    "resume",
    "cancel",
    "ticks_left",
    "going",
    "offset",
    "age",
];

pub fn find(name: &[u8]) -> Option<u8> {
    static ATOMS: LazyLock<Names> = LazyLock::new(|| {
        let mut atoms = Names::default();
        for name in [
            &Direction::NAMES[..],
            &RESERVED_FIELDS,
            &ENGINE_FIELDS,
            &METHODS,
        ]
        .concat()
        {
            atoms.intern(name);
        }
        atoms
    });
    ATOMS.find(name).map(|atom| atom as u8)
}

#[inline]
pub fn direction(atom: u8) -> Option<Direction> {
    Direction::ALL.get(usize::from(atom)).copied()
}

/// The name of the field, if the engine reads it.
#[inline]
pub fn engine_field(atom: u8) -> Option<&'static str> {
    ENGINE_FIELDS
        .get(usize::from(atom).checked_sub(FIRST_ENGINE_FIELD)?)
        .copied()
}

/// The place in [`METHODS`].
#[inline]
pub fn method(atom: u8) -> Option<usize> {
    usize::from(atom).checked_sub(FIRST_METHOD)
}
