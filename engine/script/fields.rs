//! Reading and writing an entity's fields. Those that the engine reads are mirrored in Rust.

use super::{
    Effect, api,
    args::Read,
    atoms, failure,
    host::{Host, Phase},
    raw::{Handle, Lua, Returns, Value},
    values,
};
use crate::{
    content::{ENGINE_FIELDS, Look, set_field},
    sim::{KindId, Slot, Traits},
};
use std::rc::Rc;

/// What an entity's own fields make of its kind's.
pub type Mirror = (Traits, Look);

#[inline]
pub fn this<'a>(lua: Lua<'a>) -> Read<&'a Handle> {
    lua.handle(1)
        .ok_or_else(|| "call it on an entity, with a colon".into())
}

pub fn index(lua: Lua, host: &Host) -> Returns {
    let handle = this(lua)?;
    let atom = lua.atom(2).map_or(-1, |(_, atom)| atom);
    if let atoms::ID..=atoms::FACING = atom {
        let world = host.world.borrow();
        let entity = handle.slot.get().map(|slot| world.entity(slot));
        let ((x, y), facing) =
            entity.map_or_else(|place| place, |entity| (entity.cell(), entity.facing));
        return match (atom, handle.kind.get()) {
            (atoms::X, _) => lua.give(x),
            (atoms::Y, _) => lua.give(y),
            (atoms::ID, _) => lua.give(handle.id),
            (atoms::ALIVE, _) => lua.give(entity.is_ok_and(|entity| entity.alive)),
            (atoms::FACING, _) => lua.give(facing),
            (_, super::entities::LOST_KIND) => lua.give(lua.kind_name(1)),
            (_, kind) => lua.give(host.content().kinds.names.name(kind.into())),
        };
    }
    if lua.push_fields(1, handle) {
        lua.copy(2);
        if lua.get(-2) {
            return Ok(1);
        }
    }
    if let Some(&kind) = host
        .entities
        .kinds
        .get()
        .and_then(|kinds| kinds.get(usize::from(handle.kind.get())))
    {
        lua.push(kind);
        lua.copy(2);
        if lua.get(-2) {
            return Ok(1);
        }
    }
    api::entity::push_method(lua, atom);
    Ok(1)
}

/// Refuses a key and value that no entity may have, and returns the key's atom.
fn vet(lua: Lua, key: i32, value: i32) -> Read<i32> {
    let (name, atom) = lua.atom(key).unwrap_or((b"", -1));
    let name_text = || String::from_utf8_lossy(name);
    match atom {
        atoms::X | atoms::Y => Err(format!(
            "{} is read-only; use e:place(x, y), e:step or e:go",
            name_text()
        )),
        atoms::ALIVE => Err("alive is read-only; use e:remove()".into()),
        atoms::ID | atoms::KIND => Err(format!(
            "{} is read-only; use e:remove() and world.spawn",
            name_text()
        )),
        _ if name.starts_with(b"gw_") => {
            Err("names that begin with gw_ are the engine's; choose another".into())
        }
        _ if matches!(lua.value(value), Value::Function | Value::Other) => Err(format!(
            "the field {} cannot hold {}; {}",
            lua.describe(key),
            lua.describe(value),
            super::graph::ADVICE
        )),
        _ => Ok(atom),
    }
}

/// Applies one of the engine's fields. A list is replaced by a frozen copy, so that it stays true.
fn apply(lua: Lua, mirror: &mut Mirror, atom: i32, value: i32) -> Read<()> {
    let (content, name) = (
        lua.host().content(),
        ENGINE_FIELDS[(atom - atoms::ENGINE.start) as usize],
    );
    let node = values::read_node(lua, value).map_err(|cause| format!("{name}: {cause}"))?;
    set_field(
        &mut mirror.0,
        &mut mirror.1,
        name,
        &node,
        &content.kinds.selectors,
        &content.sprites,
    )
    .map_err(|fault| format!("{name}: {}", fault.message()))?;
    if lua.is_table(value) && !lua.is_frozen(value) {
        lua.clone_table(value);
        lua.freeze(-1);
        lua.replace(value);
    }
    Ok(())
}

fn plain(host: &Host, kind: KindId) -> Mirror {
    let kinds = &host.content().kinds;
    (
        kinds.traits[usize::from(kind)].clone(),
        kinds.looks[usize::from(kind)].clone(),
    )
}

