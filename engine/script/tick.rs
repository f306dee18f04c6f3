//! The start of a match, and the phases of a tick.

use super::{
    args::Read,
    dispatch::{deliver, drain, visit},
    facts::{MatchStatus, Profile},
    failure::{check_budget, stop},
    fields,
    host::{Host, Phase},
    order,
    raw::Lua,
    snapshot, testing,
};
use crate::{
    limits,
    packs::Role,
    sim::{Data, EventId, Input, Subject, builtin},
};

fn emit(host: &Host, event: EventId, data: Data) {
    host.world
        .borrow_mut()
        .events
        .emit(event, [Subject::None, Subject::None], data);
}

/// Runs rules between ticks, and settles what they asked for.
pub fn interlude<T>(lua: Lua, host: &Host, body: impl FnOnce() -> Read<T>) -> Read<T> {
    let _phase = host.enter(Phase::Playing);
    host.trace.begin_tick();
    order::forget_traversal(lua);
    let result = body()?;
    drain(lua, host)?;
    keep_checkpoints(lua, host)?;
    lua.sweep();
    host.trace.last.set(0);
    Ok(result)
}

pub fn start(lua: Lua, host: &Host, seed: u64, profile: Profile, input: Input) -> Read<()> {
    snapshot::clear(lua, host, |_| None);
    host.world.borrow_mut().streams.reseed(seed);
    host.facts.replace(MatchStatus {
        previous_input: input.clone(),
        input,
        profile,
        ..MatchStatus::default()
    });
    interlude(lua, host, || {
        welcome_packs(lua, host);
        emit(host, builtin::START, Data::Script(None));
        Ok(())
    })
}

/// Emits `migrate` for each game or mod whose version is new to the match.
pub fn migrate(lua: Lua, host: &Host) -> Read<()> {
    interlude(lua, host, || {
        for (name, from, to) in welcome_packs(lua, host) {
            lua.new_table(0, 3);
            lua.put(c"name", name);
            lua.put(c"from", from);
            lua.put(c"to", to);
            emit(host, builtin::MIGRATE, Data::Script(lua.payload(-1)));
            lua.pop(1);
        }
        Ok(())
    })
}

/// Gives new mods their tables, and returns the versions that have changed.
fn welcome_packs<'a>(lua: Lua, host: &'a Host) -> Vec<(&'a str, Option<String>, &'a str)> {
    let (mut changed, top) = (Vec::new(), lua.top());
    let ensure = |name: &str| {
        lua.push(name);
        if !lua.get(-2) {
            lua.pop(1);
            lua.new_table(0, 0);
            lua.push(name);
            lua.copy(-2);
            lua.set(-4);
        }
    };
    for pack in &host.rules.packs[1..] {
        let version = if pack.role == Role::Game {
            &host.content().game.version
        } else {
            &pack.version
        };
        let before = host
            .facts
            .borrow_mut()
            .versions
            .insert(pack.name.clone(), version.clone());
        if before.is_none() {
            lua.push(host.state.get());
            ensure("mods");
            if pack.role == Role::Mod && lua.is_table(-1) {
                ensure(&pack.name);
            }
            lua.set_top(top);
        }
        if before.as_ref() != Some(version) {
            changed.push((&*pack.name, before, &**version));
        }
    }
    changed
}

