//! Delivering events to their handlers.

use super::{
    failure::{check_budget, stop},
    handlers::Handler,
    host::{Host, Phase},
    raw::{Lua, Ref},
    testing,
    trace::Logged,
    visits,
};
use crate::{
    limits,
    sim::{Data, Direction, Event, EventId, Heard, SelectorId, Slot, Subject, builtin},
};
use rustc_hash::FxHashSet;

/// For fewer entities than this, a list of them is not worth keeping.
const MANY: usize = 16;
const BATCH: usize = 16;

/// Delivers the queue's events, and those that they lead to.
pub fn drain(lua: Lua, host: &Host) -> Result<(), String> {
    loop {
        if matches!(host.world.borrow().events.queue.len(), waiting @ 256.. if waiting % BATCH == 0)
        {
            warm(lua, host);
        }
        let Some(event) = host.world.borrow_mut().events.queue.pop_front() else {
            break;
        };
        deliver(lua, host, &event)?;
    }
    let events = &mut host.world.borrow_mut().events;
    (events.depth, events.cause) = (0, 0);
    Ok(())
}

/// Reads the next events' entities. Here the reads overlap; later each would wait for the memory in turn.
fn warm(lua: Lua, host: &Host) {
    let (world, mut handles) = (host.world.borrow(), [Ref::default(); 2 * BATCH]);
    let subjects = world.events.queue.iter().flat_map(|event| &event.subjects);
    for (handle, subject) in handles.iter_mut().zip(subjects) {
        if let &Subject::Slot(slot) = subject {
            std::hint::black_box((world.entity(slot).alive, world.entity(slot).traits.priority));
            *handle = host.entities.handle(slot);
        }
    }
    handles.into_iter().for_each(|handle| lua.push(handle));
    lua.pop(handles.len() as i32);
}

pub fn push_subject(lua: Lua, subject: &Subject) {
    match subject {
        Subject::None => lua.push(()),
        Subject::Slot(slot) => lua.push_entity(*slot),
        Subject::Gone(token) => lua.push(Ref(token.key)),
    }
}

pub fn push_heard(lua: Lua, heard: &Heard) {
    lua.new_table(0, 4);
    lua.put(c"x", heard.source.0);
    lua.put(c"y", heard.source.1);
    lua.put(c"volume", heard.volume);
    lua.push_payload(&heard.data);
    lua.set_field(-2, c"data");
}

pub fn push_data(lua: Lua, data: &Data) {
    match *data {
        Data::Script(None) => lua.new_table(0, 0),
        Data::Script(ref payload) => lua.push_payload(payload),
        Data::Heard(ref heard) => push_heard(lua, heard),
        Data::Arrival(direction) => push_movement(lua, direction, None),
        Data::Hit {
            direction,
            blocked,
            edge,
        } => push_movement(lua, direction, Some((blocked, edge))),
    }
}

/// Copying a table is several times as quick as filling one, and there are few such tables.
fn push_movement(lua: Lua, direction: Direction, hit: Option<(bool, bool)>) {
    let variant = hit.map_or(4, |(blocked, edge)| {
        usize::from(blocked) + 2 * usize::from(edge)
    });
    let template = &lua.host().movement_data[direction as usize][variant];
    if !template.get().is_some() {
        lua.new_table(0, if hit.is_some() { 3 } else { 1 });
        lua.put(c"direction", direction);
        if let Some((blocked, edge)) = hit {
            lua.put(c"blocked", blocked);
            lua.put(c"edge", edge);
        }
        template.set(lua.take());
    }
    lua.push(template.get());
    lua.clone_table(-1);
    lua.replace(-2);
}

#[inline]
fn selects(lua: Lua, host: &Host, event: &Event, handler: &Handler) -> bool {
    let world = host.world.borrow();
    let matches = |(&selector, subject): (&SelectorId, &Subject)| match subject {
        Subject::None => false,
        Subject::Slot(slot) => {
            let entity = world.entity(*slot);
            entity.traits.is(selector) && (entity.alive || !builtin::needs_the_living(event.name))
        }
        Subject::Gone(token) => {
            lua.push(Ref(token.key));
            let is = lua.entity_is(lua.top(), selector) && !builtin::needs_the_living(event.name);
            lua.pop(1);
            is
        }
    };
    handler.selectors.iter().zip(&event.subjects).all(matches)
}

