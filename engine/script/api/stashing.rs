//! Lifting entities and stashing boards, and putting them back.

use super::Namespace;
use crate::{
    luau::{NOTHING, Returns, Table, Value},
    script::{
        convert::{
            Read, boards, entities,
            fields::{self, NewFields},
            held_timers::{self, HeldTimer},
            payloads,
        },
        host::{Away, BoardContents, EntityHandle, HandleKind, Lua, StashedBoard, Whereabouts},
        run::{
            failure::{check_budget, stop},
            visits,
        },
    },
    sim::{
        ANY, BoardId, Data, KindId, Payload, Returning, Slot, Subject, Timer, Traits, WorldRecord,
        builtin,
    },
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub fn install(world: Namespace) {
    world.add(c"world.lift", lift);
    world.add(c"world.put", put);
    world.add(c"world.stash", stash);
    world.add(c"world.restore", restore);
    world.add(c"world.has", has);
    world.add(c"world.fields", own_fields);
}

pub(super) fn register_class(lua: &Lua) {
    let class = Namespace::new(lua);
    class.add(c"__index", refuse_field);
    class.add(c"__newindex", refuse_field);
    class.set("__metatable", "board");
    class.set("__type", "board");
    class.table.freeze();
    lua.register_class::<StashedBoard>(class.table);
}

fn refuse_field(_: &mut Lua) -> Returns {
    Err("a stashed board has no fields or methods; give it to world.restore".into())
}

/// The first argument.
fn given_entity<'s>(lua: &Lua<'s>) -> Read<&'s EntityHandle> {
    lua.entity(1)
        .ok_or_else(|| lua.wanted(1, "the first argument", "an entity"))
}

fn has(lua: &mut Lua) -> Returns {
    lua.host().may_read()?;
    lua.give(entities::living_slot(lua.host(), given_entity(lua)?).is_some())
}

fn own_fields(lua: &mut Lua) -> Returns {
    let copy = match entities::own_fields(lua, lua.argument(1), given_entity(lua)?) {
        Some(fields) => lua.clone_table(fields),
        None => lua.new_table(0, 0),
    };
    lua.give(copy)
}

fn lift(lua: &mut Lua) -> Returns {
    let host = lua.host();
    host.may_change()?;
    let (entity, handle) = (lua.argument(1), given_entity(lua)?);
    if let Some(away) = handle.away() {
        let board = None;
        let lifted = Away { board, ..away };
        handle.whereabouts.set(Whereabouts::Away(lifted));
        return lua.give(entity);
    }
    let Some(slot) = entities::living_slot(host, handle) else {
        return Err(entities::not_on_board(lua, entity));
    };
    visits::note_removal(lua);
    send_away(lua, entity, slot, None);
    let timers = host.world.borrow_mut().lift(slot);
    hold_timers(lua, timers)?;
    lua.give(entity)
}

/// Cuts the value of a living entity off from its slot. Events that are queued for that slot still
/// find the value there.
fn send_away(lua: &Lua, entity: Value, slot: Slot, board: Option<BoardId>) {
    let Some(handle) = lua.entity(entity) else {
        return;
    };
    let fields = entities::own_fields(lua, entity, handle);
    let (cell, facing) = entities::stance(lua.host(), handle);
    let age = lua.host().world.borrow().age(slot);
    handle.whereabouts.set(Whereabouts::Away(Away {
        cell,
        facing,
        age,
        board,
    }));
    if let Some(fields) = fields {
        entities::set_own_fields(lua, entity, handle, fields);
    }
}

/// Gives timers to the entities that own them, which have just been sent away.
fn hold_timers(lua: &mut Lua, timers: Vec<Timer>) -> Read<()> {
    for (rank, timer) in (0..).zip(timers) {
        check_budget(lua)?;
        if let Some(slot) = timer.owner {
            lua.scope(|lua| {
                let owner = entities::operand(lua, slot);
                let owner = lua.push(owner);
                held_timers::add(lua, owner, &HeldTimer { rank, timer });
            });
        }
    }
    Ok(())
}

/// Removes an entity that is away, and emits `remove`.
pub(super) fn remove(lua: &Lua, entity: Value, handle: &EntityHandle) -> Returns {
    lua.host().may_change()?;
    let (cell, facing) = entities::stance(lua.host(), handle);
    handle.whereabouts.set(Whereabouts::Gone { cell, facing });
    held_timers::set_list(lua, entity, None);
    let subjects = [Subject::Gone(payloads::token(lua, entity)), Subject::None];
    let events = &mut lua.host().change()?.events;
    events.emit(builtin::REMOVE, subjects, Data::Script(None));
    NOTHING
}

fn put(lua: &mut Lua) -> Returns {
    let host = lua.host();
    host.may_change()?;
    let (entity, handle, cell) = (lua.argument(1), given_entity(lua)?, lua.cell(2, 3)?);
    let (Some(away @ Away { board: None, .. }), HandleKind::Known(kind)) =
        (handle.away(), handle.kind)
    else {
        return Err(cannot_be_put(lua, entity, handle));
    };
    let fields = checked_fields(lua, entity, kind)?;
    let returning = Returning {
        id: handle.id,
        kind,
        own_traits: own_traits(&fields),
        facing: away.facing,
        age: away.age,
    };
    let slot = host.world.borrow_mut().put(returning, cell)?;
    let timers = bring_back(lua, entity, slot, fields);
    let result = timers.and_then(|timers| resume_timers(lua, timers));
    result.map_err(|cause| stop(lua, &cause))?;
    lua.give(entity)
}

