//! `on` and `before`.

use super::Namespace;
use crate::{
    limits,
    luau::{NOTHING, Returns},
    script::{
        convert::Read,
        host::{Handler, LIBRARY, Lua},
    },
    sim::{EventId, builtin},
};
use std::rc::Rc;

pub fn install(globals: Namespace) {
    globals.add(c"on", |lua| register(lua, false));
    globals.add(c"before", |lua| register(lua, true));
}

/// How many entities an event has, and the words for that.
fn most_selectors(event: EventId) -> (usize, &'static str) {
    use builtin::*;
    match event {
        START | WENT_BACK | MIGRATE => (0, "no selector"),
        TICK | TICK_END | DRAW | SPAWN | REMOVE | ARRIVE | HEARD => (1, "one selector at most"),
        _ => (2, "two selectors at most"),
    }
}

fn register(lua: &mut Lua, is_before: bool) -> Returns {
    let host = lua.host();
    host.may_register()?;
    let event = lua.event(1)?;
    let last = lua.argument_count().max(2);
    let function = lua.function(last, "the last argument")?;
    let selectors = (2..last)
        .map(|argument| lua.selector(argument))
        .collect::<Read<Vec<_>>>()?;
    let (most, in_words) = most_selectors(event);
    if selectors.len() > most {
        return Err(format!("{} takes {in_words}", lua.describe(1)));
    }
    let modules = host.modules.borrow();
    let mut handlers = host.handlers.borrow_mut();
    let number = handlers.all.len();
    if number >= limits::HANDLERS {
        return Err(format!(
            "this is past the limit of {} handlers",
            limits::HANDLERS
        ));
    }
    handlers.add(Handler {
        number: number as u32,
        event,
        function: Rc::new(lua.keep(function)),
        takes_data: lua.takes_more_than(function, selectors.len()),
        selectors,
        is_before,
        location: lua.calls().locations().next().unwrap_or_default(),
        pack: modules.calling_game_or_mod(lua.calls()).unwrap_or(LIBRARY),
        module: modules.loading.last().cloned(),
    });
    NOTHING
}
