//! What happens to a match when a slot is loaded into it, and when its window closes.

use super::{
    dispatch::{call, observed},
    start::migrate,
    tick::{begin_era, run_and_settle},
};
use crate::{
    content::EngineVersion,
    format::Snapshot,
    luau::Table,
    script::{
        convert::Read,
        host::{Handler, Host, LIBRARY, Lua, Rules},
        store::snapshot,
    },
};
use std::rc::Rc;

const CLOSING: &str = "closing";
const LOADED: &str = "loaded";

/// The events that the engine gives only to games and mods with the version line. In one written
/// for release 0.1, these names are its own.
pub const VERSIONED_EVENTS: [&str; 2] = [CLOSING, LOADED];

/// Replaces the match with a saved one. The input and the profile go on, so that a key that is held
/// is not pressed anew, and no progress is lost.
pub fn load(lua: &mut Lua, slot: &str, saved: &Snapshot) -> Read<()> {
    let host = lua.host();
    let input = host.status.borrow().input.clone();
    let profile = host.status.borrow().profile.clone();
    lua.outside_budget(|lua| snapshot::restore(lua, saved))?;
    {
        let mut status = host.status.borrow_mut();
        status.input = input;
        status.input.settle();
        status.previous_input = status.input.clone();
        status.profile = profile;
        // The game may have saved and quit in one tick.
        status.is_closed = false;
        status.is_loading_slot = true;
    }
    migrate(lua)?;
    let data = lua.new_table(0, 1);
    lua.set(data, "slot", slot);
    announce(lua, LOADED, data)?;
    host.status.borrow_mut().is_loading_slot = false;
    Ok(())
}

/// Returns whether any script wants to know that the window closes.
pub fn handles_closing(host: &Host) -> bool {
    !handlers_of(host, CLOSING).is_empty()
}

/// Tells the scripts that the window closes. No time passes, and the match can go on afterwards.
pub fn close(lua: &mut Lua) -> Read<()> {
    begin_era(lua, false);
    announce(lua, CLOSING, lua.new_table(0, 0))
}

/// Returns whether the pack at a place in load order gets the [`VERSIONED_EVENTS`].
pub fn gets_versioned_events(rules: &Rules, pack: usize) -> bool {
    pack == LIBRARY || rules.packs[pack].engine_version > EngineVersion::FIRST
}

fn handlers_of(host: &Host, name: &str) -> Vec<Rc<Handler>> {
    let event = host.world.borrow().events.names.find(name.as_bytes());
    let all = event.and_then(|event| host.handlers.borrow().of(event));
    let is_due = |handler: &&Rc<Handler>| {
        gets_versioned_events(&host.rules, handler.pack) && handler.selectors.is_empty()
    };
    let all = all.unwrap_or_default();
    all.iter().filter(is_due).cloned().collect()
}

fn announce(lua: &mut Lua, name: &str, data: Table) -> Read<()> {
    let host = lua.host();
    let observer = host.observer();
    run_and_settle(lua, |lua| {
        for handler in handlers_of(host, name) {
            host.world.borrow_mut().events.cause = handler.number + 1;
            host.chain.note(handler.number, 1);
            let run = || call(lua, &handler, &[data.into()]);
            let is_vetoed = observed(observer.as_deref(), &handler, run);
            if is_vetoed {
                break;
            }
        }
        Ok(())
    })
}
