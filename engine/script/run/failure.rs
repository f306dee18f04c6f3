//! Running code in the VM, and turning whatever goes wrong into a fault.

use super::explain::{explain, note_cycle};
use super::time_limit;
use crate::{
    Fault, limits,
    luau::{Calls, NOTHING, Overrun, Returns, RunError, Vm, VmHost},
    script::{
        convert::Read,
        host::{Host, Lua, atoms},
    },
};

const LONGEST_MESSAGE: usize = 20_000;

impl VmHost for Host {
    fn atom(name: &[u8]) -> Option<u8> {
        atoms::find(name)
    }

    fn on_interrupt(&self, calls: Calls, overrun: Option<Overrun>) -> Result<(), String> {
        if self.failures.fatal.borrow().is_some() {
            return Err("the script was stopped".into());
        }
        let message = match overrun {
            None => return Ok(()),
            Some(Overrun::Memory) => out_of_memory(),
            Some(Overrun::Time) => {
                time_limit::message(self.budget.get().time, calls.slowest_work())
            }
        };
        note_fatal(self, calls, &message);
        Err(message)
    }

    fn on_error(lua: &mut Lua) {
        let failures = &lua.host().failures;
        if check_budget(lua).is_err() {
            if let Some(fatal) = failures.fatal.take() {
                // It is put back first, in case there is no memory left to look into it.
                failures.fatal.replace(Some(fatal.clone()));
                failures.fatal.replace(Some(show_observer(lua, fatal)));
            }
            return;
        }
        let message = match lua.argument(1).as_bytes() {
            Some(text) => {
                String::from_utf8_lossy(&text[..text.len().min(LONGEST_MESSAGE)]).into_owned()
            }
            None => format!("the script raised {} as an error", lua.describe(1)),
        };
        let fault = fault_here(lua, &message);
        failures.uncaught.replace(Some(show_observer(lua, fault)));
    }
}

fn show_observer(lua: &mut Lua, fault: Fault) -> Fault {
    match lua.host().observer() {
        Some(observer) => lua.outside_budget(|lua| observer.on_failure(lua, fault)),
        None => fault,
    }
}

fn out_of_memory() -> String {
    format!(
        "the scripts are past their limit of {} MB of memory",
        limits::SCRIPT_MEMORY >> 20
    )
}

fn note_fatal(host: &Host, calls: Calls, message: &str) {
    if host.failures.fatal.borrow().is_none() {
        let fault = note_cycle(host, explain(host, calls.locations(), message));
        host.failures.fatal.replace(Some(fault.past_limit()));
    }
}

/// A fault at the line that is running.
pub fn fault_here(lua: &Lua, message: &str) -> Fault {
    explain(lua.host(), lua.calls().locations(), message)
}

/// Runs scripts, within their limits on time and memory.
pub fn run_scripts<T>(vm: &Vm<Host>, body: impl FnOnce(&mut Lua) -> Read<T>) -> Result<T, Fault> {
    run_engine(vm, |lua| {
        lua.allow(lua.host().budget.get());
        let result = body(lua)?;
        // The last allocation may have passed the limit, with no interrupt to follow it.
        lua.collect_if_due();
        if lua.overrun() == Some(Overrun::Memory) {
            check_budget(lua)?;
        }
        Ok(result)
    })
}

/// Does the engine's own work, such as a snapshot, which the scripts' limits do not apply to.
pub fn run_engine<T>(vm: &Vm<Host>, body: impl FnOnce(&mut Lua) -> Read<T>) -> Result<T, Fault> {
    let host = vm.host();
    let outcome = vm.run(|lua| body(lua).map_err(|message| fault_here(lua, &message)));
    let fatal = host.failures.fatal.take();
    let uncaught = host.failures.uncaught.take();
    host.failures.blamed.take();
    match (outcome, fatal.or(uncaught)) {
        (Err(RunError::Panicked { message, locations }), _) => {
            let message = format!("the engine has failed here: {message}");
            Err(explain(host, locations, &message)
                .note("this is a bug in Gridwright; please report it"))
        }
        (_, Some(fault)) => Err(fault),
        (Ok(result), None) => result,
        (Err(RunError::OutOfMemory | RunError::Raised), None) => {
            Err(explain(host, [], &out_of_memory()).past_limit())
        }
    }
}

/// Gives the message to raise for a fault whose place is known better than the calls can tell.
pub fn blame(host: &Host, fault: Fault) -> String {
    let message = fault.message().to_owned();
    host.failures.blamed.replace(Some(fault));
    message
}

/// Fails the whole run, whatever catches the error. Gives the message to raise.
pub fn stop(lua: &Lua, message: &str) -> String {
    note_fatal(lua.host(), lua.calls(), message);
    lua.interrupt();
    message.into()
}

/// Fails if the scripts have passed a limit. Luau cannot interrupt Rust, so long work calls this.
#[inline]
pub fn check_budget(lua: &Lua) -> Read<()> {
    lua.collect_if_due();
    let host = lua.host();
    let overrun = lua.overrun();
    if overrun.is_none() && host.failures.fatal.borrow().is_none() {
        return Ok(());
    }
    lua.interrupt();
    host.on_interrupt(lua.calls(), overrun)
}

/// Sees each error that a script catches, so that none can hide a passed limit. Its second argument
/// tells whether the calls were deep, since a script may raise any text by itself.
pub fn on_caught(lua: &mut Lua) -> Returns {
    let message = lua.argument(1).as_bytes().unwrap_or_default();
    if message.ends_with(b"stack overflow") && lua.argument(2).is_truthy() {
        return Err(stop(lua, &String::from_utf8_lossy(message)));
    }
    check_budget(lua)?;
    NOTHING
}
