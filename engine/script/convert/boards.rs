//! The Lua value of a stashed board.
//!
//! Like an entity that is away, it carries its Lua values in a metatable of its own. Nothing else
//! refers to them, so a board that is dropped is collected whole. Its entities know it only by its
//! id: scripts may remove or lift them meanwhile, and the board finds that out when it is read.

use super::entities;
use crate::{
    luau::{Operand, Table, Value},
    script::host::{BoardContents, Lua, StashedBoard},
    sim::EntityId,
};

/// The values of those of its entities that have one, by id.
const MEMBERS: &str = "members";
/// A list of the fields of its blasts.
const PAYLOADS: &str = "payloads";

/// Makes the value of a board, with no members yet.
pub fn new<'s>(lua: &Lua<'s>, board: StashedBoard, payloads: Table) -> Value<'s> {
    let value = lua.new_userdata(board);
    entities::carry(lua, value, MEMBERS, lua.new_table(0, 0).into());
    entities::carry(lua, value, PAYLOADS, payloads.into());
    value
}

/// Lets go of the Lua values of a board that has been restored.
pub fn empty(lua: &Lua, board: Value) {
    entities::carry(lua, board, MEMBERS, Operand::NIL);
    entities::carry(lua, board, PAYLOADS, Operand::NIL);
}

/// Returns the list of the fields of a board's blasts.
pub fn payloads<'s>(lua: &Lua<'s>, board: Value) -> Table<'s> {
    entities::carried(lua, board, PAYLOADS).unwrap_or_else(|| lua.new_table(0, 0))
}

/// Notes the Lua value of one of a board's entities.
pub fn add_member(lua: &Lua, board: Value, id: EntityId, entity: Value) {
    if let Some(members) = entities::carried(lua, board, MEMBERS) {
        lua.set(members, id, entity);
    }
}

/// Returns the Lua value of one of a board's entities, if it has one.
pub fn member<'s>(lua: &Lua<'s>, board: Value, id: EntityId) -> Option<Value<'s>> {
    lua.find(entities::carried(lua, board, MEMBERS)?, id)
}

/// Returns what is on a board now, or `None` if it has been restored. Its entities that have been
/// removed or lifted are left out, and the others face as they do now.
pub fn contents(lua: &mut Lua, value: Value, board: &StashedBoard) -> Option<BoardContents> {
    let mut contents = board.contents.borrow().clone()?;
    contents.record.retain_entities(|entity| {
        lua.scope(|lua| {
            let Some(handle) = member(lua, value, entity.id).and_then(|found| lua.entity(found))
            else {
                return true;
            };
            let Some(away) = handle.away() else {
                return false;
            };
            entity.facing = away.facing;
            away.board == Some(board.id)
        })
    });
    Some(contents)
}
