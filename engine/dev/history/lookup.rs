//! Reading the value at the end of a path, without running a script.

use super::field::{FieldKey, FieldPath, FieldRoot};
use crate::{
    content::{Key, Node},
    fault::nearest,
    luau::{Operand, Value},
    script::{
        Rules,
        convert::{entities, order::text_keys},
        host::{EntityHandle, HandleKind, Lua},
    },
    sim::{ANY, EntityId, Slot},
};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// What a path leads to.
pub struct Found<'s> {
    pub value: Value<'s>,
    /// The entity whose position the value is, or is a part of.
    pub mover: Option<Slot>,
}

/// Where an entity was, while the board had one version.
#[derive(Clone, Copy)]
struct KnownSlot {
    version: u64,
    slot: Option<Slot>,
}

/// Follows one path, again and again.
pub struct Lookup {
    pub path: FieldPath,
    /// The world has no index of ids.
    slots: RefCell<FxHashMap<EntityId, KnownSlot>>,
}

impl Lookup {
    pub fn new(path: FieldPath) -> Self {
        Self {
            path,
            slots: RefCell::default(),
        }
    }

    /// Call it when the match may have been replaced.
    pub fn forget(&self) {
        self.slots.borrow_mut().clear();
    }

    /// The value is `nil` if anything on the way is missing.
    pub fn find<'s>(&self, lua: &mut Lua<'s>) -> Found<'s> {
        let mut value = self.root(lua);
        let mut owner = value;
        for key in &self.path.keys {
            owner = value;
            value = self.child(lua, owner, key);
        }
        let entity = lua.entity(owner).filter(|_| self.path.may_be_position());
        Found {
            value,
            mover: entity.and_then(|handle| entities::living_slot(lua.host(), handle)),
        }
    }

    /// Returns the name that the first missing key is most likely a misspelling of.
    pub fn suggestion(&self, lua: &mut Lua) -> Option<String> {
        let mut owner = self.root(lua);
        for key in &self.path.keys {
            let value = self.child(lua, owner, key);
            if let (true, FieldKey::Text(name)) = (value.is_nil(), key) {
                let table = match lua.entity(owner) {
                    Some(handle) => entities::own_fields(lua, owner, handle),
                    None => owner.as_table(),
                };
                let names = text_keys(lua, table?);
                let name = String::from_utf8_lossy(name);
                return nearest(&name, names.iter().map(String::as_str)).map(String::from);
            }
            owner = value;
        }
        None
    }

    fn root<'s>(&self, lua: &mut Lua<'s>) -> Value<'s> {
        let host = lua.host();
        let slot = match &self.path.root {
            FieldRoot::State => return lua.push(host.state()),
            FieldRoot::Content => return lua.push(host.content_index.borrow().content.as_ref()),
            FieldRoot::Entity(id) => self.slot_of(lua, *id),
            FieldRoot::First(name) => {
                let selector = host.content().kinds.selectors.find(name.as_bytes());
                selector.and_then(|selector| host.world.borrow().all(selector).next())
            }
        };
        push_entity(lua, slot)
    }

    fn slot_of(&self, lua: &Lua, id: EntityId) -> Option<Slot> {
        let world = lua.host().world.borrow();
        let version = world.version(ANY);
        let mut slots = self.slots.borrow_mut();
        if let Some(known) = slots.get(&id) {
            let entity = known.slot.and_then(|slot| world.get(slot));
            let is_still_there = entity.is_some_and(|entity| entity.id == id && entity.alive);
            if is_still_there || (known.slot.is_none() && known.version == version) {
                return known.slot;
            }
        }
        let slot = world.all(ANY).find(|&slot| world.entity(slot).id == id);
        slots.insert(id, KnownSlot { version, slot });
        slot
    }

    fn child<'s>(&self, lua: &mut Lua<'s>, owner: Value<'s>, key: &FieldKey) -> Value<'s> {
        let key: Operand = match key {
            FieldKey::Text(text) => text.as_slice().into(),
            FieldKey::Number(number) => (*number).into(),
            FieldKey::Boolean(flag) => (*flag).into(),
            FieldKey::Entity(id) => {
                let slot = self.slot_of(lua, *id);
                push_entity(lua, slot).into()
            }
        };
        member(lua, owner, key)
    }
}

fn push_entity<'s>(lua: &mut Lua<'s>, slot: Option<Slot>) -> Value<'s> {
    let entity = slot.map(|slot| entities::operand(lua, slot));
    lua.push(entity)
}

/// Returns what a table or an entity has under a key, or else `nil`.
pub fn member<'s>(lua: &Lua<'s>, owner: Value, key: Operand) -> Value<'s> {
    if let Some(table) = owner.as_table() {
        return lua.get(table, key);
    }
    match lua.entity(owner) {
        Some(handle) => field_of_entity(lua, owner, handle, lua.push(key)),
        None => lua.push(Operand::NIL),
    }
}

fn field_of_entity<'s>(
    lua: &Lua<'s>,
    entity: Value,
    handle: &EntityHandle,
    key: Value,
) -> Value<'s> {
    let host = lua.host();
    let ((x, y), facing) = entities::stance(host, handle);
    match key.as_bytes().unwrap_or_default() {
        b"x" => lua.push(x),
        b"y" => lua.push(y),
        b"facing" => lua.push(facing.name()),
        b"id" => lua.push(handle.id),
        b"kind" => lua.push(&lua.kind_name(handle.kind)),
        b"alive" => {
            lua.push(entities::living_slot(host, handle).is_some() || handle.away().is_some())
        }
        _ => {
            let own = entities::own_fields(lua, entity, handle);
            let of_kind = || {
                let HandleKind::Known(kind) = handle.kind else {
                    return None;
                };
                let table = host.entities.kinds.get()?.get(usize::from(kind))?;
                lua.find(lua.fetch_table(table), key)
            };
            lua.push(own.and_then(|own| lua.find(own, key)).or_else(of_kind))
        }
    }
}

/// Returns the content that a path from `content` leads to.
pub fn content_node<'r>(rules: &'r Rules, keys: &[FieldKey]) -> Option<&'r Node> {
    let mut node = &rules.content.tree.root;
    for key in keys {
        let key = match key {
            FieldKey::Text(text) => Key::from(str::from_utf8(text).ok()?),
            FieldKey::Number(number) => Key::Number(*number as i64),
            FieldKey::Boolean(flag) => Key::Bool(*flag),
            FieldKey::Entity(_) => return None,
        };
        node = node.child(&key)?;
    }
    Some(node)
}
