//! What Rust keeps beside one Luau state, and the callbacks that Luau makes to it.

use super::{
    identity::{Identities, Identity},
    layout,
    memory::Meter,
    timesheet::Timesheet,
    watchdog::{Alarm, Interrupt, SharedAlarm},
};
use mlua::ffi::*;
use std::{
    alloc::{self, Layout},
    any::TypeId,
    cell::{Cell, RefCell},
    ffi::c_void,
    ptr::null_mut,
    rc::{Rc, Weak},
    time::Duration,
};

/// How many kinds of userdata a VM can have.
pub(super) const TAGS: usize = 4;

/// What a script may use.
#[derive(Clone, Copy)]
pub struct Budget {
    pub time: Duration,
    /// Garbage does not count.
    pub live_bytes: usize,
}

/// The part of its budget that a script has passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overrun {
    Time,
    Memory,
}

pub(super) struct Shared {
    /// The main thread. It is null before the state is made, and from when it starts to close.
    pub state: Cell<*mut lua_State>,
    /// The address of its registry, which never moves.
    pub registry: Cell<*const c_void>,
    pub host: *const (),
    pub meter: Meter,
    pub alarm: SharedAlarm,
    pub timesheet: RefCell<Timesheet>,
    pub identities: RefCell<Identities>,
    /// The Rust type of each tag's userdata.
    pub classes: [Cell<Option<TypeId>>; TAGS],
    /// The closure that `Vm::run` is about to call, or null.
    pub body: Cell<*mut ()>,
    pub has_machine_code: Cell<bool>,
    pub has_run_machine_code: Cell<bool>,
    this: Weak<Self>,
}

impl Shared {
    pub fn new(host: *const (), interrupt: Interrupt) -> Rc<Self> {
        Rc::new_cyclic(|this| Self {
            state: Cell::new(null_mut()),
            registry: Cell::new(std::ptr::null()),
            host,
            meter: Meter::default(),
            alarm: Alarm::new(interrupt),
            timesheet: RefCell::default(),
            identities: RefCell::default(),
            classes: Default::default(),
            body: Cell::new(null_mut()),
            has_machine_code: Cell::new(false),
            has_run_machine_code: Cell::new(false),
            this: this.clone(),
        })
    }

    /// # Safety
    /// The state must belong to a `Vm` that outlives `'a`.
    #[inline]
    pub unsafe fn of<'a>(state: *mut lua_State) -> &'a Self {
        // SAFETY: `Vm::new` has set the pointer.
        unsafe { &*layout::allocator_data(state).cast() }
    }

    pub fn share(&self) -> Rc<Self> {
        self.this.upgrade().expect("whoever lent this holds it")
    }

    #[inline]
    pub fn overrun(&self) -> Option<Overrun> {
        if self.meter.is_exhausted() {
            Some(Overrun::Memory)
        } else if self.alarm.is_due() {
            Some(Overrun::Time)
        } else {
            None
        }
    }

    pub fn charge(&self, bytes: usize) {
        self.meter.charge(bytes);
        if self.meter.is_collection_due() {
            self.alarm.ring();
        }
    }

    /// Collects all garbage, which takes nothing from the script's time.
    ///
    /// # Safety
    /// The state must be the running thread of this VM, at a point where its collector may run.
    pub unsafe fn collect(&self, state: *mut lua_State) {
        // SAFETY: the caller vouches for the state.
        self.alarm
            .paused(|| unsafe { lua_gc(state, LUA_GCCOLLECT, 0) });
        self.meter.note_collection();
    }

    /// Gives an object an identity by one of the methods of [`Identities`].
    pub fn identify(
        &self,
        address: *const c_void,
        method: fn(&mut Identities, usize) -> Identity,
    ) -> Identity {
        let mut identities = self.identities.borrow_mut();
        if identities.is_empty() {
            self.watch_frees(true);
        }
        method(&mut identities, address.addr())
    }

    pub fn forget_identity(&self, address: *const c_void) {
        let mut identities = self.identities.borrow_mut();
        identities.forget(address.addr());
        if identities.is_empty() {
            self.watch_frees(false);
        }
    }

    /// Most scripts give no object an identity, and so pay nothing when memory is freed.
    fn watch_frees(&self, is_on: bool) {
        let state = self.state.get();
        if !state.is_null() {
            // SAFETY: the state is open, and the watchdog touches only another field.
            unsafe { (*lua_callbacks(state)).onfree = is_on.then_some(on_free) };
        }
    }
}

unsafe extern "C-unwind" fn on_free(state: *mut lua_State, block: *mut c_void) {
    // SAFETY: Luau passes a thread of a VM that is still there.
    unsafe { Shared::of(state) }.forget_identity(block);
}

/// `portable.h` calls this when an object becomes a key.
#[unsafe(no_mangle)]
unsafe extern "C" fn gridwright_new_key(state: *mut lua_State, address: *const c_void) {
    // An embedder may have states of its own, made by mlua, which share this build of Luau.
    // SAFETY: Luau passes its running thread, and one with our allocator belongs to a `Vm`.
    unsafe {
        let allocator = lua_getallocf(state, null_mut());
        if std::ptr::fn_addr_eq(allocator, ALLOCATOR) {
            Shared::of(state).identify(address, Identities::renew);
        }
    }
}

/// A static, so that the function has one address.
pub(super) static ALLOCATOR: lua_Alloc = allocate;

unsafe extern "C" fn allocate(
    shared: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    // SAFETY: the VM keeps `Shared` until its state has closed.
    let shared = unsafe { &*shared.cast::<Shared>() };
    let old_size = if block.is_null() { 0 } else { old_size };
    let is_allowed = new_size <= old_size || shared.meter.allows(new_size - old_size);
    // SAFETY: Luau gives the true size of a block that came from here.
    let moved = if is_allowed {
        unsafe { resize(block.cast(), old_size, new_size) }
    } else {
        null_mut()
    };
    if moved.is_null() && new_size > 0 {
        shared.meter.exhaust();
        shared.alarm.ring();
    } else {
        shared.meter.release(old_size);
        shared.charge(new_size);
    }
    moved.cast()
}

/// Allocates, frees or moves a block. Returns null for a size of 0, or if there is no memory.
///
/// # Safety
/// The block must be null, or have come from here with the size `old_size`.
unsafe fn resize(block: *mut u8, old_size: usize, new_size: usize) -> *mut u8 {
    let layout = |size| Layout::from_size_align(size, 16);
    let (Ok(old), Ok(new)) = (layout(old_size), layout(new_size)) else {
        return null_mut();
    };
    // SAFETY: no block of size 0 is asked for, and the caller vouches for the old layout.
    unsafe {
        match (block.is_null(), new_size) {
            (true, 0) => null_mut(),
            (true, _) => alloc::alloc(new),
            (false, 0) => {
                alloc::dealloc(block, old);
                null_mut()
            }
            (false, _) => alloc::realloc(block, old, new_size),
        }
    }
}