pub fn tick(lua: Lua, host: &Host, input: &Input) -> Read<()> {
    {
        let facts = &mut *host.facts.borrow_mut();
        std::mem::swap(&mut facts.input, &mut facts.previous_input);
        facts.input.0.clone_from(&input.0);
    }
    host.world.borrow_mut().tick += 1;
    interlude(lua, host, || {
        let is_within_limits = |world: &crate::sim::World| {
            lua.overrun().is_none() && world.heard_count() <= limits::EVENTS_IN_A_TICK
        };
        if !host.world.borrow_mut().spread_sounds(is_within_limits) {
            check_budget(lua)?;
            return Err(stop(lua, &super::dispatch::too_many_events()));
        }
        drain(lua, host)?;
        fire_timers(lua, host)?;
        phase(lua, host, builtin::TICK)?;
        rounds(lua, host, "movement", || {
            Ok(host
                .world
                .borrow_mut()
                .move_round(|| lua.overrun().is_none()))
        })?;
        host.world.borrow_mut().expire_flames();
        rounds(lua, host, "blasts", || burn(lua, host))?;
        phase(lua, host, builtin::TICK_END)
    })?;
    host.glides
        .borrow_mut()
        .follow(&mut host.world.borrow_mut());
    Ok(())
}

fn phase(lua: Lua, host: &Host, event: EventId) -> Read<()> {
    testing::record_phase(host, event);
    visit(lua, host, event)?;
    drain(lua, host)
}

/// What their handlers emit waits until all have fired.
fn fire_timers(lua: Lua, host: &Host) -> Read<()> {
    loop {
        let Some(event) = host.world.borrow_mut().fire_timer() else {
            return drain(lua, host);
        };
        deliver(lua, host, &event)?;
    }
}

/// Repeats a round and delivers its events, until it has nothing to do and nothing to report.
fn rounds(lua: Lua, host: &Host, what: &str, round: impl Fn() -> Read<bool>) -> Read<()> {
    for count in 0..limits::CHAIN {
        let is_busy = round()?;
        if !is_busy && host.world.borrow().events.queue.is_empty() {
            return Ok(());
        }
        check_budget(lua)?;
        host.trace.is_deep.set(count >= 8);
        drain(lua, host)?;
    }
    Err(stop(
        lua,
        &format!(
            "handlers ask for {what} without end, past the limit of {} rounds in a tick",
            limits::CHAIN
        ),
    ))
}

fn burn(lua: Lua, host: &Host) -> Read<bool> {
    let lit = host
        .world
        .borrow_mut()
        .light_sparks(|| lua.overrun().is_none());
    check_budget(lua)?;
    for (slot, spark) in lit? {
        lua.push_payload(&spark.fields);
        let mirror = if lua.is_table(-1) {
            fields::push_copy(lua, spark.kind, -1)?
        } else {
            None
        };
        if spark.fields.is_none() {
            lua.new_table(0, 2);
        }
        lua.table(-1, "a blast's fields")?;
        lua.put(c"power", spark.power);
        lua.put(c"direction", spark.direction);
        fields::adopt(lua, slot, mirror)?;
        lua.pop(1);
    }
    Ok(host.world.borrow_mut().catch(|| lua.overrun().is_none()))
}

fn keep_checkpoints(lua: Lua, host: &Host) -> Read<()> {
    for _ in 0..limits::CHAIN {
        let mut facts = host.facts.borrow_mut();
        if let Some(forget) = facts.wants_to_go_back.take() {
            let kept = facts.checkpoints.len().saturating_sub(forget);
            facts.checkpoints.truncate(kept);
            let checkpoint = facts
                .checkpoints
                .last()
                .cloned()
                .ok_or("there is no checkpoint to go back to")?;
            drop(facts);
            lua.sweep();
            snapshot::go_back(lua, host, &checkpoint)?;
            emit(host, builtin::WENT_BACK, Data::Script(None));
            drain(lua, host)?;
            check_budget(lua)?;
            continue;
        }
        if std::mem::take(&mut facts.wants_checkpoint) {
            drop(facts);
            let checkpoint = snapshot::checkpoint(lua, host)?;
            let checkpoints = &mut host.facts.borrow_mut().checkpoints;
            checkpoints.push(checkpoint);
            checkpoints.drain(..checkpoints.len().saturating_sub(limits::CHECKPOINTS));
        }
        return Ok(());
    }
    Err(stop(lua, "the handlers of went_back go back without end"))
}
