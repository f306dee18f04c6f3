//! Delivering events to their handlers.

use super::{
    event_data,
    failure::{check_budget, stop},
};
use crate::{
    limits,
    luau::Operand,
    script::{
        convert::{Read, entities, payloads},
        host::{Chain, Handler, Host, Lua, Observer},
    },
    sim::{ANY, Event, SelectorId, SelectorPair, Subject, builtin},
};
use std::{hint::black_box, rc::Rc};

/// With fewer events waiting than this, their entities are still in the processor's cache.
const LONG_QUEUE: usize = 256;
const PREFETCHED_EVENTS: usize = 16;
const EVENTS_BETWEEN_CHECKS: usize = 256;

/// Tells the simulation which of its events somebody handles, so that it makes no others.
pub fn subscribe(host: &Host) {
    let handlers = host.handlers.borrow();
    let wants_all = host
        .observer()
        .is_some_and(|observer| observer.wants_every_event());
    // The selectors after the kinds' are tags.
    let last_kind = host.content().kinds.names.len() as SelectorId;
    for (event, wanted) in (0..).zip(&mut host.world.borrow_mut().events.wanted) {
        let first_selector = |handler: &Rc<Handler>| match handler.selectors.first() {
            // A new entity's own tags are set after `spawn` is emitted.
            Some(&selector) if event != builtin::SPAWN || selector <= last_kind => selector,
            _ => ANY,
        };
        *wanted = handlers
            .of(event)
            .unwrap_or_default()
            .iter()
            .map(first_selector)
            .collect();
        wanted.sort_unstable();
        wanted.dedup();
        if wants_all || wanted.contains(&ANY) {
            *wanted = vec![ANY];
        }
    }
    let collisions = handlers.of(builtin::COLLIDE).unwrap_or_default();
    let mut pairs: Vec<_> = collisions.iter().map(|handler| pair_of(handler)).collect();
    pairs.extend(wants_all.then_some(SelectorPair::ANY));
    pairs.sort_unstable();
    pairs.dedup();
    host.world.borrow_mut().events.wanted_pairs = pairs;
}

fn pair_of(handler: &Handler) -> SelectorPair {
    let selector = |place: usize| handler.selectors.get(place).copied().unwrap_or(ANY);
    SelectorPair {
        mover: selector(0),
        other: selector(1),
    }
}

/// Delivers the queue's events, and those that they lead to.
pub fn drain(lua: &mut Lua) -> Read<()> {
    let host = lua.host();
    loop {
        let waiting = host.world.borrow().events.queue.len();
        if waiting >= LONG_QUEUE && waiting.is_multiple_of(PREFETCHED_EVENTS) {
            prefetch(lua);
        }
        let Some(event) = host.world.borrow_mut().next_event() else {
            break;
        };
        deliver(lua, &event)?;
    }
    let events = &mut host.world.borrow_mut().events;
    events.depth = 0;
    events.cause = 0;
    Ok(())
}

/// Reads the next events' entities. Here the reads overlap, where later each would wait for the
/// memory in turn.
fn prefetch(lua: &Lua) {
    let host = lua.host();
    let world = host.world.borrow();
    let mut handles = [None; 2 * PREFETCHED_EVENTS];
    let mut digest = 0;
    let subjects = world.events.queue.iter().flat_map(|event| &event.subjects);
    for (handle, subject) in handles.iter_mut().zip(subjects) {
        if let &Subject::Slot(slot) = subject {
            let entity = world.entity(slot);
            digest ^= u8::from(entity.alive) ^ entity.traits.priority as u8;
            *handle = host.entities.handles.get(slot as usize);
        }
    }
    for handle in handles.into_iter().flatten() {
        digest ^= lua.touch(handle);
    }
    black_box(digest);
}

pub fn too_many_events() -> String {
    format!(
        "this tick is past its limit of {} events",
        limits::EVENTS_IN_A_TICK
    )
}

