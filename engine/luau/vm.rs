//! A Luau state with its host, and running code in it.

use super::{
    calls::Calls,
    compiler,
    functions::NOTHING,
    library,
    location::Location,
    shared::{ALLOCATOR, Overrun, Shared},
    stack::Lua,
    timekeeping,
};
use mlua::ffi::*;
use std::{
    any::Any,
    cell::Cell,
    ffi::{c_char, c_int},
    marker::PhantomData,
    panic::{self, AssertUnwindSafe},
    ptr::null_mut,
    rc::Rc,
};

/// The program that a VM runs in. Bindings reach it through [`Lua::host`].
pub trait VmHost: Sized + 'static {
    /// A small number for a name that bindings often test for. Luau asks once for each string, and
    /// so the hot paths compare no text.
    fn atom(name: &[u8]) -> Option<u8>;

    /// Called when a script has passed its budget or was [interrupted](Lua::interrupt), and now and
    /// then besides. An error is raised in the script, and again wherever that tries to go on.
    fn on_interrupt(&self, calls: Calls, overrun: Option<Overrun>) -> Result<(), String>;

    /// Called with an error that nothing catches as its argument, while the calls that led to it
    /// are still there.
    fn on_error(lua: &mut Lua<Self>);
}

/// Why a run did not reach its end.
#[derive(Debug, PartialEq)]
pub enum RunError {
    /// A Lua error was raised, which the host has been shown.
    Raised,
    OutOfMemory,
    /// Rust code panicked, in this run or an earlier one. The VM will not run again.
    Panicked {
        message: String,
        /// Where the scripts were, innermost first.
        locations: Vec<Location>,
    },
}

/// The main thread's stack always holds these two functions, and nothing else between runs.
const ERROR_HANDLER: c_int = 1;
const BODY_RUNNER: c_int = 2;

thread_local! {
    static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
}

unsafe extern "C-unwind" {
    /// From `portable.h`.
    fn gridwright_is_native(state: *mut lua_State) -> c_int;
}

/// A Luau state. It stays on the thread that made it.
pub struct Vm<H: VmHost> {
    host: Rc<H>,
    shared: Rc<Shared>,
    has_panicked: Cell<bool>,
    /// Bindings were made for exactly this host, so no subtype may stand in for it.
    invariant: PhantomData<fn(H)>,
}

unsafe extern "C-unwind" fn interrupt<H: VmHost>(state: *mut lua_State, collector_phase: c_int) {
    if collector_phase >= 0 {
        return;
    }
    // SAFETY: Luau passes the running thread of a `Vm<H>`. Outside its collector it calls this only
    // where the stack holds every live value, and allows for a collection or an error.
    unsafe {
        let shared = Shared::of(state);
        if gridwright_is_native(state) != 0 {
            shared.has_run_machine_code.set(true);
        }
        timekeeping::note_running_work(state);
        if shared.meter.is_collection_due() {
            shared.collect(state);
        }
        let host = &*shared.host.cast::<H>();
        // A panic may leave only a binding's call unfinished, never a script's.
        let ask = || host.on_interrupt(Calls::new(state), shared.overrun());
        let answer = panic::catch_unwind(AssertUnwindSafe(ask));
        if let Err(message) = answer.unwrap_or_else(|payload| Err(panic_message(&*payload))) {
            lua_pushlstring_(state, message.as_ptr().cast(), message.len());
            lua_error(state);
        }
        shared.alarm.silence();
    }
}

unsafe extern "C-unwind" fn atom<H: VmHost>(
    _: *mut lua_State,
    text: *const c_char,
    length: usize,
) -> i16 {
    // SAFETY: Luau passes a string's own bytes.
    let name = unsafe { std::slice::from_raw_parts(text.cast(), length) };
    panic::catch_unwind(|| H::atom(name))
        .ok()
        .flatten()
        .map_or(-1, i16::from)
}

unsafe extern "C-unwind" fn run_body<H: VmHost>(state: *mut lua_State) -> c_int {
    // SAFETY: only a `Vm<H>` makes this function. The pointer is null unless `Vm::run` has just set
    // it to a closure that outlives this call, and it is used once.
    unsafe {
        let mut lua = Lua::<H>::enter(state);
        let body = lua
            .shared
            .body
            .replace(null_mut())
            .cast::<&mut dyn FnMut(&mut Lua<H>)>();
        if let Some(body) = body.as_mut() {
            body(&mut lua);
        }
        // This panics if the body has caught a panic, and so left Luau's calls unfinished.
        lua.top();
    }
    0
}

