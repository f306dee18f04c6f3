//! The phases of a tick.

use super::{
    checkpoints,
    dispatch::{deliver, drain, too_many_events},
    failure::{check_budget, stop},
    visits,
};
use crate::{
    limits,
    script::{
        convert::{Read, entities, fields::NewFields, payloads},
        host::{Chain, Lua, Phase},
    },
    sim::{EventId, Input, World, builtin},
};

pub fn tick(lua: &mut Lua, input: &Input) -> Read<()> {
    let host = lua.host();
    {
        let status = &mut *host.status.borrow_mut();
        std::mem::swap(&mut status.input, &mut status.previous_input);
        status.input.0.clone_from(&input.0);
    }
    host.world.borrow_mut().tick += 1;
    begin_era(lua, true);
    run_and_settle(lua, |lua| {
        spread_sounds(lua)?;
        fire_timers(lua)?;
        run_phase(lua, builtin::TICK)?;
        run_rounds(lua, "movement", move_entities)?;
        host.world.borrow_mut().expire_flames();
        run_rounds(lua, "blasts", spread_blasts)?;
        run_phase(lua, builtin::TICK_END)
    })?;
    host.follow_moves();
    Ok(())
}

/// Numbers tables and functions afresh, for a tick or for work between two. So `tostring` and the
/// order of keys do not depend on whether the match was restored before.
pub fn begin_era(lua: &Lua, is_for_tick: bool) {
    let tick = lua.host().world.borrow().tick;
    lua.begin_era(2 * tick + u64::from(!is_for_tick));
}

/// Runs rules, and then delivers their events and does all else that they have asked for.
pub fn run_and_settle<'s, T>(
    lua: &mut Lua<'s>,
    rules: impl FnOnce(&mut Lua<'s>) -> Read<T>,
) -> Read<T> {
    let host = lua.host();
    let _phase = host.enter(Phase::Playing);
    host.chain.begin_tick();
    // A walk by `next` must not outlast its tick, since a restore would forget it.
    host.caches.traversals.take();
    host.caches.profile_bytes.take();
    let result = rules(lua)?;
    drain(lua)?;
    checkpoints::carry_out_requests(lua)?;
    entities::sweep(lua);
    host.chain.last_handler.set(None);
    Ok(result)
}

fn spread_sounds(lua: &mut Lua) -> Read<()> {
    let is_within_limits =
        |world: &World| lua.overrun().is_none() && world.heard_count() <= limits::EVENTS_IN_A_TICK;
    let is_finished = lua
        .host()
        .world
        .borrow_mut()
        .spread_sounds(is_within_limits);
    lua.calls().note_host_work("spreading sounds");
    if !is_finished {
        check_budget(lua)?;
        return Err(stop(lua, &too_many_events()));
    }
    drain(lua)
}

/// What the timers' handlers emit waits until all have fired.
fn fire_timers(lua: &mut Lua) -> Read<()> {
    loop {
        let Some(event) = lua.host().world.borrow_mut().fire_timer() else {
            break;
        };
        deliver(lua, &event)?;
    }
    drain(lua)
}

fn run_phase(lua: &mut Lua, event: EventId) -> Read<()> {
    if let Some(observer) = lua.host().observer() {
        observer.before_phase(lua, event);
    }
    visits::run_phase(lua, event)?;
    drain(lua)
}

/// Repeats a round and delivers its events, until it has nothing to do and nothing to report. A
/// round returns whether it did anything.
fn run_rounds(lua: &mut Lua, what: &'static str, round: fn(&mut Lua) -> Read<bool>) -> Read<()> {
    let host = lua.host();
    for count in 0..limits::CHAIN {
        let was_busy = round(lua)?;
        lua.calls().note_host_work(what);
        if !was_busy && host.world.borrow().events.queue.is_empty() {
            return Ok(());
        }
        check_budget(lua)?;
        host.chain.is_long.set(count >= Chain::LONG);
        drain(lua)?;
    }
    let limit = limits::CHAIN;
    let message =
        format!("handlers ask for {what} without end, past the limit of {limit} rounds in a tick");
    Err(stop(lua, &message))
}

fn move_entities(lua: &mut Lua) -> Read<bool> {
    Ok(lua
        .host()
        .world
        .borrow_mut()
        .move_round(|| lua.overrun().is_none()))
}

fn spread_blasts(lua: &mut Lua) -> Read<bool> {
    let host = lua.host();
    let flames = host
        .world
        .borrow_mut()
        .light_sparks(|| lua.overrun().is_none());
    lua.calls().note_host_work("blasts");
    check_budget(lua)?;
    for (slot, spark) in flames? {
        check_budget(lua)?;
        lua.scope(|lua| {
            let fields = match &spark.fields {
                Some(token) => {
                    NewFields::copy(lua, spark.kind, lua.push(payloads::token_operand(token)))?
                }
                None => NewFields {
                    table: lua.new_table(0, 2),
                    mirror: None,
                },
            };
            lua.set(fields.table, "power", spark.power);
            lua.set(
                fields.table,
                "direction",
                spark.direction.map(|direction| direction.name()),
            );
            fields.give_to(lua, slot)
        })?;
    }
    Ok(host.world.borrow_mut().catch(|| lua.overrun().is_none()))
}
