//! Who ran and why: for naming cycles, for the inspector, and for timing.

use super::{handlers::Handler, host::Host};
use crate::sim::EventId;
use std::{
    cell::{Cell, RefCell},
    collections::{BTreeSet, VecDeque},
    rc::Rc,
    time::Instant,
};

/// An event that was delivered. Handlers are given by their numbers.
pub struct Logged {
    pub tick: u64,
    pub event: EventId,
    pub subjects: String,
    pub cause: Option<u32>,
    pub handlers: Vec<u32>,
}

#[derive(Default)]
pub struct Trace {
    /// The number of the handler that ran last in this tick, plus one.
    pub last: Cell<u32>,
    /// The handlers that ran last, kept only deep in a chain of events or rounds.
    recent: RefCell<VecDeque<u32>>,
    pub is_deep: Cell<bool>,
    pub events_in_tick: Cell<usize>,
    /// Calls of handlers since the scripts were loaded.
    pub work: Cell<u64>,
    /// The events that have been delivered, if the match is instrumented.
    pub emitted: RefCell<BTreeSet<EventId>>,
    pub is_timing: Cell<bool>,
    pub log: RefCell<Option<VecDeque<Logged>>>,
}

impl Trace {
    pub fn begin_tick(&self) {
        self.last.set(0);
        self.recent.borrow_mut().clear();
        self.is_deep.set(false);
        self.events_in_tick.set(0);
    }

    /// Runs a handler, for one entity or for all.
    #[inline]
    pub fn run<T>(&self, handler: &Handler, call: impl FnOnce() -> T) -> T {
        self.last.set(handler.number + 1);
        if self.is_deep.get() {
            let mut recent = self.recent.borrow_mut();
            recent.push_front(handler.number);
            recent.truncate(64);
        }
        let began = self.is_timing.get().then(Instant::now);
        let result = call();
        began.inspect(|began| handler.spent.set(handler.spent.get() + began.elapsed()));
        result
    }

    pub fn last_handler(&self, host: &Host) -> Option<Rc<Handler>> {
        host.handlers
            .try_borrow()
            .ok()?
            .all
            .get(self.last.get().checked_sub(1)? as usize)
            .cloned()
    }

    /// Lines that name the cycle of handlers that is running, if there is one.
    pub fn cycle(&self, host: &Host) -> Vec<String> {
        let (Ok(world), Ok(handlers)) = (host.world.try_borrow(), host.handlers.try_borrow())
        else {
            return Vec::new();
        };
        let recent = self.recent.borrow();
        let mut members: Vec<&Handler> = Vec::new();
        for &number in recent
            .iter()
            .rev()
            .filter(|&number| recent.iter().filter(|&other| other == number).count() > 1)
        {
            if members.iter().all(|member| member.number != number) {
                members.push(&handlers.all[number as usize]);
            }
        }
        let name = |handler: &&Handler| world.events.names.name(handler.event);
        let names: Vec<_> = members.iter().chain(members.first()).map(name).collect();
        let heading = (!names.is_empty()).then(|| format!("the cycle is {}", names.join(" → ")));
        heading
            .into_iter()
            .chain(
                members
                    .iter()
                    .map(|handler| format!("{} is handled at {}", name(handler), handler.place)),
            )
            .collect()
    }
}