pub fn deliver(lua: Lua, host: &Host, event: &Event) -> Result<(), String> {
    let trace = &host.trace;
    trace.events_in_tick.set(trace.events_in_tick.get() + 1);
    if event.depth >= 8 {
        trace.is_deep.set(true);
    }
    if event.depth > limits::CHAIN {
        return Err(stop(
            lua,
            &format!(
                "events emit each other without end, past the limit of {} in a chain",
                limits::CHAIN
            ),
        ));
    } else if trace.events_in_tick.get() > limits::EVENTS_IN_A_TICK {
        return Err(stop(lua, &too_many_events()));
    } else if trace.events_in_tick.get().is_multiple_of(256) {
        check_budget(lua)?;
    }
    if host.build.instrumented {
        trace.emitted.borrow_mut().insert(event.name);
    }
    if host.bench.borrow().is_some() {
        testing::record(lua, event);
    }
    let mut ran = trace.log.borrow().is_some().then(Vec::new);
    let (list, top) = (host.handlers.borrow().of(event.name), lua.top());
    let (mut has_data, mut is_vetoed) = (false, false);
    for handler in list
        .iter()
        .flat_map(|list| list.iter())
        .filter(|handler| selects(lua, host, event, handler))
    {
        if handler.takes_data && !std::mem::replace(&mut has_data, true) {
            push_data(lua, &event.data);
        }
        {
            let events = &mut host.world.borrow_mut().events;
            (events.depth, events.cause) = (event.depth + 1, handler.number + 1);
        }
        ran.iter_mut().for_each(|ran| ran.push(handler.number));
        lua.push(handler.function);
        event.subjects[..handler.selectors.len()]
            .iter()
            .for_each(|subject| push_subject(lua, subject));
        if handler.takes_data {
            lua.copy(top + 1);
        }
        trace.work.set(trace.work.get() + 1);
        is_vetoed = trace.run(handler, || call(lua, handler));
        if is_vetoed {
            break;
        }
    }
    if event.name == builtin::ADD_SOUND && !is_vetoed {
        push_data(lua, &event.data);
        super::api::maps::add_sound(lua, host).map_err(|cause| format!("add_sound: {cause}"))?;
    }
    lua.set_top(top);
    if let Some(handlers) = ran {
        log(lua, host, event, handlers);
    }
    Ok(())
}

pub fn too_many_events() -> String {
    format!(
        "this tick is past its limit of {} events",
        limits::EVENTS_IN_A_TICK
    )
}

/// Calls a handler whose arguments are on the stack, and tells whether it skips the rest.
#[inline(always)]
fn call(lua: Lua, handler: &Handler) -> bool {
    lua.call(
        handler.selectors.len() as i32 + i32::from(handler.takes_data),
        handler.is_before.into(),
    );
    handler.is_before && {
        let is_false = !lua.is_nil(-1) && !lua.is_true(-1);
        lua.pop(1);
        is_false
    }
}

#[cold]
fn log(lua: Lua, host: &Host, event: &Event, handlers: Vec<u32>) {
    let describe = |subject| {
        push_subject(lua, subject);
        let name = (!lua.is_nil(-1)).then(|| lua.describe(-1));
        lua.pop(1);
        name
    };
    let subjects = event
        .subjects
        .iter()
        .filter_map(describe)
        .collect::<Vec<_>>()
        .join(", ");
    let tick = host.world.borrow().tick;
    if let Some(log) = &mut *host.trace.log.borrow_mut() {
        log.push_front(Logged {
            tick,
            event: event.name,
            subjects,
            cause: event.cause.checked_sub(1),
            handlers,
        });
        log.truncate(500);
    }
}

/// Runs the handlers of `tick`, `tick_end` or `draw`, each over all its entities.
pub fn visit(lua: Lua, host: &Host, event: EventId) -> Result<(), String> {
    let Some(list) = host.handlers.borrow().of(event) else {
        return Ok(());
    };
    let (mut skipped, mut slots) = (FxHashSet::default(), Vec::new());
    for handler in list.iter() {
        host.world.borrow_mut().events.cause = handler.number + 1;
        let call_for = |slot: Option<Slot>| {
            if host.phase.get() == Phase::Drawing {
                host.frame.borrow_mut().begin_handler();
            }
            lua.push(handler.function);
            slot.inspect(|&slot| lua.push_entity(slot));
            if handler.takes_data {
                lua.new_table(0, 0);
            }
            call(lua, handler)
        };
        slots.clear();
        if let Some(&selector) = handler.selectors.first() {
            let count = host.world.borrow().count(selector);
            if count >= MANY
                && event != builtin::DRAW
                && !handler.is_before
                && !handler.takes_data
                && skipped.is_empty()
            {
                host.trace.work.set(host.trace.work.get() + count as u64);
                host.trace.run(handler, || {
                    visits::visit_all(lua, host, selector, handler.function)
                });
                continue;
            }
            let world = host.world.borrow();
            slots.reserve(count);
            world.all(selector).for_each(|slot| slots.push(slot));
        }
        host.trace
            .work
            .set(host.trace.work.get() + 1 + slots.len() as u64);
        let skips_all = host.trace.run(handler, || {
            for &slot in &slots {
                let is_due = host.world.borrow().entity(slot).alive
                    && (skipped.is_empty() || !skipped.contains(&slot));
                if is_due && call_for(Some(slot)) {
                    skipped.insert(slot);
                }
            }
            handler.selectors.is_empty() && call_for(None)
        });
        if skips_all {
            break;
        }
    }
    check_budget(lua)
}
