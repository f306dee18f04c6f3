//! The one Lua value of each entity, from its first use until it is collected.
//!
//! An entity that is off the board *carries* its fields in a metatable of its own, so that they are
//! collected with it.

use super::{args::Read, payloads};
use crate::{
    content::Content,
    luau::{Operand, Table, Value},
    script::host::{Away, EntityHandle, HandleKind, Host, Lua, Whereabouts},
    sim::{ANY, Cell, Direction, Entity, EntityId, KindId, SelectorId, Slot, Subject},
};

/// The key of the fields among what an entity carries.
pub const FIELDS: &str = "fields";

/// An entity's Lua value. The world must not be borrowed for writing.
#[inline]
pub fn operand<'s>(lua: &mut Lua<'s>, slot: Slot) -> Operand<'s> {
    match lua.host().entities.handles.get(slot as usize) {
        Some(handle) => handle,
        None => first_use(lua, slot),
    }
}

#[inline(never)]
fn first_use<'s>(lua: &mut Lua<'s>, slot: Slot) -> Operand<'s> {
    let world = lua.host().world.borrow();
    let entity = world.entity(slot);
    bind(lua, slot, entity.id, entity.kind)
}

/// Makes the Lua value of the entity that is, or is about to be, in a slot.
pub fn bind<'s>(lua: &mut Lua<'s>, slot: Slot, id: EntityId, kind: KindId) -> Operand<'s> {
    let handles = &lua.host().entities.handles;
    lua.scope(|lua| {
        let whereabouts = Whereabouts::InWorld(slot).into();
        let handle = lua.new_userdata(EntityHandle {
            id,
            kind: HandleKind::Known(kind),
            whereabouts,
        });
        handles.set(lua, slot as usize, handle);
    });
    handles.get(slot as usize).into()
}

/// A list of so many entities.
pub fn new_list<'s>(
    lua: &mut Lua<'s>,
    slots: impl Iterator<Item = Slot>,
    count: usize,
) -> Table<'s> {
    let list = lua.new_table(count, 0);
    for (position, slot) in (1..).zip(slots) {
        let entity = operand(lua, slot);
        lua.set_item(list, position, entity);
    }
    list
}

/// Makes an entity that had left the world when a snapshot was taken.
pub fn new_removed<'s>(
    lua: &Lua<'s>,
    id: EntityId,
    kind: &str,
    cell: Cell,
    facing: Direction,
) -> Value<'s> {
    let host = lua.host();
    let kind = match host.content().kinds.follow(kind) {
        Some(known) => HandleKind::Known(known),
        None => HandleKind::Lost(host.entities.lost_kinds.borrow_mut().intern(kind)),
    };
    lua.new_userdata(EntityHandle {
        id,
        kind,
        whereabouts: Whereabouts::Gone { cell, facing }.into(),
    })
}

/// Where an entity stands and faces, or last did.
#[inline]
pub fn stance(host: &Host, handle: &EntityHandle) -> (Cell, Direction) {
    match handle.whereabouts.get() {
        Whereabouts::InWorld(slot) => {
            let world = host.world.borrow();
            let entity = world.entity(slot);
            (entity.cell(), entity.facing)
        }
        Whereabouts::Away(Away { cell, facing, .. }) | Whereabouts::Gone { cell, facing } => {
            (cell, facing)
        }
    }
}

/// An entity's slot, unless it is away or has been removed.
#[inline]
pub fn living_slot(host: &Host, handle: &EntityHandle) -> Option<Slot> {
    handle
        .slot()
        .filter(|&slot| host.world.borrow().entity(slot).alive)
}

/// An entity's own fields, if it has a table of them.
#[inline]
pub fn own_fields<'s>(lua: &Lua<'s>, entity: Value, handle: &EntityHandle) -> Option<Table<'s>> {
    match handle.slot() {
        Some(slot) => lua
            .push(lua.host().entities.fields.get(slot as usize)?)
            .as_table(),
        None => carried(lua, entity, FIELDS),
    }
}

pub fn set_own_fields(lua: &Lua, entity: Value, handle: &EntityHandle, fields: Table) {
    match handle.slot() {
        Some(slot) => lua
            .host()
            .entities
            .fields
            .set(lua, slot as usize, fields.value()),
        None => carry(lua, entity, FIELDS, fields.into()),
    }
}

/// A table that an entity or a stashed board carries.
pub fn carried<'s>(lua: &Lua<'s>, owner: Value, key: &str) -> Option<Table<'s>> {
    lua.get(lua.metatable(owner)?, key).as_table()
}

/// Has an entity or a stashed board carry a table, or with `nil` no longer.
pub fn carry(lua: &Lua, owner: Value, key: &str, table: Operand) {
    let mut metatable = lua.metatable(owner).expect("each of the two has one");
    // The one that they all share is frozen.
    if metatable.is_frozen() {
        if lua.push(table).is_nil() {
            return;
        }
        metatable = lua.clone_table(metatable);
        lua.set_metatable(owner, Some(metatable));
    }
    lua.set(metatable, key, table);
}

