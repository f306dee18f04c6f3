//! Which handlers have run in this tick, for the limits and for naming a cycle.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};

const REMEMBERED: usize = 64;

/// Handlers are given by their numbers.
#[derive(Default)]
pub struct Chain {
    pub last_handler: Cell<Option<u32>>,
    /// The handlers that ran last, newest first. They are noted only while `is_long` is set.
    recent_handlers: RefCell<VecDeque<u32>>,
    /// Events or rounds have caused each other for so long that this may be a cycle.
    pub is_long: Cell<bool>,
    pub events_in_tick: Cell<usize>,
    /// Calls of handlers since the scripts were loaded.
    pub total_calls: Cell<u64>,
}

impl Chain {
    /// After so many events or rounds in a row, a chain [is long](Self::is_long).
    pub const LONG: u32 = 8;

    pub fn begin_tick(&self) {
        self.last_handler.set(None);
        self.recent_handlers.borrow_mut().clear();
        self.is_long.set(false);
        self.events_in_tick.set(0);
    }

    /// Notes a handler that is about to be called so many times.
    #[inline]
    pub fn note(&self, handler: u32, calls: usize) {
        self.last_handler.set(Some(handler));
        self.total_calls.set(self.total_calls.get() + calls as u64);
        if self.is_long.get() {
            let mut recent = self.recent_handlers.borrow_mut();
            recent.push_front(handler);
            recent.truncate(REMEMBERED);
        }
    }

    /// The recent handlers that have run more than once, in the order in which they first did.
    pub fn repeating(&self) -> Vec<u32> {
        let recent = self.recent_handlers.borrow();
        let mut repeating = Vec::new();
        for handler in recent.iter().rev() {
            let runs = recent.iter().filter(|&other| other == handler).count();
            if runs > 1 && !repeating.contains(handler) {
                repeating.push(*handler);
            }
        }
        repeating
    }
}
