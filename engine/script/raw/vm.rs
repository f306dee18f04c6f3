//! A Luau state, with its limits on memory and time.

use super::{Lua, watchdog::Alarm};
use crate::{
    limits,
    script::{atoms, failure, host::Host},
};
use mlua::ffi::*;
use std::{
    alloc::{self, Layout},
    cell::Cell,
    ffi::{c_char, c_int, c_void},
    marker::PhantomData,
    ptr::null_mut,
    rc::Rc,
    sync::Arc,
    time::Duration,
};

/// A limit that a script has passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Overrun {
    Time,
    Memory,
}

pub(super) struct Meter {
    used: Cell<usize>,
    exhausted: Cell<bool>,
    alarm: Arc<Alarm>,
}

impl Meter {
    /// Left for reporting the error.
    const RESERVE: usize = 16 << 20;

    /// The state must be one of a live [`Vm`].
    pub(super) unsafe fn of<'a>(state: *mut lua_State) -> &'a Self {
        let mut meter = null_mut();
        unsafe {
            lua_getallocf(state, &mut meter);
            &*meter.cast()
        }
    }

    pub(super) fn charge(&self, bytes: usize) {
        self.used.set(self.used.get().saturating_add(bytes));
        if self.used.get() > limits::SCRIPT_MEMORY - Self::RESERVE {
            self.exhaust();
        }
    }

    pub(super) fn release(&self, bytes: usize) {
        self.used.set(self.used.get() - bytes);
    }

    fn exhaust(&self) {
        self.exhausted.set(true);
        self.alarm.ring();
    }
}

unsafe extern "C" fn allocate(
    meter: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: the meter outlives the state, and Luau gives each block's true size.
    unsafe {
        let (meter, layout) = (&*meter.cast::<Meter>(), |size| {
            Layout::from_size_align_unchecked(size, 16)
        });
        if new > old && new - old > limits::SCRIPT_MEMORY.saturating_sub(meter.used.get()) {
            meter.exhaust();
            return null_mut();
        }
        let moved = match (block.is_null(), new) {
            (true, 0) => null_mut(),
            (true, _) => alloc::alloc(layout(new)),
            (false, 0) => {
                alloc::dealloc(block.cast(), layout(old));
                null_mut()
            }
            (false, _) => alloc::realloc(block.cast(), layout(old), new),
        };
        match new.checked_sub(old) {
            Some(1..) if moved.is_null() => meter.exhaust(),
            Some(more) => meter.charge(more),
            None => meter.release(old - new),
        }
        moved.cast()
    }
}

/// It is installed only while the alarm rings, so scripts within their budget pay nothing.
pub(super) unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, collector_phase: c_int) {
    let lua = Lua(state, PhantomData);
    if collector_phase < 0 {
        match failure::check_budget(lua) {
            Err(message) => lua.raise(&message),
            Ok(()) => lua.meter().alarm.silence(),
        }
    }
}

unsafe extern "C-unwind" fn atom(_: *mut lua_State, text: *const c_char, length: usize) -> i16 {
    // SAFETY: Luau passes a string's own bytes.
    atoms::find(unsafe { std::slice::from_raw_parts(text.cast(), length) })
}

unsafe extern "C-unwind" fn run_body(state: *mut lua_State) -> c_int {
    let lua = Lua(state, PhantomData);
    // SAFETY: `protect` passes its own closure, which lives until this returns.
    let body = unsafe { &mut *lua_tolightuserdata(state, 1).cast::<&mut dyn FnMut(Lua)>() };
    lua.set_top(0);
    body(lua);
    0
}

pub struct Vm {
    state: *mut lua_State,
    meter: Rc<Meter>,
    host: Rc<Host>,
    has_native_code: Cell<bool>,
}

impl Vm {
    /// The stack of a new state holds the error handler and `run_body` from then on.
    pub fn new(host: Host) -> Self {
        let host = Rc::new(host);
        let meter = Rc::new(Meter {
            used: Cell::new(0),
            exhausted: Cell::new(false),
            alarm: Alarm::new(),
        });
        // SAFETY: the host and the meter are dropped after the state is closed.
        unsafe {
            let state = lua_newstate(allocate, Rc::as_ptr(&meter).cast_mut().cast());
            assert!(!state.is_null(), "out of memory");
            let callbacks = lua_callbacks(state);
            (*callbacks).userdata = Rc::as_ptr(&host).cast_mut().cast();
            (*callbacks).useratom = Some(atom);
            meter.alarm.attach(callbacks);
            // All addresses print as 0.
            lua_setpointerencodekey(state, 0, 0, 0, 0);
            luaL_openlibs(state);
            Lua(state, PhantomData).push_function(c"", 0, failure::on_error);
            lua_pushcfunction(state, run_body);
            Self {
                state,
                meter,
                host,
                has_native_code: Cell::new(false),
            }
        }
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    /// Runs `body` on an empty stack. Returns false if an error was raised, after the handler saw it.
    pub fn protect(&self, mut body: impl FnMut(Lua)) -> bool {
        let mut body: &mut dyn FnMut(Lua) = &mut body;
        self.meter.exhausted.set(false);
        // SAFETY: see `new` for the stack's first two values.
        unsafe {
            lua_pushvalue(self.state, 2);
            lua_pushlightuserdata(self.state, (&raw mut body).cast());
            let status = lua_pcall(self.state, 1, 0, 1);
            self.meter.alarm.set(None);
            lua_settop(self.state, 2);
            status == LUA_OK
        }
    }

    /// Turns a chunk, and every function in it, into machine code where Luau can.
    pub fn compile_natively(&self, chunk: super::Ref) {
        // SAFETY: the generator is created once, and the chunk is a Lua function.
        self.protect(|lua| unsafe {
            if luau_codegen_supported() != 0 {
                if !self.has_native_code.replace(true) {
                    luau_codegen_create(lua.0);
                }
                lua.push(chunk);
                luau_codegen_compile(lua.0, -1);
            }
        });
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.meter.alarm.detach();
        // SAFETY: nothing else has the state any more.
        unsafe { lua_close(self.state) };
    }
}

impl<'a> Lua<'a> {
    #[inline]
    fn meter(self) -> &'a Meter {
        // SAFETY: every `Lua` comes from a live `Vm`.
        unsafe { Meter::of(self.0) }
    }

    /// Starts the budget afresh, or lifts it.
    pub fn allow(self, time: Option<Duration>) {
        self.meter().alarm.set(time);
    }

    #[inline]
    pub fn overrun(self) -> Option<Overrun> {
        let meter = self.meter();
        meter
            .exhausted
            .get()
            .then_some(Overrun::Memory)
            .or(meter.alarm.is_due().then_some(Overrun::Time))
    }

    /// Makes the running script stop at its next loop or call.
    pub fn interrupt(self) {
        self.meter().alarm.ring();
    }
}

#[unsafe(no_mangle)]
extern "C" fn gridwright_power(base: f64, exponent: f64) -> f64 {
    pxfm::f_pow(base, exponent)
}

#[unsafe(no_mangle)]
extern "C" fn gridwright_new_key(_: *mut lua_State, _: *const c_void) {}