/// Makes the value of an entity that was away stand for a slot, which has no fields yet.
pub fn rebind(lua: &Lua, entity: Value, slot: Slot) {
    if let Some(handle) = lua.entity(entity) {
        handle.whereabouts.set(Whereabouts::InWorld(slot));
        lua.host().entities.handles.set(lua, slot as usize, entity);
        carry(lua, entity, FIELDS, Operand::NIL);
    }
}

/// Says why a call that needs an entity on the board cannot have it.
#[cold]
pub fn not_on_board(lua: &Lua, entity: Value) -> String {
    let cause = match lua.entity(entity).and_then(EntityHandle::away) {
        Some(Away { board: None, .. }) => "is lifted; test world.has first, or use world.put",
        Some(_) => "is on a stashed board; test world.has first",
        None => "has been removed; test its alive field first",
    };
    format!("{} {cause}", lua.describe(entity))
}

/// The kind that each of a record's names stands for under the present rules, if any.
pub fn find_kinds(content: &Content, names: &[String]) -> Vec<Read<KindId>> {
    let find = |name: &String| content.kinds.follow(name).ok_or_else(|| lost_kind(name));
    names.iter().map(find).collect()
}

/// Says that the match needs a kind which the rules lack.
pub fn lost_kind(name: &str) -> String {
    format!(
        "the kind \"{name}\" is in use in the match, but has been deleted or renamed; \
         give its new name formerly: [\"{name}\"]"
    )
}

/// Cuts an entity's Lua value off from the world. After a failed restore the world has no entity
/// for it.
pub fn bury(lua: &mut Lua, value: Operand, fields: Option<Operand>, entity: Option<&Entity>) {
    lua.scope(|lua| {
        let value = lua.push(value);
        let Some(handle) = lua.entity(value) else {
            return;
        };
        handle.whereabouts.set(Whereabouts::Gone {
            cell: entity.map_or((0, 0), Entity::cell),
            facing: entity.map_or(Direction::Down, |entity| entity.facing),
        });
        if let Some(fields) = lua.push(fields).as_table() {
            set_own_fields(lua, value, handle, fields);
        }
    });
}

/// Lets go of the removed entities. The queue of events must be empty.
pub fn sweep(lua: &mut Lua) {
    let host = lua.host();
    let entities = &host.entities;
    host.world.borrow_mut().sweep(|slot, entity| {
        let index = slot as usize;
        if let Some(value) = entities.handles.get(index) {
            // One that was lifted or stashed has taken its value along.
            let is_here = lua.scope(|lua| {
                let handle = lua.entity(lua.push(value));
                handle.and_then(EntityHandle::slot) == Some(slot)
            });
            if is_here {
                bury(lua, value, entities.fields.get(index), Some(entity));
            }
            entities.handles.remove(index);
            entities.fields.remove(index);
            entities.looks.borrow_mut().remove(&slot);
        }
    });
}

/// Whether a value is an entity that a selector matches, in the world or not.
pub fn matches(lua: &mut Lua, entity: Value, selector: SelectorId) -> bool {
    let host = lua.host();
    let Some(handle) = lua.entity(entity) else {
        return false;
    };
    if let Some(slot) = handle.slot() {
        return host.world.borrow().entity(slot).traits.is(selector);
    }
    let of_kind = match handle.kind {
        HandleKind::Known(kind) => &host.content().kinds.traits[usize::from(kind)].selectors[..],
        HandleKind::Lost(_) => &[ANY],
    };
    let own_tags = own_fields(lua, entity, handle).and_then(|fields| lua.find(fields, "tags"));
    let Some(own_tags) = own_tags else {
        return of_kind.contains(&selector);
    };
    let own_tags = lua
        .list(own_tags, "tags", |lua, tag| lua.selector(tag))
        .unwrap_or_default();
    // A kind's selectors begin with "*" and its name, and its tags come after those.
    of_kind
        .iter()
        .take(2)
        .chain(&own_tags)
        .any(|&own| own == selector)
}

/// An entity as an event holds it.
pub fn subject(lua: &Lua, value: Value) -> Option<Subject> {
    Some(match lua.entity(value)?.slot() {
        Some(slot) => Subject::Slot(slot),
        None => Subject::Gone(payloads::token(lua, value)),
    })
}

#[inline]
pub fn subject_operand<'a, 's: 'a>(lua: &mut Lua<'s>, subject: &'a Subject) -> Operand<'a> {
    match subject {
        Subject::None => Operand::NIL,
        Subject::Slot(slot) => operand(lua, *slot),
        Subject::Gone(token) => payloads::token_operand(token),
    }
}
