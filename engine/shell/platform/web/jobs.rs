//! Work that should not hold a frame up. A page has no threads, so each frame does one job.

use std::{cell::RefCell, collections::VecDeque};

thread_local! {
    static WAITING: RefCell<VecDeque<Box<dyn FnOnce()>>> = RefCell::default();
}

/// Runs a job after a later frame. Jobs run in the order in which they were given.
pub fn spawn(job: impl FnOnce() + Send + 'static) {
    WAITING.with_borrow_mut(|waiting| waiting.push_back(Box::new(job)));
}

pub(super) fn run_next() {
    if let Some(job) = WAITING.with_borrow_mut(VecDeque::pop_front) {
        job();
    }
}
