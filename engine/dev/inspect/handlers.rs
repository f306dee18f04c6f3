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

/// An event that was delivered, with its data.
#[cfg(feature = "workbench")]
pub struct TappedEvent {
    pub entry: LogEntry,
    /// The first row is the whole table.
    pub data: Vec<super::values::ValueRow>,
}

#[cfg(feature = "workbench")]
impl Match {
    /// Starts or stops keeping events with their data. It costs next to nothing if that is so
    /// already.
    pub fn set_tapping(&self, is_on: bool) {
        let was_on = Inspector::of(self.host()).is_some_and(|it| it.tap.borrow().is_some());
        if is_on == was_on {
            return;
        }
        self.set_logging(is_on);
        if let Some(inspector) = Inspector::of(self.host()).filter(|_| is_on) {
            inspector.tap.replace(Some(Default::default()));
        }
    }

    /// Returns the events that have been kept since the last call, oldest first.
    pub fn take_tapped_events(&self) -> Vec<TappedEvent> {
        let Some(inspector) = Inspector::of(self.host()) else {
            return Vec::new();
        };
        let entries = self.log(usize::MAX).into_iter();
        let pairs = entries.zip(inspector.log.take()).rev();
        pairs
            .map(|(entry, logged)| TappedEvent {
                entry,
                data: logged.data,
            })
            .collect()
    }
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
        if !is_on && Inspector::of(self.host()).is_none() {
            return;
        }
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
            #[cfg(feature = "workbench")]
            inspector.tap.take();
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
