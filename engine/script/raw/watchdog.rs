//! One thread that interrupts scripts whose time is up.
//!
//! It counts its own beats and not the clock, so a process that was suspended has used no budget.

use mlua::ffi::lua_Callbacks;
use std::{
    ptr::null_mut,
    sync::{
        Arc, Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicI64, AtomicPtr, Ordering::Relaxed},
    },
    time::Duration,
};

const BEAT: Duration = Duration::from_millis(50);

fn alarms() -> MutexGuard<'static, Vec<Arc<Alarm>>> {
    static ALARMS: Mutex<Vec<Arc<Alarm>>> = Mutex::new(Vec::new());
    ALARMS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch() {
    loop {
        std::thread::sleep(BEAT);
        for alarm in alarms()
            .iter()
            .filter(|alarm| alarm.beats_left.fetch_sub(1, Relaxed) <= 1)
        {
            alarm.ring();
        }
    }
}

pub struct Alarm {
    beats_left: AtomicI64,
    /// The state's `interrupt` field, which Luau lets any thread set.
    hook: AtomicPtr<*mut ()>,
}

impl Alarm {
    pub fn new() -> Arc<Self> {
        static WATCHDOG: Once = Once::new();
        WATCHDOG.call_once(|| drop(std::thread::spawn(watch)));
        Arc::new(Self {
            beats_left: AtomicI64::new(i64::MAX),
            hook: AtomicPtr::default(),
        })
    }

    /// The callbacks must stay in place until `detach`.
    pub unsafe fn attach(self: &Arc<Self>, callbacks: *mut lua_Callbacks) {
        self.hook
            .store(unsafe { &raw mut (*callbacks).interrupt }.cast(), Relaxed);
        alarms().push(self.clone());
    }

    pub fn detach(self: &Arc<Self>) {
        alarms().retain(|other| !Arc::ptr_eq(self, other));
        self.hook.store(null_mut(), Relaxed);
    }

    pub fn set(&self, time: Option<Duration>) {
        self.beats_left.store(
            time.map_or(i64::MAX, |time| time.div_duration_f32(BEAT) as i64),
            Relaxed,
        );
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.beats_left.load(Relaxed) <= 0
    }

    pub fn ring(&self) {
        self.install(super::vm::interrupt as *mut ());
    }

    pub fn silence(&self) {
        self.install(null_mut());
    }

    fn install(&self, function: *mut ()) {
        let hook = self.hook.load(Relaxed);
        if !hook.is_null() {
            // SAFETY: the watchdog holds the list's lock here, so `detach` cannot have returned.
            unsafe { AtomicPtr::from_ptr(hook) }.store(function, Relaxed);
        }
    }
}
