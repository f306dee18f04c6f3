//! A match's handlers, their times, and the log of its events.

use super::inspector::{Inspector, LoggedEvent};
use crate::{
    luau::Location,
    script::{Match, host::Handler},
    sim::builtin,
};
use std::{collections::BTreeSet, time::Duration};

/// A handler that is in force.
#[derive(Clone)]
pub struct HandlerInfo {
    pub event: String,
    /// Such as `on("collide", "keeper", "crate")`.
    pub call: String,
    pub pack: String,
    pub place: Location,
    /// Since timing was started or reset.
    pub spent: Duration,
}

/// An event that was delivered.
pub struct LogEntry {
    pub tick: u64,
    pub event: String,
    pub subjects: String,
    /// The handler that emitted it.
    pub cause: Option<HandlerInfo>,
    pub handlers: Vec<HandlerInfo>,
}

impl Match {
    fn describe_handler(&self, handler: &Handler) -> HandlerInfo {
        let host = self.host();
        let event = self.world().events.names.name(handler.event).to_owned();
        let selectors = handler
            .selectors
            .iter()
            .map(|&selector| host.content().kinds.selectors.name(selector));
        let arguments: Vec<_> = [&*event]
            .into_iter()
            .chain(selectors)
            .map(|name| format!("{name:?}"))
            .collect();
        let function = if handler.is_before { "before" } else { "on" };
        let spent = Inspector::of(host)
            .and_then(|inspector| inspector.times.borrow().get(&handler.number).copied());
        HandlerInfo {
            event,
            call: format!("{function}({})", arguments.join(", ")),
            pack: host.rules.packs[handler.pack].name.clone(),
            place: handler.location.clone(),
            spent: spent.unwrap_or_default(),
        }
    }

    /// Each event's, in the order in which they run.
    pub fn handlers(&self) -> Vec<HandlerInfo> {
        self.host()
            .handlers
            .borrow()
            .active()
            .map(|handler| self.describe_handler(handler))
            .collect()
    }

    /// Starts or stops timing the handlers.
    pub fn set_timing(&self, is_on: bool) {
        Inspector::adjust(self.host(), |inspector| inspector.is_timing.set(is_on));
    }

    pub fn reset_times(&self) {
        if let Some(inspector) = Inspector::of(self.host()) {
            inspector.times.take();
        }
    }

    /// Starts or stops keeping the events that scripts emit or handle.
    pub fn set_logging(&self, is_on: bool) {
        Inspector::adjust(self.host(), |inspector| {
            inspector.is_logging.set(is_on);
            if !is_on {
                inspector.log.take();
            }
        });
    }

    /// Newest first.
    pub fn log(&self, count: usize) -> Vec<LogEntry> {
        let Some(inspector) = Inspector::of(self.host()) else {
            return Vec::new();
        };
        let handlers = self.host().handlers.borrow();
        let describe =
            |&number: &u32| Some(self.describe_handler(handlers.all.get(number as usize)?));
        let entry = |logged: &LoggedEvent| LogEntry {
            tick: logged.tick,
            event: self.world().events.names.name(logged.event).into(),
            subjects: logged.subjects.clone(),
            cause: logged.cause.as_ref().and_then(describe),
            handlers: logged.handlers.iter().filter_map(describe).collect(),
        };
        inspector
            .log
            .borrow()
            .iter()
            .take(count)
            .map(entry)
            .collect()
    }

    /// The engine's events, and those that an [`Inspector`] has seen delivered.
    pub fn emitted(&self) -> BTreeSet<String> {
        let mut names: BTreeSet<_> = builtin::NAMES.map(String::from).into();
        if let Some(inspector) = Inspector::of(self.host()) {
            for &event in inspector.delivered.borrow().iter() {
                names.insert(self.world().events.names.name(event).into());
            }
        }
        names
    }
}
