//! `saves`.

use super::Namespace;
use crate::{
    limits,
    luau::{NOTHING, Returns},
    script::{
        convert::Read,
        host::{
            Effect, Lua, MatchStatus, SaveSlotNames, SaveSlotRequest, SaveSlotVerb, list_slots,
            listed_slots,
        },
        run::failure::fault_here,
    },
    sim::Seat,
};

pub fn install(saves: Namespace) {
    saves.add(c"saves.write", write);
    saves.add(c"saves.load", load);
    saves.add(c"saves.remove", remove);
    saves.add(c"saves.list", list);
}

/// Peers guess at each other's input and take ticks back, and no slot is on all their machines.
fn is_over_network(status: &MatchStatus) -> bool {
    let mut seats = status.input.0.iter();
    seats.any(|controls| controls.seat == Seat::Network)
}

fn slot_name(lua: &Lua) -> Read<String> {
    lua.host().may_change()?;
    let name = lua.string(1, "the slot's name")?;
    if name.is_empty() || name.len() > limits::SLOT_NAME_BYTES {
        let wanted = format!("from 1 to {} bytes long", limits::SLOT_NAME_BYTES);
        return Err(lua.wanted(1, "the slot's name", &wanted));
    }
    Ok(name.into())
}

fn names(lua: &Lua) -> SaveSlotNames {
    let status = lua.host().status.borrow();
    if is_over_network(&status) {
        return SaveSlotNames::new();
    }
    listed_slots(&status.profile)
}

/// Notes a call for the end of the tick, with the slots that there are after it.
fn request(lua: &Lua, request: SaveSlotRequest, names: SaveSlotNames) -> Returns {
    let mut status = lua.host().status.borrow_mut();
    let mut earlier = status.slot_requests.iter();
    let last = earlier.rfind(|other| other.slot == request.slot);
    if request.verb != SaveSlotVerb::Load && last.is_some_and(|last| last.verb == request.verb) {
        return NOTHING;
    }
    if status.slot_requests.len() >= limits::SLOT_REQUESTS {
        let most = limits::SLOT_REQUESTS;
        return Err(format!(
            "this tick is past its limit of {most} calls of saves"
        ));
    }
    status.slot_requests.push(request);
    list_slots(&mut status.profile, names);
    NOTHING
}

fn write(lua: &mut Lua) -> Returns {
    let (slot, verb) = (slot_name(lua)?, SaveSlotVerb::Write);
    if is_over_network(&lua.host().status.borrow()) {
        let warning = fault_here(lua, "a match over the network is not saved").warning();
        let mut effects = lua.host().effects.borrow_mut();
        effects.add(Effect::Warning(warning))?;
        return NOTHING;
    }
    let mut names = names(lua);
    if names.insert(slot.clone()) && names.len() > limits::SLOTS {
        return Err(format!(
            "the game is at its limit of {} slots; remove one first",
            limits::SLOTS
        ));
    }
    request(lua, SaveSlotRequest { slot, verb }, names)
}

fn remove(lua: &mut Lua) -> Returns {
    let (slot, verb) = (slot_name(lua)?, SaveSlotVerb::Remove);
    let mut names = names(lua);
    if !names.remove(&slot) {
        return NOTHING;
    }
    request(lua, SaveSlotRequest { slot, verb }, names)
}

fn load(lua: &mut Lua) -> Returns {
    let (slot, verb) = (slot_name(lua)?, SaveSlotVerb::Load);
    let names = names(lua);
    if !names.contains(&slot) {
        return Err(format!(
            "there is no slot {slot:?}; look in saves.list() first"
        ));
    }
    if lua.host().status.borrow().is_loading_slot {
        return Err("a slot is being loaded, and its handlers may not load another".into());
    }
    request(lua, SaveSlotRequest { slot, verb }, names)
}

fn list(lua: &mut Lua) -> Returns {
    lua.host().may_read()?;
    let list = lua.new_list(&names(lua), |lua, name| lua.push(name));
    lua.give(list)
}
