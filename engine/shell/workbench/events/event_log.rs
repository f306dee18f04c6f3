//! The latest events of each name, and which names are noisy.

use crate::dev::TappedEvent;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

/// Each name keeps so many events, so that a noisy one pushes out no other.
pub const MOST_OF_A_NAME: usize = 200;
/// A name is noisy once so many of its events have come within so many seconds.
const NOISY_COUNT: usize = 12;
const NOISY_SECONDS: u64 = 4;

/// An event in the log.
pub struct NumberedEvent {
    /// It counts up as events come.
    pub number: u64,
    pub event: TappedEvent,
    /// Its name, its entities and its data, in lower case.
    words: String,
}

/// The events of one name.
#[derive(Default)]
pub struct EventsOfName {
    /// Oldest first.
    pub latest: VecDeque<Rc<NumberedEvent>>,
    is_noisy: bool,
    /// Whether the user has folded it or unfolded it, which outweighs its noise.
    pub choice: Option<bool>,
}

/// The events up to the moment that is shown.
#[derive(Default)]
pub struct EventLog {
    pub names: BTreeMap<String, EventsOfName>,
    count: u64,
    /// The match's tick when events were last added.
    tick: u64,
}

impl EventsOfName {
    /// Returns whether its events are left out of the list.
    pub fn is_folded(&self) -> bool {
        self.choice.unwrap_or(self.is_noisy)
    }

    fn add(&mut self, event: NumberedEvent, ticks_per_second: u64) {
        if let Some(earlier) = self.latest.iter().nth_back(NOISY_COUNT - 2) {
            let ticks = event
                .event
                .entry
                .tick
                .saturating_sub(earlier.event.entry.tick);
            self.is_noisy |= ticks <= NOISY_SECONDS * ticks_per_second;
        }
        if self.latest.len() == MOST_OF_A_NAME {
            self.latest.pop_front();
        }
        self.latest.push_back(Rc::new(event));
    }
}

impl EventLog {
    /// Forgets the events from a tick on.
    pub fn forget_from(&mut self, tick: u64) {
        for events in self.names.values_mut() {
            events.latest.retain(|it| it.event.entry.tick < tick);
        }
    }

    /// Adds the events that have brought the match to a tick. If it has gone back, the later ones
    /// are forgotten, and those that were played again on the way are not listed twice.
    pub fn add(&mut self, events: Vec<TappedEvent>, tick: u64, ticks_per_second: u64) {
        if tick < self.tick {
            self.forget_from(tick + 1);
        }
        if let Some(first) = events.first()
            && tick != self.tick
            && first.entry.tick <= self.tick
        {
            self.forget_from(first.entry.tick);
        }
        self.tick = tick;
        for event in events {
            self.count += 1;
            let entry = &event.entry;
            let data = event.data.first().map_or("", |row| &row.text);
            let words = format!("{} {} {data}", entry.event, entry.subjects).to_lowercase();
            let of_name = self.names.entry(entry.event.clone()).or_default();
            let numbered = NumberedEvent {
                number: self.count,
                event,
                words,
            };
            of_name.add(numbered, ticks_per_second);
        }
    }

    /// Returns, newest first, the events that have all of a filter's words. With no words, it
    /// returns those that are not folded.
    pub fn listed(&self, filter: &str) -> Vec<Rc<NumberedEvent>> {
        let filter = filter.to_lowercase();
        let words: Vec<_> = filter.split_whitespace().collect();
        let mut listed = Vec::new();
        for events in self.names.values() {
            if !words.is_empty() || !events.is_folded() {
                let fits = |it: &&Rc<NumberedEvent>| words.iter().all(|&w| it.words.contains(w));
                listed.extend(events.latest.iter().filter(fits).cloned());
            }
        }
        listed.sort_unstable_by_key(|event| Reverse(event.number));
        listed
    }
}
