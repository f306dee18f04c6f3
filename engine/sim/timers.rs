//! Named timers. Those that are not due cost nothing.

use super::{EventId, Payload, Slot};
use std::collections::{BTreeMap, BTreeSet};

/// An entity's slot, or `None` for the match.
pub type TimerOwner = Option<Slot>;

#[derive(Clone, Copy, Debug)]
enum Clock {
    Due(u64),
    Paused { left: u64 },
}

impl Clock {
    fn left(self, now: u64) -> u64 {
        match self {
            Self::Due(tick) => tick - now,
            Self::Paused { left } => left,
        }
    }
}

/// Owner, name, and the order in which it was set.
type Key = (TimerOwner, EventId, u64);

pub struct Timer {
    pub owner: TimerOwner,
    pub name: EventId,
    pub left: u64,
    pub paused: bool,
    pub data: Payload,
}

#[derive(Default)]
pub struct Timers {
    all: BTreeMap<Key, (Clock, Payload)>,
    /// Due tick, then order of setting.
    running: BTreeSet<(u64, u64, TimerOwner, EventId)>,
    next: u64,
}

impl Timers {
    pub fn set(&mut self, now: u64, timer: Timer) {
        self.next += 1;
        let clock = if timer.paused {
            Clock::Paused { left: timer.left }
        } else {
            Clock::Due(now + timer.left)
        };
        self.put((timer.owner, timer.name, self.next), clock, timer.data);
    }

    fn put(&mut self, key: Key, clock: Clock, data: Payload) {
        if let Clock::Due(tick) = clock {
            self.running.insert((tick, key.2, key.0, key.1));
        }
        self.all.insert(key, (clock, data));
    }

    fn take(&mut self, from: Key, to: Key) -> Vec<(Key, (Clock, Payload))> {
        let taken: Vec<_> = self.all.extract_if(from..=to, |_, _| true).collect();
        for (key, (clock, _)) in &taken {
            if let Clock::Due(tick) = *clock {
                self.running.remove(&(tick, key.2, key.0, key.1));
            }
        }
        taken
    }

    pub fn cancel(&mut self, owner: TimerOwner, name: EventId) {
        self.take((owner, name, 0), (owner, name, u64::MAX));
    }

    pub(super) fn cancel_all(&mut self, owner: Slot) {
        if !self.all.is_empty() {
            self.take((Some(owner), 0, 0), (Some(owner), EventId::MAX, u64::MAX));
        }
    }

    pub fn set_paused(&mut self, now: u64, owner: TimerOwner, name: EventId, paused: bool) {
        for (key, (clock, data)) in self.take((owner, name, 0), (owner, name, u64::MAX)) {
            let left = clock.left(now);
            self.put(
                key,
                if paused {
                    Clock::Paused { left }
                } else {
                    Clock::Due(now + left)
                },
                data,
            );
        }
    }

    pub fn soonest(&self, now: u64, owner: TimerOwner, name: EventId) -> Option<u64> {
        self.all
            .range((owner, name, 0)..=(owner, name, u64::MAX))
            .map(|(_, (clock, _))| clock.left(now))
            .min()
    }

    pub fn pop_due(&mut self, now: u64) -> Option<Timer> {
        self.running.first().filter(|first| first.0 <= now)?;
        let (_, order, owner, name) = self.running.pop_first()?;
        let (_, data) = self.all.remove(&(owner, name, order))?;
        Some(Timer {
            owner,
            name,
            left: 0,
            paused: false,
            data,
        })
    }

    /// In the order in which they were set.
    pub fn list(&self, now: u64) -> Vec<Timer> {
        let mut all: Vec<_> = self.all.iter().collect();
        all.sort_unstable_by_key(|(key, _)| key.2);
        all.into_iter()
            .map(|(&(owner, name, _), (clock, data))| Timer {
                owner,
                name,
                left: clock.left(now),
                paused: matches!(clock, Clock::Paused { .. }),
                data: data.clone(),
            })
            .collect()
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }
}
