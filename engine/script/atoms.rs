//! Names that Luau numbers once, so that the hot paths compare no text.

use crate::{
    content::{ENGINE_FIELDS, RESERVED_FIELDS},
    sim::{Direction, Names},
};
use std::{ops::Range, sync::LazyLock};

pub const ID: i32 = 8;
pub const KIND: i32 = 9;
pub const X: i32 = 10;
pub const Y: i32 = 11;
pub const ALIVE: i32 = 12;
pub const FACING: i32 = 13;
pub const ENGINE: Range<i32> = 14..14 + ENGINE_FIELDS.len() as i32;

/// The directions come first, and the entities' methods last.
pub fn find(text: &[u8]) -> i16 {
    static ATOMS: LazyLock<Names> = LazyLock::new(|| {
        let methods = super::api::entity::METHODS.iter().map(|method| method.0);
        let mut atoms = Names::default();
        for name in Direction::NAMES
            .into_iter()
            .chain(RESERVED_FIELDS)
            .chain(ENGINE_FIELDS)
            .chain(methods)
        {
            atoms.intern(name);
        }
        atoms
    });
    ATOMS.find(text).map_or(-1, |atom| atom as i16)
}
