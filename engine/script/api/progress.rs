//! The course of a match: its time, its checkpoints and its end.

use super::Namespace;
use crate::{
    content::EngineVersion,
    format::{current::Outcome, json},
    luau::{NOTHING, Returns},
    script::{
        convert::values::read_json,
        host::{Effect, Lua},
    },
};

pub fn install(world: Namespace) {
    world.add(c"world.tick", |lua| lua.give(lua.host().read()?.tick));
    world.add(c"world.checkpoint", checkpoint);
    world.add(c"world.go_back", go_back);
    world.add(c"world.checkpoints", count_checkpoints);
    world.add(c"world.forget_checkpoints", forget_checkpoints);
    world.add(c"world.finish", finish);
    world.add(c"world.outcome", outcome);
    world.add(c"world.quit", quit);
}

fn checkpoint(lua: &mut Lua) -> Returns {
    lua.host().may_change()?;
    lua.host().status.borrow_mut().wants_checkpoint = true;
    NOTHING
}

fn go_back(lua: &mut Lua) -> Returns {
    lua.host().may_change()?;
    let forgotten = lua.optional(1, |count| {
        lua.whole(count, "the number to forget", 0..=1_000_000)
    })?;
    let mut forgotten = forgotten.unwrap_or(0) as usize;
    let is_pending = has_pending_checkpoint(lua);
    let mut status = lua.host().status.borrow_mut();
    let count = status.checkpoints.len() + usize::from(is_pending);
    if forgotten >= count {
        return Err(format!(
            "there are {count} checkpoints, so none would be left; test world.checkpoints() first"
        ));
    }
    if is_pending && forgotten > 0 {
        status.wants_checkpoint = false;
        forgotten -= 1;
    }
    // If the pending checkpoint is the only one, the tick ends there anyway.
    if !status.checkpoints.is_empty() {
        status.wants_to_go_back = Some(forgotten);
    }
    NOTHING
}

/// Whether this tick has asked for a checkpoint that already counts as the newest. In a game that
/// was written for 0.1, it counts only once it is made.
fn has_pending_checkpoint(lua: &Lua) -> bool {
    let host = lua.host();
    host.content().engine_version > EngineVersion::FIRST && host.status.borrow().wants_checkpoint
}

fn count_checkpoints(lua: &mut Lua) -> Returns {
    lua.host().may_read()?;
    let made = lua.host().status.borrow().checkpoints.len();
    lua.give(made + usize::from(has_pending_checkpoint(lua)))
}

fn forget_checkpoints(lua: &mut Lua) -> Returns {
    lua.host().may_change()?;
    let mut status = lua.host().status.borrow_mut();
    status.checkpoints.clear();
    status.wants_to_go_back = None;
    NOTHING
}

fn finish(lua: &mut Lua) -> Returns {
    lua.host().may_change()?;
    let details = match lua.optional(2, |details| lua.table(details, "the details"))? {
        Some(table) => read_json(lua, table.value())?,
        None => serde_json::Value::Null,
    };
    let name = lua.optional(1, |name| lua.string(name, "the outcome"))?;
    let outcome = name.map(|name| Outcome {
        name: name.into(),
        details: json::write(&details),
    });
    lua.host().status.borrow_mut().outcome = outcome;
    NOTHING
}

fn outcome(lua: &mut Lua) -> Returns {
    lua.host().may_read()?;
    let status = lua.host().status.borrow();
    lua.give(status.outcome.as_ref().map(|outcome| &outcome.name))
}

fn quit(lua: &mut Lua) -> Returns {
    let host = lua.host();
    host.may_change()?;
    host.status.borrow_mut().is_closed = true;
    host.effects.borrow_mut().add(Effect::Quit)?;
    NOTHING
}
