//! Stashed boards, and entities that are lifted or stashed, to and from plain data.
//!
//! An entity that is away is stored as a removed one is, with a mark. A board lists only those of
//! its entities that carry something, so that it does not matter which have a Lua value.

use crate::{
    format::{
        DAMAGED,
        current::{self, Graph, Item},
    },
    luau::{Table, Value},
    script::{
        convert::{Read, boards, entities, fields, held_timers},
        host::{Away, BoardContents, HandleKind, Lua, StashedBoard, Whereabouts},
    },
    sim::{BoardId, WorldRecord},
};
use rustc_hash::FxHashMap;

/// Returns a board as it is stored. `enqueue` gives each of its tables a number.
pub fn store_board(
    lua: &mut Lua,
    value: Value,
    board: &StashedBoard,
    mut enqueue: impl FnMut(&Lua, Table) -> u32,
) -> current::Board {
    let id = board.id.get();
    let Some(BoardContents { record, scenery }) = boards::contents(lua, value, board) else {
        return current::Board { id, contents: None };
    };
    let members = lua.new_table(0, 0);
    for entity in &record.entities {
        lua.scope(|lua| {
            if let Some(member) = boards::member(lua, value, entity.id)
                && carries_anything(lua, member)
            {
                lua.set_item(members, members.length() + 1, member);
            }
        });
    }
    let contents = Some(current::BoardContents {
        world: record.into(),
        scenery,
        payloads: enqueue(lua, boards::payloads(lua, value)),
        members: enqueue(lua, members),
    });
    current::Board { id, contents }
}

fn carries_anything(lua: &mut Lua, entity: Value) -> bool {
    let fields = entities::carried(lua, entity, entities::FIELDS);
    fields.is_some_and(|fields| !lua.is_empty(fields)) || held_timers::list(lua, entity).is_some()
}

/// Returns the mark of an entity that is away, given its place among the removed.
pub fn store_away(
    lua: &Lua,
    entity: Value,
    place: u32,
    enqueue: impl FnOnce(Table) -> u32,
) -> Option<current::Away> {
    let away = lua.entity(entity)?.away()?;
    Some(current::Away {
        entity: place,
        age: away.age,
        board: away.board.map(BoardId::get),
        timers: held_timers::list(lua, entity).map(enqueue),
    })
}

/// Makes the value of a board, with no members yet. Fails if it needs a kind that is gone.
pub fn new_board<'s>(lua: &Lua<'s>, stored: &current::Board, tables: Table) -> Read<Value<'s>> {
    let id = BoardId::new(stored.id).ok_or(DAMAGED)?;
    let Some(contents) = &stored.contents else {
        let board = StashedBoard::new(id, None);
        return Ok(boards::new(lua, board, lua.new_table(0, 0)));
    };
    let payloads = lua.get_item(tables, (contents.payloads as usize).saturating_add(1));
    let mut record = WorldRecord::from(contents.world.clone());
    rename_kinds(lua, &mut record)?;
    let scenery = contents.scenery.clone();
    let board = StashedBoard::new(id, Some(BoardContents { record, scenery }));
    Ok(boards::new(lua, board, payloads.as_table().ok_or(DAMAGED)?))
}

/// Gives a board's kinds today's names, so that `formerly` is needed only once.
fn rename_kinds(lua: &Lua, record: &mut WorldRecord) -> Read<()> {
    let content = lua.host().content();
    let kinds = entities::find_kinds(content, &record.names);
    let of_entities = record.entities.iter().map(|entity| entity.kind);
    for name in of_entities.chain(record.sparks.iter().map(|spark| spark.kind)) {
        if let Err(cause) = kinds.get(name as usize).ok_or(DAMAGED)? {
            return Err(format!("on a stashed board, {cause}"));
        }
    }
    for (name, kind) in record.names.iter_mut().zip(kinds) {
        if let Ok(kind) = kind {
            *name = content.kinds.names.name(kind.into()).into();
        }
    }
    Ok(())
}

/// Marks the entities that are away, and joins them to their boards. `value_of` gives the graph's
/// values, whose tables must be filled. Fails if an entity could not come back under these rules.
pub fn mark_away(
    lua: &mut Lua,
    graph: &Graph,
    value_of: impl for<'i> Fn(&mut Lua<'i>, Item) -> Read<Value<'i>>,
) -> Read<()> {
    let ids = graph.stashes.boards.iter().map(|board| board.id);
    let places: FxHashMap<u32, u32> = ids.zip(0..).collect();
    for mark in &graph.stashes.away {
        lua.scope(|lua| {
            let entity = value_of(lua, Item::Removed(mark.entity))?;
            let handle = lua.entity(entity).ok_or(DAMAGED)?;
            let (cell, facing) = entities::stance(lua.host(), handle);
            handle.whereabouts.set(Whereabouts::Away(Away {
                cell,
                facing,
                age: mark.age,
                board: mark.board.and_then(BoardId::new),
            }));
            if let Some(place) = mark.timers {
                let timers = value_of(lua, Item::Table(place))?;
                held_timers::set_list(lua, entity, timers.as_table());
            }
            match mark.board.map(|id| places.get(&id)) {
                // Its board has been dropped, so it may never come back.
                Some(None) => return Ok(()),
                Some(Some(&place)) => {
                    let board = value_of(lua, Item::Board(place))?;
                    boards::add_member(lua, board, handle.id, entity);
                }
                None => {}
            }
            check_can_come_back(lua, entity, handle.kind)
        })?;
    }
    Ok(())
}

fn check_can_come_back(lua: &mut Lua, entity: Value, kind: HandleKind) -> Read<()> {
    let HandleKind::Known(kind) = kind else {
        return Err(entities::lost_kind(&lua.kind_name(kind)));
    };
    if let Some(own) = entities::carried(lua, entity, entities::FIELDS) {
        fields::check_all(lua, kind, own)
            .map_err(|cause| format!("{} has its own {cause}", lua.describe(entity)))?;
    }
    Ok(())
}
