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

/// The running ones sort first, and each sort by the ticks that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Countdown {
    Running { due: u64 },
    Paused { left: u64 },
}

impl Countdown {
    const RUNNING: RangeInclusive<Self> =
        Self::Running { due: 0 }..=Self::Running { due: u64::MAX };
    const PAUSED: RangeInclusive<Self> = Self::Paused { left: 0 }..=Self::Paused { left: u64::MAX };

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

/// Keys sort so that an owner's timers are together, and among them those of one name. So the
/// soonest of those is found without looking at the rest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TimerKey {
    owner: TimerOwner,
    name: EventId,
    countdown: Countdown,
    /// It counts up as timers are set.
    serial: u64,
}

impl TimerKey {
    /// Returns the range of all of an owner's timers that have one of some names.
    fn range(owner: TimerOwner, names: RangeInclusive<EventId>) -> RangeInclusive<Self> {
        let first = *Self::range_of(owner, *names.start(), Countdown::RUNNING).start();
        let last = *Self::range_of(owner, *names.end(), Countdown::PAUSED).end();
        first..=last
    }

    /// Returns the range of an owner's timers of one name that are running, or that are paused.
    fn range_of(
        owner: TimerOwner,
        name: EventId,
        countdowns: RangeInclusive<Countdown>,
    ) -> RangeInclusive<Self> {
        let key = |countdown, serial| Self {
            owner,
            name,
            countdown,
            serial,
        };
        key(*countdowns.start(), 0)..=key(*countdowns.end(), u64::MAX)
    }

    /// Returns `None` if it is paused.
    fn as_due(self) -> Option<DueTimer> {
        let Countdown::Running { due } = self.countdown else {
            return None;
        };
        Some(DueTimer {
            tick: due,
            serial: self.serial,
            owner: self.owner,
            name: self.name,
        })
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

/// All the timers of a match.
#[derive(Default)]
pub struct Timers {
    all: BTreeMap<TimerKey, Payload>,
    running: BTreeSet<DueTimer>,
    last_serial: u64,
}

impl Timers {
    /// Adds a timer, beside any others of the same owner and name.
    pub fn set(&mut self, now: u64, timer: Timer) {
        let key = self.new_key(now, &timer);
        self.insert(key, timer.data);
    }

    /// Adds timers in order. Building the trees in one go takes a fraction of the time.
    pub(super) fn set_all(&mut self, now: u64, timers: Vec<Timer>) {
        let mut keyed = Vec::with_capacity(timers.len());
        for timer in timers {
            keyed.push((self.new_key(now, &timer), timer.data));
        }
        let running = keyed.iter().filter_map(|(key, _)| key.as_due());
        self.running.append(&mut running.collect());
        self.all.append(&mut keyed.into_iter().collect());
    }

    fn new_key(&mut self, now: u64, timer: &Timer) -> TimerKey {
        self.last_serial += 1;
        TimerKey {
            owner: timer.owner,
            name: timer.name,
            countdown: Countdown::new(now, timer.left, timer.paused),
            serial: self.last_serial,
        }
    }

    fn insert(&mut self, key: TimerKey, data: Payload) {
        self.running.extend(key.as_due());
        self.all.insert(key, data);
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
        for (key, _) in self.all.extract_if(keys, |_, _| true) {
            if let Some(due) = key.as_due() {
                self.running.remove(&due);
            }
        }
    }

    /// Pauses or resumes all of an owner's timers that have a name.
    pub fn set_paused(&mut self, now: u64, owner: TimerOwner, name: EventId, paused: bool) {
        let to_change = if paused {
            Countdown::RUNNING
        } else {
            Countdown::PAUSED
        };
        let keys = TimerKey::range_of(owner, name, to_change);
        let changed: Vec<_> = self.all.extract_if(keys, |_, _| true).collect();
        for (key, data) in changed {
            if let Some(due) = key.as_due() {
                self.running.remove(&due);
            }
            let countdown = Countdown::new(now, key.countdown.left(now), paused);
            self.insert(TimerKey { countdown, ..key }, data);
        }
    }

    /// Returns the fewest ticks left among an owner's timers that have a name, if it has any.
    pub fn soonest(&self, now: u64, owner: TimerOwner, name: EventId) -> Option<u64> {
        let soonest_of = |countdowns| {
            let keys = TimerKey::range_of(owner, name, countdowns);
            let (first, _) = self.all.range(keys).next()?;
            Some(first.countdown.left(now))
        };
        let both = [Countdown::RUNNING, Countdown::PAUSED];
        both.into_iter().filter_map(soonest_of).min()
    }

    /// Takes out the first timer that is due, if any is.
    pub(super) fn pop_due(&mut self, now: u64) -> Option<Timer> {
        if self.running.first()?.tick > now {
            return None;
        }
        let DueTimer {
            tick,
            serial,
            owner,
            name,
        } = self.running.pop_first()?;
        let data = self.all.remove(&TimerKey {
            owner,
            name,
            countdown: Countdown::Running { due: tick },
            serial,
        })?;
        Some(Timer {
            owner,
            name,
            left: 0,
            paused: false,
            data,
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
        // With copies of the keys, the sort need not follow a pointer for each comparison.
        let copied = self.all.range(keys).map(|(&key, data)| (key, data));
        let mut all: Vec<_> = copied.collect();
        all.sort_unstable_by_key(|(key, _)| key.serial);
        all.into_iter()
            .map(|(key, data)| Timer {
                owner: key.owner,
                name: key.name,
                left: key.countdown.left(now),
                paused: matches!(key.countdown, Countdown::Paused { .. }),
                data: data.clone(),
            })
            .collect()
    }

    /// Returns how many timers there are, paused or not.
    pub fn count(&self) -> usize {
        self.all.len()
    }
}
