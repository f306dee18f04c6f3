//! The time limit where there is no second thread. The VM always has an interrupt, which looks at
//! the clock now and then. It takes the place of `watchdog.rs`.

use super::shared::Shared;
use mlua::ffi::{lua_Callbacks, lua_State};
use std::{
    cell::Cell,
    ffi::c_int,
    ptr::null_mut,
    rc::Rc,
    time::{Duration, Instant},
};

const CALLS_BETWEEN_LOOKS: u32 = 64;
/// Time goes onto the timesheet once there is so much of it.
const BEAT: Duration = Duration::from_millis(50);
/// No more than this counts from one look to the next, so a tab that was suspended goes on.
const LONGEST_GAP: Duration = Duration::from_millis(500);

pub(super) type Interrupt = unsafe extern "C-unwind" fn(*mut lua_State, c_int);
pub(super) type SharedAlarm = Rc<Alarm>;

/// One VM's time limit.
pub(super) struct Alarm {
    /// `None` while the clock is stopped.
    time_left: Cell<Option<Duration>>,
    /// The time that is not on the timesheet yet.
    unnoted_time: Cell<Duration>,
    last_look: Cell<Instant>,
    calls_until_look: Cell<u32>,
    interrupt: Interrupt,
    /// They are null unless attached.
    callbacks: Cell<*mut lua_Callbacks>,
}

unsafe extern "C-unwind" fn poll(state: *mut lua_State, collector_phase: c_int) {
    if collector_phase < 0 {
        // SAFETY: this is the interrupt of a `Vm`, called outside the collector.
        unsafe { Shared::of(state).alarm.interrupt_if_due(state) };
    }
}

impl Alarm {
    pub fn new(interrupt: Interrupt) -> SharedAlarm {
        Rc::new(Self {
            time_left: Cell::new(None),
            unnoted_time: Cell::default(),
            last_look: Cell::new(Instant::now()),
            calls_until_look: Cell::new(0),
            interrupt,
            callbacks: Cell::new(null_mut()),
        })
    }

    /// # Safety
    /// The callbacks must stay in place until [`Self::detach`] has returned.
    pub unsafe fn attach(&self, callbacks: *mut lua_Callbacks) {
        self.callbacks.set(callbacks);
        self.silence();
    }

    pub fn detach(&self) {
        self.callbacks.set(null_mut());
    }

    /// Starts the clock afresh, or stops it.
    pub fn set(&self, time: Option<Duration>) {
        self.unnoted_time.take();
        self.resume(time);
    }

    fn resume(&self, time_left: Option<Duration>) {
        self.time_left.set(time_left);
        self.last_look.set(Instant::now());
    }

    #[inline]
    pub fn has_unnoted_time(&self) -> bool {
        self.unnoted_time.get() >= BEAT
    }

    /// Returns the time that the clock has run since the last call.
    pub fn take_unnoted_time(&self) -> Duration {
        self.unnoted_time.take()
    }

    /// Does some work with the clock stopped.
    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> T {
        self.look_at_clock();
        let time_left = self.time_left.take();
        let result = work();
        self.resume(time_left);
        result
    }

    fn look_at_clock(&self) {
        let now = Instant::now();
        let gap = (now - self.last_look.replace(now)).min(LONGEST_GAP);
        if let Some(left) = self.time_left.get() {
            self.time_left.set(Some(left.saturating_sub(gap)));
            self.unnoted_time.update(|time| time + gap);
        }
        if self.has_unnoted_time() {
            self.ring();
        }
        self.calls_until_look.set(CALLS_BETWEEN_LOOKS);
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        match self.calls_until_look.get() {
            0 => self.look_at_clock(),
            calls => self.calls_until_look.set(calls - 1),
        }
        self.time_left.get() == Some(Duration::ZERO)
    }

    /// Has the interrupt called at the script's next loop, call or return.
    pub fn ring(&self) {
        self.install(self.interrupt);
    }

    /// Lets a long call be stopped as a loop would be.
    ///
    /// # Safety
    /// The state must be the running thread of this alarm's VM, at a point where it may raise.
    pub unsafe fn interrupt_if_due(&self, state: *mut lua_State) {
        if self.is_due() {
            // SAFETY: the caller vouches for the state. -1 means that no collection is under way.
            unsafe { (self.interrupt)(state, -1) };
        }
    }

    pub fn silence(&self) {
        self.install(poll);
    }

    fn install(&self, function: Interrupt) {
        let callbacks = self.callbacks.get();
        if !callbacks.is_null() {
            // SAFETY: `detach` has not been called.
            unsafe { (*callbacks).interrupt = Some(function) };
        }
    }
}
