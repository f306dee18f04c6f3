//! One thread that interrupts scripts whose time is up.
//!
//! It counts its own beats and not the clock, so a process that was suspended has used no budget.

use mlua::ffi::{lua_Callbacks, lua_State};
use std::{
    ffi::c_int,
    ptr::null_mut,
    sync::{
        Arc, Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicI64, AtomicPtr, AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

const BEAT: Duration = Duration::from_millis(50);
const NEVER: i64 = i64::MAX;

pub(super) type Interrupt = unsafe extern "C-unwind" fn(*mut lua_State, c_int);

pub(super) type SharedAlarm = Arc<Alarm>;

fn alarms() -> MutexGuard<'static, Vec<Arc<Alarm>>> {
    static ALARMS: Mutex<Vec<Arc<Alarm>>> = Mutex::new(Vec::new());
    ALARMS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch() {
    loop {
        std::thread::sleep(BEAT);
        for alarm in alarms().iter() {
            // It rings at every beat, so that the interrupt can note what has taken the time.
            if alarm.beats_left.fetch_sub(1, Relaxed) < NEVER / 2 {
                alarm.unnoted_beats.fetch_add(1, Relaxed);
                alarm.ring();
            }
        }
    }
}

/// One VM's time limit. The VM has an interrupt only while its alarm rings, which is once in
/// a beat, so a script pays next to nothing for its limits.
pub(super) struct Alarm {
    beats_left: AtomicI64,
    /// The beats that are not on the timesheet yet.
    unnoted_beats: AtomicU32,
    interrupt: Interrupt,
    /// The VM's `interrupt` field, which Luau lets any thread set. It is null unless attached.
    field: AtomicPtr<*mut ()>,
}

impl Alarm {
    pub fn new(interrupt: Interrupt) -> SharedAlarm {
        static WATCHDOG: Once = Once::new();
        WATCHDOG.call_once(|| {
            std::thread::spawn(watch);
        });
        Arc::new(Self {
            beats_left: AtomicI64::new(NEVER),
            unnoted_beats: AtomicU32::new(0),
            interrupt,
            field: AtomicPtr::default(),
        })
    }

    /// # Safety
    /// The callbacks must stay in place until [`Self::detach`] has returned.
    pub unsafe fn attach(self: &Arc<Self>, callbacks: *mut lua_Callbacks) {
        // SAFETY: the caller vouches for the pointer.
        let field = unsafe { &raw mut (*callbacks).interrupt };
        self.field.store(field.cast(), Relaxed);
        alarms().push(self.clone());
    }

    pub fn detach(self: &Arc<Self>) {
        alarms().retain(|other| !Arc::ptr_eq(self, other));
        self.field.store(null_mut(), Relaxed);
    }

    /// Starts the clock afresh, or stops it.
    pub fn set(&self, time: Option<Duration>) {
        let beats = time.map_or(NEVER, |time| time.div_duration_f32(BEAT) as i64);
        self.beats_left.store(beats, Relaxed);
        self.unnoted_beats.store(0, Relaxed);
    }

    #[inline]
    pub fn has_unnoted_time(&self) -> bool {
        self.unnoted_beats.load(Relaxed) > 0
    }

    /// Returns the time that the clock has run since the last call.
    pub fn take_unnoted_time(&self) -> Duration {
        BEAT * self.unnoted_beats.swap(0, Relaxed)
    }

    /// Does some work with the clock stopped.
    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> T {
        let beats_left = self.beats_left.swap(NEVER, Relaxed);
        let result = work();
        self.beats_left.store(beats_left, Relaxed);
        result
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.beats_left.load(Relaxed) <= 0
    }

    /// Has the interrupt called at the script's next loop, call or return.
    pub fn ring(&self) {
        self.install(self.interrupt as *mut ());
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
        self.install(null_mut());
    }

    fn install(&self, function: *mut ()) {
        let field = self.field.load(Relaxed);
        if !field.is_null() {
            // SAFETY: this is the VM's own thread, or else the watchdog with the list's lock held.
            // Either way `detach` has not returned.
            unsafe { AtomicPtr::from_ptr(field) }.store(function, Relaxed);
        }
    }
}
