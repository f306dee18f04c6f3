//! An entity's own fields. Those that the engine reads are mirrored in Rust.

use super::{args::Read, entities, values};
use crate::{
    content::{Look, set_field},
    luau::{Operand, Table, Type, Value},
    script::host::{EntityHandle, HandleKind, Host, Lua, atoms},
    sim::{KindId, Slot, Traits},
};
use std::rc::Rc;

/// Says why a value that is no table cannot be stored, and what to keep instead.
pub fn storage_advice(lua: &Lua, value: Value) -> String {
    match value.type_of() {
        Type::Function => {
            let function = match lua.definition(value) {
                Some(place) => format!("the one at {place}"),
                None => "this one".into(),
            };
            format!(
                "no module exports {function}, so it has no name to be stored by; \
                 keep a module's function, with a closure's values beside it in a table, \
                 or name it with storable"
            )
        }
        Type::Coroutine => {
            "a match cannot hold one; use lib.sequence, lib.machine or a timer".into()
        }
        _ => "a match cannot hold one; keep its parts in a table".into(),
    }
}

fn is_exported(lua: &Lua, function: Value) -> bool {
    let exports = &lua.host().modules.borrow().exports;
    exports.find(function.address()).is_some()
}

/// What an entity's own fields make of its kind's.
pub struct Mirror {
    pub traits: Traits,
    pub look: Look,
}

impl Mirror {
    fn of_kind(host: &Host, kind: KindId) -> Self {
        let kinds = &host.content().kinds;
        let index = usize::from(kind);
        Self {
            traits: kinds.traits[index].clone(),
            look: kinds.looks[index].clone(),
        }
    }

    /// `None` for an entity that has set none of the engine's fields.
    fn of_entity(host: &Host, slot: Slot) -> Option<Self> {
        let look = host.entities.looks.borrow().get(&slot)?.clone();
        let traits = Traits::clone(&host.world.borrow().entity(slot).traits);
        Some(Self { traits, look })
    }

    /// Applies one of the engine's fields, and returns the value to store. For a list that is a
    /// frozen copy, so that the mirror stays true.
    fn apply<'s>(&mut self, lua: &mut Lua<'s>, name: &str, value: Value<'s>) -> Read<Value<'s>> {
        let content = lua.host().content();
        let node = values::read_node(lua, value).map_err(|cause| format!("{name}: {cause}"))?;
        set_field(
            &mut self.traits,
            &mut self.look,
            name,
            &node,
            &content.kinds.selectors,
            &content.sprites,
        )
        .map_err(|fault| format!("{name}: {}", fault.message()))?;
        match value.as_table() {
            Some(list) if !list.is_frozen() => {
                let copy = lua.clone_table(list);
                copy.freeze();
                Ok(copy.value())
            }
            _ => Ok(value),
        }
    }

    /// Fails if the entity would no longer fit on the board.
    fn install(self, host: &Host, slot: Slot) -> Read<()> {
        let mut world = host.world.borrow_mut();
        if *world.entity(slot).traits != self.traits {
            world.set_traits(slot, Rc::new(self.traits))?;
        }
        host.entities.looks.borrow_mut().insert(slot, self.look);
        Ok(())
    }
}

/// Refuses a key and value that no entity may have, and returns the key's atom.
#[inline]
pub fn check(lua: &Lua, key: Value, value: Value) -> Read<Option<u8>> {
    let (name, atom) = key.as_text_and_atom().unwrap_or_default();
    let read_only = |advice| {
        Err(format!(
            "{} is read-only; use {advice}",
            String::from_utf8_lossy(name)
        ))
    };
    match atom {
        Some(atoms::X | atoms::Y) => return read_only("e:place(x, y), e:step or e:go"),
        Some(atoms::ALIVE) => return read_only("e:remove()"),
        Some(atoms::ID | atoms::KIND) => return read_only("e:remove() and world.spawn"),
        _ => {}
    }
    if name.starts_with(b"gw_") && atom.and_then(atoms::engine_field).is_none() {
        return Err("names that begin with gw_ are the engine's; choose another".into());
    }
    if matches!(
        value.type_of(),
        Type::Function | Type::Coroutine | Type::Vector
    ) && !is_exported(lua, value)
    {
        let advice = storage_advice(lua, value);
        let (key, value) = (lua.describe(key), lua.describe(value));
        return Err(format!("the field {key} cannot hold {value}; {advice}"));
    }
    Ok(atom)
}

