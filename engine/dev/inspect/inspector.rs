//! The observer that notes which events and handlers run, and for how long.

#[cfg(feature = "workbench")]
use super::{event_tap::EventTap, values::ValueRow};
use crate::{
    script::{
        convert::entities,
        host::{Handler, Host, Lua, Observer},
    },
    sim::{Event, EventId, Subject},
};
use rustc_hash::FxHashMap;
use std::{
    any::Any,
    cell::{Cell, RefCell},
    collections::{BTreeSet, VecDeque},
    rc::Rc,
    time::{Duration, Instant},
};

const LONGEST_LOG: usize = 500;

/// An event that was delivered. Handlers are given by their numbers.
pub(super) struct LoggedEvent {
    pub tick: u64,
    pub event: EventId,
    pub subjects: String,
    /// The handler that emitted it.
    pub cause: Option<u32>,
    pub handlers: Vec<u32>,
    /// It is empty unless the events are tapped.
    #[cfg(feature = "workbench")]
    pub data: Vec<ValueRow>,
}

/// It always notes which events are delivered. Timing and logging are off at first.
#[derive(Default)]
pub struct Inspector {
    pub(super) delivered: RefCell<BTreeSet<EventId>>,
    pub(super) is_timing: Cell<bool>,
    /// By handler.
    pub(super) times: RefCell<FxHashMap<u32, Duration>>,
    handler_began: Cell<Option<Instant>>,
    pub(super) is_logging: Cell<bool>,
    /// Newest first.
    pub(super) log: RefCell<VecDeque<LoggedEvent>>,
    /// With one, the log has the events' data too.
    #[cfg(feature = "workbench")]
    pub(super) tap: RefCell<Option<EventTap>>,
    /// Those that have run for the event that is being delivered.
    handlers_of_event: RefCell<Vec<u32>>,
}

impl Inspector {
    /// For [`VmOptions::observer`](crate::script::VmOptions::observer).
    pub fn observer() -> Rc<dyn Observer> {
        Rc::new(Self::default())
    }

    pub(super) fn of(host: &Host) -> Option<Rc<Self>> {
        (host.observer()? as Rc<dyn Any>).downcast().ok()
    }

    /// Changes what is noted. A match has an inspector only while it is timed or logged, since one
    /// slows every event.
    pub(super) fn adjust(host: &Host, change: impl FnOnce(&Self)) {
        let inspector = Self::of(host);
        let had_one = inspector.is_some();
        let inspector = inspector.unwrap_or_default();
        change(&inspector);
        let is_needed = inspector.is_timing.get() || inspector.is_logging.get();
        if is_needed {
            host.observer.replace(Some(inspector));
        } else if had_one {
            host.observer.take();
        }
    }
}

impl Observer for Inspector {
    fn before_event(&self, _: &mut Lua, event: &Event) {
        self.delivered.borrow_mut().insert(event.name);
        self.handlers_of_event.borrow_mut().clear();
    }

    fn after_event(&self, lua: &mut Lua, event: &Event) {
        if !self.is_logging.get() {
            return;
        }
        #[cfg(feature = "workbench")]
        let data = match &mut *self.tap.borrow_mut() {
            Some(tap) => match tap.read(lua, event) {
                Some(data) => data,
                None => return,
            },
            None => Vec::new(),
        };
        let mut subjects = Vec::new();
        for subject in event
            .subjects
            .iter()
            .filter(|subject| !matches!(subject, Subject::None))
        {
            let entity = entities::subject_operand(lua, subject);
            subjects.push(lua.describe(lua.push(entity)));
        }
        let mut log = self.log.borrow_mut();
        log.push_front(LoggedEvent {
            tick: lua.host().world.borrow().tick,
            event: event.name,
            subjects: subjects.join(", "),
            cause: event.cause.checked_sub(1),
            handlers: self.handlers_of_event.take(),
            #[cfg(feature = "workbench")]
            data,
        });
        log.truncate(LONGEST_LOG);
    }

    fn before_phase(&self, _: &mut Lua, _: EventId) {
        self.handlers_of_event.borrow_mut().clear();
    }

    fn before_handler(&self, handler: &Handler) {
        if self.is_logging.get() {
            self.handlers_of_event.borrow_mut().push(handler.number);
        }
        self.handler_began
            .set(self.is_timing.get().then(Instant::now));
    }

    fn after_handler(&self, handler: &Handler) {
        if let Some(began) = self.handler_began.take() {
            *self.times.borrow_mut().entry(handler.number).or_default() += began.elapsed();
        }
    }
}
