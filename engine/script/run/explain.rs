//! From an error's message to a fault that names its file, line and mod.
//!
//! Errors can come while the host is borrowed, so whatever is borrowed is left out.

use super::{
    libraries,
    ownership::{describe_pack, pack_of_script, users_line},
};
use crate::{
    Fault,
    luau::{ENGINE_CHUNK, Location},
    packs::Role,
    script::host::{Handler, Host},
};

const CALLERS_SHOWN: usize = 6;

/// How a message ends, and what helps with it.
const ADVICE: [(&str, &str); 2] = [
    (
        "attempt to modify a readonly table",
        "content, settings, the API and lists such as e.tags are read-only; \
         change a copy, or assign a new list",
    ),
    ("stack overflow", "a function calls itself without end"),
];

/// `calls` is where the scripts are, innermost first.
pub fn explain(host: &Host, calls: impl IntoIterator<Item = Location>, message: &str) -> Fault {
    let mut calls: Vec<_> = calls.into_iter().collect();
    calls.dedup();
    if calls.is_empty() {
        calls.extend(last_handler_location(host));
    }
    let (named, cause) = split_locations(host, message);
    let blamed = host
        .failures
        .blamed
        .take()
        .filter(|fault| cause.ends_with(fault.message()));
    let is_blamed = blamed.is_some();
    let (mut fault, callers) = match (blamed, named.as_ref().or(calls.first())) {
        (Some(fault), _) => (fault, &calls[..]),
        (None, Some(location)) => {
            let first_caller = calls
                .iter()
                .position(|call| call == location)
                .map_or(0, |at| at + 1);
            (fault_at(host, location, cause), &calls[first_caller..])
        }
        (None, None) => (Fault::new(cause), &calls[..]),
    };
    for (ending, advice) in ADVICE {
        if cause.ends_with(ending) {
            fault = fault.note(advice);
        }
    }
    fault = libraries::advise(host, fault);
    if !is_blamed {
        fault = lead_with_users_line(host, fault, callers);
    }
    for caller in callers.iter().take(CALLERS_SHOWN) {
        fault = fault.note(format!("called from {caller}"));
    }
    let mut files = fault
        .file()
        .into_iter()
        .chain(calls.iter().map(|call| &*call.file));
    match files.find_map(|file| mod_of(host, file)) {
        Some(name) => fault.note(format!("in the mod {name}")),
        None => fault,
    }
}

fn lead_with_users_line(host: &Host, fault: Fault, callers: &[Location]) -> Fault {
    let Some(file) = fault.file() else {
        return fault;
    };
    let rules = &host.rules;
    let (Some(line), Some(inner)) = (
        users_line(rules, file, callers),
        pack_of_script(rules, file),
    ) else {
        return fault;
    };
    let label = match pack_of_script(rules, &line.file) {
        Some(outer) if outer.name == inner.name => "this call fails inside a library".into(),
        _ => format!("this call fails inside {}", describe_pack(inner)),
    };
    fault.led_by(fault_at(host, line, &label))
}

fn last_handler_location(host: &Host) -> Option<Location> {
    let handlers = host.handlers.try_borrow().ok()?;
    Some(
        handlers
            .all
            .get(host.chain.last_handler.get()? as usize)?
            .location
            .clone(),
    )
}

fn mod_of<'h>(host: &'h Host, file: &str) -> Option<&'h str> {
    let (folder, _) = file.strip_prefix("mods/")?.split_once('/')?;
    let pack = host
        .rules
        .packs
        .iter()
        .find(|pack| pack.role == Role::Mod && pack.name == folder)?;
    Some(&pack.name)
}

/// An error that is raised again gets one more `file:line: ` in front. This gives the place where it
/// was first raised, and the cause.
fn split_locations<'m>(host: &Host, mut message: &'m str) -> (Option<Location>, &'m str) {
    let mut innermost = None;
    while let Some((location, rest)) = split_location(host, message) {
        if location.file != ENGINE_CHUNK {
            innermost = Some(location);
        }
        message = rest;
    }
    (innermost, message)
}

fn split_location<'m>(host: &Host, message: &'m str) -> Option<(Location, &'m str)> {
    let (place, rest) = message.split_once(": ")?;
    let (file, line) = place.rsplit_once(':')?;
    if file != ENGINE_CHUNK {
        host.modules.try_borrow().ok()?.source(file)?;
    }
    Some((
        Location {
            file: file.into(),
            line: line.parse().ok()?,
        },
        rest,
    ))
}

/// A fault at a line of a script that has been loaded.
pub fn fault_at(host: &Host, location: &Location, message: &str) -> Fault {
    let modules = host.modules.try_borrow().ok();
    match modules
        .as_ref()
        .and_then(|modules| modules.source(&location.file))
    {
        Some(source) => source.fault(location.line, None, message),
        None => Fault::new(message),
    }
}

/// Names the cycle of handlers that is running, if there is one.
pub fn note_cycle(host: &Host, mut fault: Fault) -> Fault {
    let (Ok(world), Ok(handlers)) = (host.world.try_borrow(), host.handlers.try_borrow()) else {
        return fault;
    };
    let numbers = host.chain.repeating();
    let members: Vec<&Handler> = numbers
        .iter()
        .filter_map(|&number| Some(&**handlers.all.get(number as usize)?))
        .collect();
    let Some(first) = members.first() else {
        return fault;
    };
    let event_of = |handler: &&Handler| world.events.names.name(handler.event);
    let events: Vec<_> = members.iter().chain([first]).map(event_of).collect();
    fault = fault.note(format!("the cycle is {}", events.join(" → ")));
    for handler in &members {
        fault = fault.note(format!(
            "{} is handled at {}",
            event_of(handler),
            handler.location
        ));
    }
    fault
}
