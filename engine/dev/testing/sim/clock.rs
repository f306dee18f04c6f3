//! Letting time pass in a test.

use super::slots::serve;
use crate::{
    dev::testing::context::TestContext,
    graphics::END_OF_TICK,
    limits,
    luau::{NOTHING, Returns},
    script::{
        api::Namespace,
        convert::Read,
        host::{Lua, Phase},
        run::{failure::stop, frame, slots, tick},
    },
    view::Frame,
};
use std::rc::Rc;

pub fn install(sim: Namespace) {
    sim.add(c"sim.tick", run_ticks);
    sim.add(c"sim.tick_until", tick_until);
    sim.add(c"sim.close", close);
}

/// Fails unless a test's own code is running, and not a handler or the top of the file.
pub fn between_ticks(lua: &Lua) -> Read<Rc<TestContext>> {
    if lua.host().phase.get() != Phase::Driving {
        return Err("call it from within it, before_each or after_each".into());
    }
    TestContext::of(lua.host())
}

/// Each tick has the budget that it would have in play, and the whole test a larger one.
pub fn renew_budget(lua: &Lua, context: &TestContext) -> Read<()> {
    lua.allow(lua.host().budget.get());
    context.collect_effects(lua.host());
    let searching = context.time_searching.get();
    let (time, limit, purpose) = match &*context.search.borrow() {
        Some(search) => {
            let time = searching + search.began.elapsed();
            (time, limits::SOLVER_SECONDS, " for sim.solve")
        }
        None => {
            let time = context.began.get().elapsed().saturating_sub(searching);
            (time, limits::TEST_SECONDS, "")
        }
    };
    if time.as_secs() >= limit {
        let message = format!("the test was stopped at its limit of {limit} s{purpose}");
        return Err(stop(lua, &message));
    }
    Ok(())
}

/// Delivers what the test has queued.
pub fn settle(lua: &mut Lua) -> Read<Rc<TestContext>> {
    let context = between_ticks(lua)?;
    tick::run_and_settle(lua, |_| Ok(()))?;
    serve(lua, &context)?;
    Ok(context)
}

/// Runs one tick.
pub fn step(lua: &mut Lua) -> Read<()> {
    let context = settle(lua)?;
    let input = context.input.borrow().clone();
    context.input.borrow_mut().settle();
    renew_budget(lua, &context)?;
    lua.scope(|lua| tick::tick(lua, &input))?;
    serve(lua, &context)?;
    let hooks = context.tick_hooks.borrow().clone();
    for hook in hooks {
        hook(lua, &input)?;
    }
    renew_budget(lua, &context)
}

pub fn draw(lua: &mut Lua) -> Read<Frame> {
    settle(lua)?;
    frame::draw(lua, END_OF_TICK)
}

fn close(lua: &mut Lua) -> Returns {
    let context = settle(lua)?;
    slots::close(lua)?;
    serve(lua, &context)?;
    NOTHING
}

fn run_ticks(lua: &mut Lua) -> Returns {
    let count = lua.optional(1, |count| {
        lua.whole(count, "the number of ticks", 0..=limits::TIMER_TICKS)
    })?;
    settle(lua)?;
    for _ in 0..count.unwrap_or(1) {
        step(lua)?;
    }
    NOTHING
}

/// Returns how many ticks it took.
fn tick_until(lua: &mut Lua) -> Returns {
    let condition = lua.function(1, "the first argument")?;
    let limit = lua.whole(2, "the limit", 0..=limits::TIMER_TICKS)?;
    settle(lua)?;
    for ticks in 0..=limit {
        if ticks > 0 {
            step(lua)?;
        }
        if lua.scope(|lua| lua.call::<1>(condition, &[])[0].is_truthy()) {
            return lua.give(ticks);
        }
    }
    Err(format!("it has not happened after {limit} ticks"))
}
