//! From a Lua error to a fault that names its file, line and mod.

use super::{
    host::Host,
    raw::{Frame, Lua, Overrun, Returns, Value, Vm},
};
use crate::{Fault, limits, packs::Role};
use std::cell::RefCell;

#[derive(Default)]
pub struct Failure {
    /// The error that reached the top.
    raised: RefCell<Option<Fault>>,
    /// A limit was passed. No `pcall` gets round it.
    fatal: RefCell<Option<Fault>>,
    /// The true place of the error that is being raised, where that is not the running line.
    blamed: RefCell<Option<Fault>>,
}

/// Runs `body` within the budget, and turns whatever goes wrong into a fault.
pub fn guard<T>(vm: &Vm, body: impl FnOnce(Lua, &Host) -> Result<T, String>) -> Result<T, Fault> {
    let (host, mut body, mut result) = (vm.host(), Some(body), None);
    vm.protect(|lua| {
        lua.allow(Some(host.budget.get()));
        let outcome = body.take().map(|body| body(lua, host));
        let within_memory = lua.overrun() != Some(Overrun::Memory) || check_budget(lua).is_ok();
        result = outcome
            .filter(|_| within_memory)
            .map(|outcome| outcome.map_err(|message| explain(lua, &message)));
    });
    let Failure {
        raised,
        fatal,
        blamed,
    } = &host.failure;
    blamed.take();
    match (fatal.take().or(raised.take()), result) {
        (Some(fault), _) => Err(fault),
        (None, Some(result)) => result,
        (None, None) => Err(Fault::new(memory())),
    }
}

/// Raises an error whose place is known better than the stack can tell.
pub fn blame(host: &Host, fault: Fault) -> String {
    let message = fault.message().to_owned();
    host.failure.blamed.replace(Some(fault));
    message
}

/// Fails the whole tick, whatever catches the error.
pub fn stop(lua: Lua, message: &str) -> String {
    let host = lua.host();
    if host.failure.fatal.borrow().is_none() {
        let fault = explain(lua, message);
        host.failure.fatal.replace(Some(
            host.trace.cycle(host).into_iter().fold(fault, Fault::note),
        ));
    }
    lua.interrupt();
    message.into()
}

fn memory() -> String {
    format!(
        "the scripts are past their limit of {} MB of memory",
        limits::SCRIPT_MEMORY >> 20
    )
}

#[inline]
pub fn check_budget(lua: Lua) -> Result<(), String> {
    match (lua.overrun(), lua.host().failure.fatal.borrow().is_some()) {
        (None, false) => return Ok(()),
        (_, true) => return Err("the script was stopped".into()),
        _ => {}
    }
    let seconds = lua.host().budget.get().as_secs_f32();
    Err(match lua.overrun() {
        Some(Overrun::Memory) => stop(lua, &memory()),
        _ => stop(
            lua,
            &format!(
                "the script was stopped at its limit of {seconds} s; is this an endless loop?"
            ),
        ),
    })
}

/// Sees each error that a script catches, so that none can hide a passed limit.
pub fn on_caught(lua: Lua, _: &Host) -> Returns {
    if lua
        .text(1)
        .is_some_and(|message| message.ends_with(b"stack overflow"))
    {
        return Err(stop(lua, &lua.stringify(1)));
    }
    check_budget(lua).map(|()| 0)
}

pub fn on_error(lua: Lua, host: &Host) -> Returns {
    if check_budget(lua).is_ok() {
        let message = match lua.value(1) {
            Value::Text(text) => {
                String::from_utf8_lossy(&text[..text.len().min(20_000)]).into_owned()
            }
            _ => format!("the script raised {} as an error", lua.describe(1)),
        };
        host.failure.raised.replace(Some(explain(lua, &message)));
    }
    Ok(0)
}

/// Splits `file:line: message`.
fn split_place<'m>(host: &Host, message: &'m str) -> Option<(Frame, &'m str)> {
    let (place, rest) = message.split_once(": ")?;
    let (file, line) = place.rsplit_once(':')?;
    let is_known = file == Frame::ENGINE
        || host
            .modules
            .try_borrow()
            .is_ok_and(|modules| modules.source(file).is_some());
    is_known.then_some((
        Frame {
            file: file.into(),
            line: line.parse().ok()?,
        },
        rest,
    ))
}

/// A fault at a line of a loaded script.
pub fn fault_at(host: &Host, frame: &Frame, message: &str) -> Fault {
    let source = host
        .modules
        .try_borrow()
        .ok()
        .and_then(|modules| modules.source(&frame.file).cloned());
    source.map_or_else(
        || Fault::new(message),
        |source| source.fault(frame.line, None, message),
    )
}

pub fn explain(lua: Lua, mut message: &str) -> Fault {
    let host = lua.host();
    let mut frames: Vec<Frame> = lua.frames().collect();
    frames.dedup();
    if frames.is_empty() {
        frames.extend(
            host.trace
                .last_handler(host)
                .map(|handler| handler.place.clone()),
        );
    }
    let mut place = None;
    while let Some((frame, rest)) = split_place(host, message) {
        (place, message) = (
            Some(frame)
                .filter(|frame| frame.file != Frame::ENGINE)
                .or(place),
            rest,
        );
    }
    let blamed = host
        .failure
        .blamed
        .take()
        .filter(|fault| message.ends_with(fault.message()));
    let place = if blamed.is_some() {
        None
    } else {
        place.or(frames.first().cloned())
    };
    let mut fault = match (blamed, &place) {
        (Some(fault), _) => fault,
        (None, Some(place)) => fault_at(host, place, message),
        (None, None) => Fault::new(message),
    };
    if message.ends_with("attempt to modify a readonly table") {
        fault = fault.note(
            "content, settings, the API and lists such as e.tags are read-only; change a copy, or assign a new list",
        );
    } else if message.ends_with("stack overflow") {
        fault = fault.note("a function calls itself without end");
    }
    let callers = frames.iter().skip(
        frames
            .iter()
            .position(|frame| Some(frame) == place.as_ref())
            .map_or(0, |at| at + 1),
    );
    for frame in callers.take(6) {
        fault = fault.note(format!("called from {frame}"));
    }
    let files = fault
        .file()
        .into_iter()
        .chain(frames.iter().map(|frame| &*frame.file));
    let mods = || {
        host.rules
            .packs
            .iter()
            .filter(|pack| pack.role == Role::Mod)
    };
    match files
        .filter_map(|file| mods().find(|pack| file.starts_with(&format!("mods/{}/", pack.name))))
        .next()
    {
        Some(pack) => fault.note(format!("in the mod {}", pack.name)),
        None => fault,
    }
}
