//! Counting a VM's memory, and deciding when its garbage must go.
//!
//! The limit is for live data, which is known only after a full collection. Luau's own collector
//! takes a small step whenever an object is made, and so falls behind a script that grows a few
//! large tables. It also never collects before it reports that memory is out. So the allocator
//! notes when a collection is due, and the VM makes one at its next safe point.

use std::cell::Cell;

const MEGABYTE: usize = 1 << 20;
/// No VM ever gets more, whoever asks.
const CEILING: usize = 3 << 30;
/// The least garbage that is worth a collection.
const LEAST_GARBAGE: usize = 32 * MEGABYTE;

#[derive(Default)]
pub(super) struct Meter {
    /// Live data and garbage together.
    used: Cell<usize>,
    /// What the last full collection left.
    live: Cell<usize>,
    /// The most live data allowed, while a script runs.
    limit: Cell<Option<usize>>,
    is_exhausted: Cell<bool>,
}

impl Meter {
    /// Returns the limit that was in force.
    pub fn replace_limit(&self, limit: Option<usize>) -> Option<usize> {
        self.limit.replace(limit)
    }

    pub fn bytes(&self) -> usize {
        self.used.get()
    }

    pub fn forgive(&self) {
        self.is_exhausted.set(false);
    }

    pub fn exhaust(&self) {
        self.is_exhausted.set(true);
    }

    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted.get()
    }

    /// Whether a block may grow by so much. One call can allocate a lot before the next safe point,
    /// and the total includes garbage, so only what is plainly too much is refused here.
    pub fn allows(&self, more: usize) -> bool {
        let total = self.used.get().saturating_add(more);
        match self.limit.get() {
            Some(limit) => more <= limit && total <= 2 * limit + 4 * LEAST_GARBAGE,
            None => total <= CEILING,
        }
    }

    pub fn charge(&self, bytes: usize) {
        self.used.set(self.used.get().saturating_add(bytes));
    }

    pub fn release(&self, bytes: usize) {
        self.used.set(self.used.get().saturating_sub(bytes));
    }

    /// Luau aims at twice the live data, so this is true only where it has fallen behind, or where
    /// the limit may have been passed.
    #[inline]
    pub fn is_collection_due(&self) -> bool {
        let (used, live) = (self.used.get(), self.live.get());
        let garbage = used.saturating_sub(live);
        let may_be_past_limit = self.limit.get().is_some_and(|limit| used > limit);
        garbage > LEAST_GARBAGE && (garbage / 2 > live || may_be_past_limit)
    }

    /// Call it after a full collection.
    pub fn note_collection(&self) {
        self.live.set(self.used.get());
        if self
            .limit
            .get()
            .is_some_and(|limit| self.live.get() > limit)
        {
            self.exhaust();
        }
    }
}
