//! The event queue.

use super::{Direction, Heard, Names, SelectorId, Slot, Traits};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

pub type EventId = u32;

/// The events that the engine emits or handles.
pub mod builtin {
    use super::EventId;

    pub const NAMES: [&str; 13] = [
        "start",
        "tick",
        "tick_end",
        "draw",
        "spawn",
        "remove",
        "collide",
        "arrive",
        "caught",
        "heard",
        "went_back",
        "migrate",
        "add_sound",
    ];
    pub const START: EventId = 0;
    pub const TICK: EventId = 1;
    pub const TICK_END: EventId = 2;
    pub const DRAW: EventId = 3;
    pub const SPAWN: EventId = 4;
    pub const REMOVE: EventId = 5;
    pub const COLLIDE: EventId = 6;
    pub const ARRIVE: EventId = 7;
    pub const CAUGHT: EventId = 8;
    pub const HEARD: EventId = 9;
    pub const WENT_BACK: EventId = 10;
    pub const MIGRATE: EventId = 11;
    pub const ADD_SOUND: EventId = 12;

    /// Whether its handlers are spared removed entities.
    pub fn needs_the_living(event: EventId) -> bool {
        matches!(event, TICK | COLLIDE | ARRIVE | CAUGHT | HEARD)
    }
}

/// Stands for data that the scripts own. Dropping it hands its key back to them.
#[derive(Debug)]
pub struct Token {
    pub key: i32,
    pub dropped: Rc<RefCell<Vec<i32>>>,
}

impl Drop for Token {
    fn drop(&mut self) {
        self.dropped.borrow_mut().push(self.key);
    }
}

pub type Payload = Option<Rc<Token>>;

#[derive(Clone, Debug)]
pub enum Subject {
    None,
    /// Slots are not reused until the queue is empty.
    Slot(Slot),
    /// An entity that left the world before the event was emitted.
    Gone(Rc<Token>),
}

#[derive(Clone, Debug)]
pub enum Data {
    Script(Payload),
    Hit {
        direction: Direction,
        blocked: bool,
        edge: bool,
    },
    Arrival(Direction),
    Heard(Box<Heard>),
}

#[derive(Clone, Debug)]
pub struct Event {
    pub name: EventId,
    pub subjects: [Subject; 2],
    pub data: Data,
    /// How many events led to this one.
    pub depth: u32,
    /// The queue's `cause` when this was emitted.
    pub cause: u32,
}

pub struct Events {
    pub names: Names,
    pub queue: VecDeque<Event>,
    /// For each engine event, the first entities that somebody wants it for.
    pub wanted: [Vec<SelectorId>; builtin::NAMES.len()],
    /// Stamped on what is emitted.
    pub depth: u32,
    pub cause: u32,
}

impl Default for Events {
    fn default() -> Self {
        let mut names = Names::default();
        for name in builtin::NAMES {
            names.intern(name);
        }
        Self {
            names,
            queue: VecDeque::new(),
            wanted: Default::default(),
            depth: 0,
            cause: 0,
        }
    }
}

impl Events {
    pub fn emit(&mut self, name: EventId, subjects: [Subject; 2], data: Data) {
        self.queue.push_back(Event {
            name,
            subjects,
            data,
            depth: self.depth,
            cause: self.cause,
        });
    }

    #[inline]
    pub fn is_overfull(&self) -> bool {
        self.queue.len() > crate::limits::EVENTS_IN_A_TICK
    }

    /// Emits one of the engine's events, if somebody wants it for an entity with these traits.
    #[inline]
    pub(super) fn report(
        &mut self,
        name: EventId,
        traits: &Traits,
        first: Slot,
        second: Option<Slot>,
        data: impl FnOnce() -> Data,
    ) {
        if traits.is_any(&self.wanted[name as usize]) {
            self.emit(
                name,
                [
                    Subject::Slot(first),
                    second.map_or(Subject::None, Subject::Slot),
                ],
                data(),
            );
        }
    }
}