#[inline]
fn count_event(lua: &Lua, event: &Event) -> Read<()> {
    let chain = &lua.host().chain;
    let count = chain.events_in_tick.get() + 1;
    chain.events_in_tick.set(count);
    if event.depth >= Chain::LONG {
        chain.is_long.set(true);
    }
    if event.depth > limits::CHAIN {
        let limit = limits::CHAIN;
        let message =
            format!("events emit each other without end, past the limit of {limit} in a chain");
        return Err(stop(lua, &message));
    }
    if count > limits::EVENTS_IN_A_TICK {
        return Err(stop(lua, &too_many_events()));
    }
    if count.is_multiple_of(EVENTS_BETWEEN_CHECKS) {
        check_budget(lua)?;
    }
    Ok(())
}

pub fn deliver(lua: &mut Lua, event: &Event) -> Read<()> {
    count_event(lua, event)?;
    let observer = lua.host().observer();
    lua.scope(|lua| {
        if let Some(observer) = &observer {
            observer.before_event(lua, event);
        }
        let is_vetoed = run_handlers(lua, event, observer.as_deref());
        if event.name == builtin::ADD_SOUND && !is_vetoed {
            add_sound(lua, event).map_err(|cause| format!("add_sound: {cause}"))?;
        }
        if let Some(observer) = &observer {
            observer.after_event(lua, event);
        }
        Ok(())
    })
}

fn add_sound(lua: &Lua, event: &Event) -> Read<()> {
    let sound = event_data::read_sound(lua, event_data::push(lua, &event.data))?;
    lua.host().change()?.sound(sound)
}

/// Returns whether a handler has vetoed the event.
#[inline]
fn run_handlers(lua: &mut Lua, event: &Event, observer: Option<&dyn Observer>) -> bool {
    let host = lua.host();
    let Some(handlers) = host.handlers.borrow().of(event.name) else {
        return false;
    };
    // The handlers share one table, so that each sees what those before it have changed.
    let mut data = None;
    for handler in handlers.iter() {
        if !selects(lua, event, handler) {
            continue;
        }
        let mut arguments = [Operand::NIL; 3];
        let mut count = handler.selectors.len();
        for (argument, subject) in arguments.iter_mut().zip(&event.subjects[..count]) {
            *argument = entities::subject_operand(lua, subject);
        }
        if handler.takes_data {
            arguments[count] =
                (*data.get_or_insert_with(|| event_data::push(lua, &event.data))).into();
            count += 1;
        }
        {
            let events = &mut host.world.borrow_mut().events;
            events.depth = event.depth + 1;
            events.cause = handler.number + 1;
        }
        host.chain.note(handler.number, 1);
        if observed(observer, handler, || {
            call(lua, handler, &arguments[..count])
        }) {
            return true;
        }
    }
    false
}

#[inline]
fn selects(lua: &mut Lua, event: &Event, handler: &Handler) -> bool {
    let world = lua.host().world.borrow();
    let takes_the_removed = || !builtin::needs_the_living(event.name);
    handler
        .selectors
        .iter()
        .zip(&event.subjects)
        .all(|(&selector, subject)| match subject {
            Subject::None => false,
            Subject::Slot(slot) => {
                let entity = world.entity(*slot);
                entity.traits.is(selector) && (entity.alive || takes_the_removed())
            }
            Subject::Gone(token) => lua.scope(|lua| {
                let entity = lua.push(payloads::token_operand(token));
                takes_the_removed() && entities::matches(lua, entity, selector)
            }),
        })
}

/// Tells the observer, if there is one, before and after a handler's work.
#[inline(always)]
pub(super) fn observed<T>(
    observer: Option<&dyn Observer>,
    handler: &Handler,
    work: impl FnOnce() -> T,
) -> T {
    if let Some(observer) = observer {
        observer.before_handler(handler);
    }
    let result = work();
    if let Some(observer) = observer {
        observer.after_handler(handler);
    }
    result
}

/// Calls a handler, and returns whether it vetoes: a `before` handler does so by returning `false`.
#[inline(always)]
pub(super) fn call(lua: &mut Lua, handler: &Handler, arguments: &[Operand]) -> bool {
    if !handler.is_before {
        let [] = lua.call(&*handler.function, arguments);
        return false;
    }
    lua.scope(|lua| {
        let [answer] = lua.call(&*handler.function, arguments);
        !answer.is_nil() && !answer.is_truthy()
    })
}
