//! Filling in the timesheet.

use super::{
    calls::Calls,
    shared::Shared,
    timesheet::{TimeSpent, Work},
};
use mlua::ffi::lua_State;

/// Gives the time that has not been noted to whatever is running.
///
/// # Safety
/// The state must be the running thread of a `Vm`.
#[cold]
pub(super) unsafe fn note_running_work(state: *mut lua_State) {
    // SAFETY: the caller vouches for the state, and no call returns meanwhile.
    let calls = unsafe { Calls::new(state) };
    calls.note_time(|| calls.running_work());
}

impl Calls<'_> {
    #[inline]
    fn shared(&self) -> &Shared {
        // SAFETY: the thread is a `Vm`'s, and outlives this.
        unsafe { Shared::of(self.state) }
    }

    #[inline]
    fn note_time(self, work: impl FnOnce() -> Option<Work>) {
        let shared = self.shared();
        if shared.alarm.has_unnoted_time() {
            let time = shared.alarm.take_unnoted_time();
            if let Some(work) = work() {
                shared.timesheet.borrow_mut().add(work, time);
            }
        }
    }

    /// Call it after the host's own work that can take long, with a name for that.
    #[inline]
    pub fn note_host_work(self, name: &'static str) {
        self.note_time(|| Some(Work::Host(name)));
    }

    /// Returns the work that has taken most of the budget's time so far.
    pub fn slowest_work(self) -> Option<TimeSpent> {
        self.note_time(|| self.running_work());
        self.shared().timesheet.borrow().slowest()
    }
}