fn panic_message(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<&str>().copied();
    let text = text.or(payload.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("no message").into()
}

impl<H: VmHost> Vm<H> {
    /// A VM with the standard library in its globals. It panics if another is running on this
    /// thread, and aborts if there is no memory.
    pub fn new(host: H) -> Self {
        assert!(!IS_RUNNING.get(), "a VM was made while another was running");
        compiler::set_flags();
        let host = Rc::new(host);
        let shared = Shared::new(Rc::as_ptr(&host).cast(), interrupt::<H>);
        let pointer = Rc::as_ptr(&shared).cast_mut().cast();
        // SAFETY: the host and `shared` are dropped only after the state has closed. Pushing a
        // function works outside a call as it does within one.
        unsafe {
            let state = lua_newstate(ALLOCATOR, pointer);
            assert!(!state.is_null(), "there is no memory for a VM");
            let callbacks = lua_callbacks(state);
            (*callbacks).useratom = Some(atom::<H>);
            shared.state.set(state);
            shared.registry.set(lua_topointer(state, LUA_REGISTRYINDEX));
            shared.alarm.attach(callbacks);
            library::open(state);
            Lua::<H>::enter(state).new_function(c"", |lua| {
                H::on_error(lua);
                NOTHING
            });
            lua_pushcfunction(state, run_body::<H>);
        }
        Self {
            host,
            shared,
            has_panicked: Cell::new(false),
            invariant: PhantomData,
        }
    }

    pub fn host(&self) -> &H {
        &self.host
    }

    /// Whether a script has been seen to run as machine code.
    pub fn has_run_machine_code(&self) -> bool {
        self.shared.has_run_machine_code.get()
    }

    /// Runs `body` on an empty stack, with no budget until it [sets one](Lua::allow). It panics if
    /// a VM is already running on this thread, since values could then reach the wrong stack.
    pub fn run<T>(&self, body: impl FnOnce(&mut Lua<H>) -> T) -> Result<T, RunError> {
        if self.has_panicked.get() {
            let message = "the VM was used again after a panic".into();
            return Err(RunError::Panicked {
                message,
                locations: Vec::new(),
            });
        }
        assert!(!IS_RUNNING.replace(true), "a VM was run from within a run");
        let mut body = Some(body);
        let mut result = None;
        let status = self.call_protected(&mut |lua| {
            lua.collect_if_due();
            result = body.take().map(|body| body(lua));
        });
        IS_RUNNING.set(false);
        self.shared.alarm.set(None);
        self.shared.meter.replace_limit(None);
        match (status?, result) {
            (LUA_OK, Some(result)) => Ok(result),
            (LUA_ERRMEM, _) => Err(RunError::OutOfMemory),
            _ => Err(RunError::Raised),
        }
    }

    /// Returns Luau's status.
    fn call_protected(&self, mut body: &mut dyn FnMut(&mut Lua<H>)) -> Result<c_int, RunError> {
        let shared = &*self.shared;
        let state = shared.state.get();
        shared.meter.forgive();
        if shared.has_machine_code.get() && !shared.has_run_machine_code.get() {
            // The interrupt looks at what is running.
            shared.alarm.ring();
        }
        shared.body.set((&raw mut body).cast());
        // `lua_pcall` catches every C++ exception, and lets a panic pass.
        // SAFETY: the state is open and idle, and its stack has room for one more value.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| unsafe {
            lua_pushvalue(state, BODY_RUNNER);
            let status = lua_pcall(state, 0, 0, ERROR_HANDLER);
            lua_settop(state, BODY_RUNNER);
            status
        }));
        shared.body.set(null_mut());
        outcome.map_err(|payload| {
            self.has_panicked.set(true);
            // SAFETY: the panic has left the calls as they were, and nothing will change them.
            let locations = unsafe { Calls::new(state) }.locations().collect();
            RunError::Panicked {
                message: panic_message(&*payload),
                locations,
            }
        })
    }
}

impl<H: VmHost> Drop for Vm<H> {
    fn drop(&mut self) {
        self.shared.alarm.detach();
        let state = self.shared.state.replace(null_mut());
        // SAFETY: no run is in progress, and references now find that the state has gone.
        unsafe {
            (*lua_callbacks(state)).onfree = None;
            lua_close(state);
        }
    }
}