/// Checks a whole table of fields, and works out the mirror if it has any of the engine's.
pub fn check_all(lua: &mut Lua, kind: KindId, fields: Table) -> Read<Option<Mirror>> {
    let mut mirror = None;
    lua.try_for_each(fields, |lua, key, value| {
        let atom = check(lua, key, value)?;
        if atom == Some(atoms::FACING) {
            lua.direction(value)?;
        } else if let Some(name) = atom.and_then(atoms::engine_field) {
            let mirror = mirror.get_or_insert_with(|| Mirror::of_kind(lua.host(), kind));
            let stored = mirror.apply(lua, name, value)?;
            lua.set(fields, key, stored);
        }
        Read::Ok(())
    })?;
    Ok(mirror)
}

/// Checked fields for an entity that is about to be spawned.
pub struct NewFields<'s> {
    pub table: Table<'s>,
    pub mirror: Option<Mirror>,
}

impl<'s> NewFields<'s> {
    /// Copies the fields that a script has given.
    pub fn copy(lua: &mut Lua<'s>, kind: KindId, given: Value) -> Read<Self> {
        let table = lua.clone_table(lua.table(given, "the fields")?);
        lua.set_metatable(table.value(), None);
        let mirror = check_all(lua, kind, table)?;
        Ok(Self { table, mirror })
    }

    /// Makes them the own fields of a new entity.
    pub fn give_to(self, lua: &mut Lua, slot: Slot) -> Read<()> {
        let host = lua.host();
        if let Some(mirror) = self.mirror {
            mirror.install(host, slot)?;
        }
        if let Some(facing) = lua.find(self.table, "facing") {
            host.world.borrow_mut().face(slot, lua.direction(facing)?);
            lua.set(self.table, "facing", Operand::NIL);
        }
        // An entity's fields are let go together with its Lua value, so it must have one.
        entities::operand(lua, slot);
        host.entities
            .fields
            .set(lua, slot as usize, self.table.value());
        Ok(())
    }
}

/// Sets a field that [`check`] has passed, other than `facing`.
#[inline]
pub fn assign<'s>(
    lua: &mut Lua<'s>,
    entity: Value,
    handle: &EntityHandle,
    key: Value,
    atom: Option<u8>,
    mut value: Value<'s>,
) -> Read<()> {
    let fields = entities::own_fields(lua, entity, handle).unwrap_or_else(|| {
        let fields = lua.new_table(0, 4);
        entities::set_own_fields(lua, entity, handle, fields);
        fields
    });
    if let (Some(name), HandleKind::Known(kind)) = (atom.and_then(atoms::engine_field), handle.kind)
    {
        let is_unchanged = value.as_table().is_none() && value.equals(lua.get(fields, key));
        if !is_unchanged {
            value = update_mirror(lua, handle.slot(), kind, fields, name, value)?;
        }
    }
    lua.set(fields, key, value);
    Ok(())
}

/// Returns the value to store. An entity that has left the world has no slot, and its new value is
/// only checked.
fn update_mirror<'s>(
    lua: &mut Lua<'s>,
    slot: Option<Slot>,
    kind: KindId,
    fields: Table,
    name: &str,
    mut value: Value<'s>,
) -> Read<Value<'s>> {
    let host = lua.host();
    let known = if value.is_nil() {
        let remaining = lua.clone_table(fields);
        lua.set(remaining, name, Operand::NIL);
        check_all(lua, kind, remaining)?
    } else {
        slot.and_then(|slot| Mirror::of_entity(host, slot))
    };
    let mut mirror = known.unwrap_or_else(|| Mirror::of_kind(host, kind));
    if !value.is_nil() {
        value = mirror.apply(lua, name, value)?;
    }
    if let Some(slot) = slot {
        mirror.install(host, slot)?;
    }
    Ok(value)
}