fn cannot_be_put(lua: &Lua, entity: Value, handle: &EntityHandle) -> String {
    let name = lua.describe(entity);
    if entities::living_slot(lua.host(), handle).is_some() {
        format!("{name} is already on the board; move it with its place method")
    } else if handle.away().is_none() {
        entities::not_on_board(lua, entity)
    } else if let HandleKind::Lost(_) = handle.kind {
        format!("the kind of {name} has been deleted or renamed")
    } else {
        format!("{name} is on a stashed board; take it from there with world.lift first")
    }
}

/// The fields of an entity that is away, if it has any, with what they make of its kind's.
fn checked_fields<'s>(
    lua: &mut Lua<'s>,
    entity: Value,
    kind: KindId,
) -> Read<Option<NewFields<'s>>> {
    let Some(table) = entities::carried(lua, entity, entities::FIELDS) else {
        return Ok(None);
    };
    let mirror = fields::check_all(lua, kind, table)?;
    Ok(Some(NewFields { table, mirror }))
}

fn own_traits(fields: &Option<NewFields>) -> Option<Traits> {
    Some(fields.as_ref()?.mirror.as_ref()?.traits.clone())
}

/// Joins the value of an entity to its new slot, and returns its timers.
fn bring_back(
    lua: &mut Lua,
    entity: Value,
    slot: Slot,
    fields: Option<NewFields>,
) -> Read<Vec<HeldTimer>> {
    entities::rebind(lua, entity, slot);
    if let Some(fields) = fields {
        fields.give_to(lua, slot)?;
    }
    held_timers::take(lua, entity, slot)
}

fn resume_timers(lua: &Lua, mut timers: Vec<HeldTimer>) -> Read<()> {
    timers.sort_by_key(|held| held.rank);
    for held in timers {
        check_budget(lua)?;
        lua.host().world.borrow_mut().add_timer(held.timer)?;
    }
    Ok(())
}

fn stash(lua: &mut Lua) -> Returns {
    let host = lua.host();
    let id = host.change()?.new_board_id()?;
    let (record, payloads) = host.read()?.record_board(&host.content().kinds.names);
    let (width, height) = record.size;
    let scenery = host.read()?.scenery().map(str::to_owned);
    let contents = Some(BoardContents { record, scenery });
    let payloads = lua.new_list(&payloads, |lua, data| lua.push(payloads::operand(data)));
    let board = boards::new(lua, StashedBoard::new(id, contents), payloads);

    visits::note_removal(lua);
    // Each entity gets its value now, since an event that is queued may yet ask for it.
    let slots: Vec<Slot> = host.read()?.all(ANY).collect();
    for slot in slots {
        check_budget(lua)?;
        lua.scope(|lua| {
            let entity = entities::operand(lua, slot);
            let entity = lua.push(entity);
            send_away(lua, entity, slot, Some(id));
            boards::add_member(lua, board, host.world.borrow().entity(slot).id, entity);
        });
    }
    let tick = host.read()?.tick;
    let mut timers = host.read()?.timers.list(tick);
    timers.retain(|timer| timer.owner.is_some());
    hold_timers(lua, timers)?;
    host.change()?.reset(width, height)?;
    lua.give(board)
}

fn restore(lua: &mut Lua) -> Returns {
    lua.host().may_change()?;
    let value = lua.argument(1);
    let Some(board) = lua.userdata::<StashedBoard>(value) else {
        return Err(lua.wanted(value, "the board", "one that world.stash gave"));
    };
    let Some(contents) = boards::contents(lua, value, board) else {
        return Err("this board has been restored already; \
             keep what world.stash gives each time that it is left"
            .into());
    };
    // The old board goes before the new one is known to fit, so no `pcall` may go on from an error.
    replace_board(lua, value, contents).map_err(|cause| stop(lua, &cause))?;
    board.contents.take();
    boards::empty(lua, value);
    NOTHING
}

fn replace_board(lua: &mut Lua, board: Value, contents: BoardContents) -> Read<()> {
    let host = lua.host();
    let record = &contents.record;
    let kinds = entities::find_kinds(host.content(), &record.names);
    let own_traits = members_traits(lua, board, record)?;
    let payloads = read_payloads(lua, boards::payloads(lua, board))?;
    visits::note_removal(lua);
    let slots = host
        .change()?
        .restore_board(record, &kinds, &own_traits, &payloads)?;
    host.change()?.set_scenery(contents.scenery);

    let mut timers = Vec::new();
    for (saved, slot) in record.entities.iter().zip(slots) {
        check_budget(lua)?;
        lua.scope(|lua| {
            if let Some(entity) = boards::member(lua, board, saved.id) {
                let kind = host.world.borrow().entity(slot).kind;
                let fields = checked_fields(lua, entity, kind)?;
                timers.extend(bring_back(lua, entity, slot, fields)?);
            }
            Read::Ok(())
        })?;
    }
    resume_timers(lua, timers)
}

/// The traits of a board's entities that have set any, by their places in its record.
fn members_traits(
    lua: &mut Lua,
    board: Value,
    record: &WorldRecord,
) -> Read<FxHashMap<u32, Rc<Traits>>> {
    let mut all = FxHashMap::default();
    for (place, saved) in (0..).zip(&record.entities) {
        check_budget(lua)?;
        lua.scope(|lua| {
            if let Some(entity) = boards::member(lua, board, saved.id)
                && let Some(handle) = lua.entity(entity)
                && let HandleKind::Known(kind) = handle.kind
                && let Some(traits) = own_traits(&checked_fields(lua, entity, kind)?)
            {
                all.insert(place, Rc::new(traits));
            }
            Read::Ok(())
        })?;
    }
    Ok(all)
}

fn read_payloads(lua: &mut Lua, list: Table) -> Read<Vec<Payload>> {
    lua.list(list.value(), "the blasts' fields", |lua, fields| {
        Ok(payloads::keep(lua, fields))
    })
}