/// Checks a whole table of fields, and works out the mirror if it has any of the engine's.
pub fn derive(lua: Lua, kind: KindId, fields: i32) -> Read<Option<Mirror>> {
    let (fields, mut mirror) = (lua.absolute(fields), None);
    lua.each(fields, || {
        let (key, value) = (lua.top() - 1, lua.top());
        let atom = vet(lua, key, value)?;
        if atom == atoms::FACING {
            lua.direction(value)?;
        } else if atoms::ENGINE.contains(&atom) {
            apply(
                lua,
                mirror.get_or_insert_with(|| plain(lua.host(), kind)),
                atom,
                value,
            )?;
            lua.set(fields);
        }
        Read::Ok(())
    })?;
    Ok(mirror)
}

fn install(host: &Host, slot: Slot, (traits, look): Mirror) -> Read<()> {
    let mut world = host.world.borrow_mut();
    if *world.entity(slot).traits != traits {
        world.set_traits(slot, Rc::new(traits))?;
    }
    host.entities.looks.borrow_mut().insert(slot, look);
    Ok(())
}

/// Pushes a checked copy of the fields that a script gave for new entities.
pub fn push_copy(lua: Lua, kind: KindId, given: i32) -> Read<Option<Mirror>> {
    lua.clone_table(lua.table(given, "the fields")?);
    lua.push(());
    lua.set_metatable(-2);
    derive(lua, kind, -1)
}

/// Pops a table from [`push_copy`] as a new entity's own fields.
pub fn adopt(lua: Lua, slot: Slot, mirror: Option<Mirror>) -> Read<()> {
    let host = lua.host();
    mirror
        .map(|mirror| install(host, slot, mirror))
        .transpose()?;
    if lua.get_field(-1, c"facing") {
        host.world.borrow_mut().face(slot, lua.direction(-1)?);
        lua.push(());
        lua.set_field(-3, c"facing");
    }
    lua.pop(1);
    let fields = lua.take();
    lua.push_entity(slot);
    lua.handle(-1).inspect(|handle| handle.fields.set(fields));
    lua.pop(1);
    Ok(())
}

pub fn new_index(lua: Lua, host: &Host) -> Returns {
    let (handle, atom) = (this(lua)?, vet(lua, 2, 3)?);
    if host.phase.get() == Phase::Drawing {
        let message = format!(
            "a draw handler set the field {} of {}, which is undone",
            lua.describe(2),
            lua.describe(1)
        );
        return host
            .effect(Effect::Warning(failure::explain(lua, &message).warning()))
            .map(|()| 0);
    }
    host.may_change()?;
    if atom == atoms::FACING {
        match (handle.slot.get(), lua.direction(3)?) {
            (Ok(slot), direction) => host.world.borrow_mut().face(slot, direction),
            (Err((cell, _)), direction) => handle.slot.set(Err((cell, direction))),
        }
        return Ok(0);
    }
    if !lua.push_fields(1, handle) {
        lua.new_table(0, 4);
        if handle.slot.get().is_ok() {
            handle.fields.set(lua.keep(4));
        } else {
            lua.push_grave(1);
            lua.copy(4);
            lua.set_field(-2, c"fields");
            lua.pop(1);
        }
    }
    if atoms::ENGINE.contains(&atom) && handle.kind.get() != super::entities::LOST_KIND {
        mirror_field(lua, handle, atom)?;
    }
    lua.copy(2);
    lua.copy(3);
    lua.set(4);
    Ok(0)
}

/// The stack holds the entity, the key, the new value and the entity's fields.
fn mirror_field(lua: Lua, handle: &Handle, atom: i32) -> Read<()> {
    let (host, kind) = (lua.host(), handle.kind.get());
    lua.copy(2);
    lua.get(4);
    let is_unchanged = match (lua.value(3), lua.value(5)) {
        (Value::Nil, Value::Nil) => true,
        (Value::Bool(new), Value::Bool(old)) => new == old,
        (Value::Number(new), Value::Number(old)) => new == old,
        (Value::Text(new), Value::Text(old)) => new == old,
        _ => false,
    };
    if is_unchanged {
        return Ok(());
    }
    let slot = handle.slot.get().ok();
    let mirror = if lua.is_nil(3) {
        lua.clone_table(4);
        lua.copy(2);
        lua.push(());
        lua.set(-3);
        derive(lua, kind, -1)?.unwrap_or_else(|| plain(host, kind))
    } else {
        let own = |slot| {
            Some((
                (*host.world.borrow().entity(slot).traits).clone(),
                host.entities.looks.borrow().get(&slot)?.clone(),
            ))
        };
        let mut mirror = slot.and_then(own).unwrap_or_else(|| plain(host, kind));
        apply(lua, &mut mirror, atom, 3)?;
        mirror
    };
    slot.map_or(Ok(()), |slot| install(host, slot, mirror))
}
