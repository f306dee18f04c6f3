//! An entity's fields.

use super::{Namespace, methods, unread_fields};
use crate::{
    luau::{NOTHING, Returns, Value},
    script::{
        convert::{Read, entities, fields},
        host::{Away, Effect, EntityHandle, HandleKind, Lua, Phase, Whereabouts, atoms},
        run::failure::fault_here,
    },
};

pub fn register_class(lua: &Lua) {
    let class = Namespace::new(lua);
    class.add(c"__index", read_field);
    class.add(c"__newindex", write_field);
    class.add(c"__namecall", methods::call_by_name);
    class.add(c"__tostring", |lua| lua.give(&lua.describe(1)));
    class.set("__metatable", "entity");
    class.set("__type", "entity");
    class.table.freeze();
    lua.register_class::<EntityHandle>(class.table);
}

/// The entity that a method was called on.
#[inline]
pub fn this<'s>(lua: &Lua<'s>) -> Read<&'s EntityHandle> {
    lua.entity(1)
        .ok_or_else(|| "call it on an entity, with a colon".into())
}

/// The engine's fields come first, then the entity's own, then its kind's, and then the methods.
fn read_field(lua: &mut Lua) -> Returns {
    let host = lua.host();
    let handle = this(lua)?;
    let key = lua.argument(2);
    let atom = key.as_text_and_atom().and_then(|(_, atom)| atom);
    match atom {
        Some(atoms::X) => lua.give(entities::stance(host, handle).0.0),
        Some(atoms::Y) => lua.give(entities::stance(host, handle).0.1),
        Some(atoms::FACING) => lua.give(entities::stance(host, handle).1.name()),
        Some(atoms::ID) => lua.give(handle.id),
        Some(atoms::ALIVE) => {
            lua.give(entities::living_slot(host, handle).is_some() || handle.away().is_some())
        }
        Some(atoms::KIND) => match handle.kind {
            HandleKind::Known(kind) => lua.give(host.content().kinds.names.name(kind.into())),
            lost => lua.give(&lua.kind_name(lost)),
        },
        _ => lua.give(find_field(lua, handle, key).or_else(|| methods::as_value(lua, atom?))),
    }
}

#[inline]
fn find_field<'s>(lua: &Lua<'s>, handle: &EntityHandle, key: Value) -> Option<Value<'s>> {
    if let Some(own) = entities::own_fields(lua, lua.argument(1), handle)
        && let Some(value) = lua.find(own, key)
    {
        return Some(value);
    }
    let HandleKind::Known(kind) = handle.kind else {
        return None;
    };
    let of_kind = lua.host().entities.kinds.get()?.get(usize::from(kind))?;
    lua.find(lua.fetch_table(of_kind), key)
}

fn write_field(lua: &mut Lua) -> Returns {
    let host = lua.host();
    let handle = this(lua)?;
    let (entity, key, value) = (lua.argument(1), lua.argument(2), lua.argument(3));
    let atom = fields::check(lua, key, value)?;
    if host.phase.get() == Phase::Drawing {
        return warn_of_write_in_draw(lua);
    }
    host.may_change()?;
    if atom != Some(atoms::FACING) {
        unread_fields::check(lua, key);
        fields::assign(lua, entity, handle, key, atom, value)?;
        return NOTHING;
    }
    let facing = lua.direction(value)?;
    match handle.whereabouts.get() {
        Whereabouts::InWorld(slot) => host.world.borrow_mut().face(slot, facing),
        Whereabouts::Away(away) => {
            let turned = Away { facing, ..away };
            handle.whereabouts.set(Whereabouts::Away(turned));
        }
        Whereabouts::Gone { cell, .. } => {
            handle.whereabouts.set(Whereabouts::Gone { cell, facing })
        }
    }
    NOTHING
}

#[cold]
fn warn_of_write_in_draw(lua: &Lua) -> Returns {
    let (entity, key) = (lua.describe(1), lua.describe(2));
    let message = format!("a draw handler set the field {key} of {entity}, which is undone");
    let warning = fault_here(lua, &message).warning();
    lua.host()
        .effects
        .borrow_mut()
        .add(Effect::Warning(warning))?;
    NOTHING
}
