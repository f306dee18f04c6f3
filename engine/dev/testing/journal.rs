//! The events and sounds of a test's match so far.

use crate::{
    limits,
    script::convert::Read,
    sim::{Data, EventId, Payload},
};
use std::{collections::BTreeMap, rc::Rc};

/// What a test can ask for a list of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Event(EventId),
    Sounds,
}

pub struct SeenEvent {
    pub tick: u64,
    pub subjects: [Payload; 2],
    pub data: Data,
}

pub enum Happening {
    Event(SeenEvent),
    /// The name that was given to `audio.play`.
    Sound(String),
}

/// A happening, with those of its topic before it. Copies of a journal share these.
struct JournalEntry {
    happening: Happening,
    earlier: Option<Rc<JournalEntry>>,
}

impl Drop for JournalEntry {
    /// By itself, a long list would be dropped by as many nested calls.
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut entry) = next.and_then(Rc::into_inner) {
            next = entry.earlier.take();
        }
    }
}

#[derive(Clone, Default)]
struct TopicList {
    newest: Option<Rc<JournalEntry>>,
    length: usize,
    /// It grew too long, and is no longer kept.
    is_forgotten: bool,
}

/// It is cheap to clone.
#[derive(Clone, Default)]
pub struct Journal {
    lists: BTreeMap<Topic, TopicList>,
    /// Of all the lists together.
    length: usize,
}

impl Journal {
    /// Returns how many happenings it holds.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Returns whether a happening of this topic would be kept.
    pub fn keeps(&self, topic: Topic) -> bool {
        self.lists.get(&topic).is_none_or(|list| !list.is_forgotten)
    }

    /// Adds a happening. Past the limit, the topic that has the most is forgotten for good.
    pub fn add(&mut self, topic: Topic, happening: Happening) {
        let list = self.lists.entry(topic).or_default();
        if list.is_forgotten {
            return;
        }
        let earlier = list.newest.take();
        list.newest = Some(Rc::new(JournalEntry { happening, earlier }));
        list.length += 1;
        self.length += 1;
        if self.length > limits::TEST_EVENTS
            && let Some(longest) = self.lists.values_mut().max_by_key(|list| list.length)
        {
            self.length -= longest.length;
            *longest = TopicList {
                is_forgotten: true,
                ..TopicList::default()
            };
        }
    }

    /// Returns a topic's happenings, oldest first. Fails if they have been forgotten.
    pub fn of(&self, topic: Topic) -> Read<Vec<&Happening>> {
        if !self.keeps(topic) {
            return Err(format!(
                "these were forgotten when the test passed its limit of {} events and sounds; \
                 count them in a handler instead",
                limits::TEST_EVENTS
            ));
        }
        let newest = self.lists.get(&topic).and_then(|it| it.newest.as_deref());
        let entries = std::iter::successors(newest, |entry| entry.earlier.as_deref());
        let mut happenings: Vec<_> = entries.map(|entry| &entry.happening).collect();
        happenings.reverse();
        Ok(happenings)
    }

    /// Returns a copy that has only some topics.
    pub fn only(&self, topics: &[Topic]) -> Self {
        let mut lists = self.lists.clone();
        lists.retain(|topic, _| topics.contains(topic));
        let length = lists.values().map(|list| list.length).sum();
        Self { lists, length }
    }
}
