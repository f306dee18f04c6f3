//! Named timers. Those that are not due cost nothing.

use super::{EventId, Payload, Slot};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{RangeBounds, RangeInclusive};

/// An entity's slot, or `None` for the match.
pub type TimerOwner = Option<Slot>;

/// A timer as it is set or listed.
pub struct Timer {
    /// Whose it is.
    pub owner: TimerOwner,
    /// The event that it emits.
    pub name: EventId,
    /// The ticks until it fires.
    pub left: u64,
    /// Whether those ticks stand still.
    pub paused: bool,
    /// The data of its event.
    pub data: Payload,
}

#[derive(Clone, Copy, Debug)]
enum Countdown {
    Running { due: u64 },
    Paused { left: u64 },
}

impl Countdown {
    fn new(now: u64, left: u64, paused: bool) -> Self {
        if paused {
            Self::Paused { left }
        } else {
            Self::Running { due: now + left }
        }
    }

    fn left(self, now: u64) -> u64 {
        match self {
            Self::Running { due } => due - now,
            Self::Paused { left } => left,
        }
    }
}

/// Keys sort so that an owner's timers are together, and among them those of one name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TimerKey {
    owner: TimerOwner,
    name: EventId,
    /// It counts up as timers are set.
    serial: u64,
}

impl TimerKey {
    /// Returns the range of all of an owner's timers that have one of some names.
    fn range(owner: TimerOwner, names: RangeInclusive<EventId>) -> RangeInclusive<Self> {
        let key = |name, serial| Self {
            owner,
            name,
            serial,
        };
        key(*names.start(), 0)..=key(*names.end(), u64::MAX)
    }

    fn due_at(self, tick: u64) -> DueTimer {
        DueTimer {
            tick,
            serial: self.serial,
            owner: self.owner,
            name: self.name,
        }
    }
}

/// These sort in the order of firing: by tick, and then in the order in which they were set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DueTimer {
    tick: u64,
    serial: u64,
    owner: TimerOwner,
    name: EventId,
}

struct TimerState {
    countdown: Countdown,
    data: Payload,
}

/// All the timers of a match.
#[derive(Default)]
pub struct Timers {
    all: BTreeMap<TimerKey, TimerState>,
    running: BTreeSet<DueTimer>,
    last_serial: u64,
}

impl Timers {
    /// Adds a timer, beside any others of the same owner and name.
    pub fn set(&mut self, now: u64, timer: Timer) {
        self.last_serial += 1;
        let key = TimerKey {
            owner: timer.owner,
            name: timer.name,
            serial: self.last_serial,
        };
        let countdown = Countdown::new(now, timer.left, timer.paused);
        if let Countdown::Running { due } = countdown {
            self.running.insert(key.due_at(due));
        }
        let data = timer.data;
        self.all.insert(key, TimerState { countdown, data });
    }

    /// Cancels all of an owner's timers that have a name.
    pub fn cancel(&mut self, owner: TimerOwner, name: EventId) {
        self.cancel_range(TimerKey::range(owner, name..=name));
    }

    pub(super) fn cancel_all(&mut self, owner: Slot) {
        if !self.all.is_empty() {
            self.cancel_range(TimerKey::range(Some(owner), 0..=EventId::MAX));
        }
    }

    fn cancel_range(&mut self, keys: RangeInclusive<TimerKey>) {
        for (key, state) in self.all.extract_if(keys, |_, _| true) {
            if let Countdown::Running { due } = state.countdown {
                self.running.remove(&key.due_at(due));
            }
        }
    }

    /// Pauses or resumes all of an owner's timers that have a name.
    pub fn set_paused(&mut self, now: u64, owner: TimerOwner, name: EventId, paused: bool) {
        for (key, state) in self.all.range_mut(TimerKey::range(owner, name..=name)) {
            if let Countdown::Running { due } = state.countdown {
                self.running.remove(&key.due_at(due));
            }
            state.countdown = Countdown::new(now, state.countdown.left(now), paused);
            if let Countdown::Running { due } = state.countdown {
                self.running.insert(key.due_at(due));
            }
        }
    }

    /// Returns the fewest ticks left among an owner's timers that have a name, if it has any.
    pub fn soonest(&self, now: u64, owner: TimerOwner, name: EventId) -> Option<u64> {
        self.all
            .range(TimerKey::range(owner, name..=name))
            .map(|(_, state)| state.countdown.left(now))
            .min()
    }

    /// Takes out the first timer that is due, if any is.
    pub(super) fn pop_due(&mut self, now: u64) -> Option<Timer> {
        if self.running.first()?.tick > now {
            return None;
        }
        let DueTimer {
            owner,
            name,
            serial,
            ..
        } = self.running.pop_first()?;
        let state = self.all.remove(&TimerKey {
            owner,
            name,
            serial,
        })?;
        Some(Timer {
            owner,
            name,
            left: 0,
            paused: false,
            data: state.data,
        })
    }

    /// Returns all timers, in the order in which they were set.
    pub fn list(&self, now: u64) -> Vec<Timer> {
        self.list_range(now, ..)
    }

    /// Returns an entity's timers, in the order in which they were set.
    pub(super) fn list_of(&self, now: u64, owner: Slot) -> Vec<Timer> {
        self.list_range(now, TimerKey::range(Some(owner), 0..=EventId::MAX))
    }

    fn list_range(&self, now: u64, keys: impl RangeBounds<TimerKey>) -> Vec<Timer> {
        let mut all: Vec<_> = self.all.range(keys).collect();
        all.sort_unstable_by_key(|(key, _)| key.serial);
        all.into_iter()
            .map(|(key, state)| Timer {
                owner: key.owner,
                name: key.name,
                left: state.countdown.left(now),
                paused: matches!(state.countdown, Countdown::Paused { .. }),
                data: state.data.clone(),
            })
            .collect()
    }

    /// Returns how many timers there are, paused or not.
    pub fn count(&self) -> usize {
        self.all.len()
    }
}
