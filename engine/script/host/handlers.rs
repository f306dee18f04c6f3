//! The handlers that scripts have registered.

use crate::{
    luau::{Location, Ref},
    sim::{EventId, SelectorId},
};
use std::rc::Rc;

#[derive(Clone)]
pub struct Handler {
    /// Its place in [`Handlers::all`].
    pub number: u32,
    pub event: EventId,
    pub function: Rc<Ref>,
    pub selectors: Vec<SelectorId>,
    /// It came from `before`, and so can veto.
    pub is_before: bool,
    /// Most handlers of the engine's events never look at the data, and need no table made.
    pub takes_data: bool,
    /// Where it was registered.
    pub location: Location,
    /// The game or mod that registered it.
    pub pack: usize,
    /// The module that was being loaded then.
    pub module: Option<Rc<str>>,
}

/// One event's handlers, in the order in which they run.
pub type HandlerList = Rc<Vec<Rc<Handler>>>;

#[derive(Clone, Default)]
pub struct Handlers {
    /// In the order of registering, with those that `off` has dropped.
    pub all: Vec<Rc<Handler>>,
    by_event: Vec<HandlerList>,
}

impl Handlers {
    /// `None` if the event has no handler.
    #[inline]
    pub fn of(&self, event: EventId) -> Option<HandlerList> {
        self.by_event
            .get(event as usize)
            .filter(|list| !list.is_empty())
            .cloned()
    }

    /// Those that have not been dropped.
    pub fn active(&self) -> impl Iterator<Item = &Rc<Handler>> {
        self.by_event.iter().flat_map(|list| list.iter())
    }

    pub fn list_mut(&mut self, event: EventId) -> &mut Vec<Rc<Handler>> {
        let index = event as usize;
        if self.by_event.len() <= index {
            self.by_event.resize_with(index + 1, Rc::default);
        }
        Rc::make_mut(&mut self.by_event[index])
    }

    /// Adds a handler after those of its sort: all `before` handlers run ahead of the others.
    pub fn add(&mut self, handler: Handler) {
        let handler = Rc::new(handler);
        self.all.push(handler.clone());
        let list = self.list_mut(handler.event);
        let place = if handler.is_before {
            list.partition_point(|other| other.is_before)
        } else {
            list.len()
        };
        list.insert(place, handler);
    }

    /// Puts a handler in the place of the one that has its number.
    pub fn replace(&mut self, handler: Handler) {
        let handler = Rc::new(handler);
        self.all[handler.number as usize] = handler.clone();
        for listed in self.list_mut(handler.event) {
            if listed.number == handler.number {
                *listed = handler.clone();
            }
        }
    }
}
