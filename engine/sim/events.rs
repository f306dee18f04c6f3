//! The event queue.

use super::{ANY, Cell, Direction, Names, SelectorId, Slot, Traits};
use std::{any::Any, collections::VecDeque, rc::Rc};

/// The number of an event's name in [`Events::names`].
pub type EventId = u32;

/// The events that the engine emits or handles.
pub mod builtin {
    use super::EventId;

    /// Their names, in the order of the numbers below.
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

    /// Returns whether an event is withheld from its handlers once its entities are removed.
    pub fn needs_the_living(event: EventId) -> bool {
        matches!(event, TICK | COLLIDE | ARRIVE | CAUGHT | HEARD)
    }
}

/// In the queue, it stands for all of one mover's collisions with a crowd.
pub(super) const CROWD_MET: EventId = EventId::MAX;

/// The selectors of a handler of `collide`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SelectorPair {
    /// What the mover must match.
    pub mover: SelectorId,
    /// What the one that it meets must match.
    pub other: SelectorId,
}

impl SelectorPair {
    /// It selects every meeting.
    pub const ANY: Self = Self {
        mover: ANY,
        other: ANY,
    };
}

/// Data that the scripts own, which the simulation only carries.
#[derive(Debug)]
pub struct Token(pub Box<dyn Any>);

pub type Payload = Option<Rc<Token>>;

/// An entity that an event is about.
#[derive(Clone, Debug)]
pub enum Subject {
    /// There is none.
    None,
    /// The entity in a slot. Slots are not reused until the queue is empty.
    Slot(Slot),
    /// An entity that left the world before the event was emitted.
    Gone(Rc<Token>),
}

/// A sound, either as it is made or as it reaches a listener.
#[derive(Clone, Debug)]
pub struct Heard {
    /// Where it was made.
    pub source: Cell,
    /// How loud it is there, or at the listener.
    pub volume: i32,
    /// What the script that made it attached.
    pub data: Payload,
}

/// What an event's handlers get after its entities.
#[derive(Clone, Debug)]
pub enum Data {
    /// Whatever a script attached, or nothing.
    Script(Payload),
    /// The data of `collide`.
    Hit {
        /// The way that the mover was going.
        direction: Direction,
        /// Whether its move failed.
        blocked: bool,
        /// Whether it met the board's edge, and no entity.
        edge: bool,
    },
    /// The data of `arrive`: the way that the mover was going.
    Arrival(Direction),
    /// The data of `heard`.
    Heard(Box<Heard>),
}

/// Something that has happened, for handlers to act on.
#[derive(Clone, Debug)]
pub struct Event {
    /// Which event it is.
    pub name: EventId,
    /// The entities that it is about.
    pub subjects: [Subject; 2],
    /// What else its handlers get.
    pub data: Data,
    /// How many events led to this one.
    pub depth: u32,
    /// The queue's `cause` when this was emitted.
    pub cause: u32,
}

/// The events that wait for their handlers, and the names of all events.
pub struct Events {
    /// The engine's names first, then those that scripts have used.
    pub names: Names,
    /// The events that wait, oldest first. Take them with `World::next_event`.
    pub queue: VecDeque<Event>,
    /// For each of the engine's events, selectors of the first subjects that have a handler.
    pub wanted: [Vec<SelectorId>; builtin::NAMES.len()],
    /// The meetings of two entities that have a handler.
    pub wanted_pairs: Vec<SelectorPair>,
    /// The `depth` that emitted events get.
    pub depth: u32,
    /// The `cause` that emitted events get. It means nothing to the simulation.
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
            wanted_pairs: vec![SelectorPair::ANY],
            depth: 0,
            cause: 0,
        }
    }
}

impl Events {
    /// Adds an event to the end of the queue.
    pub fn emit(&mut self, name: EventId, subjects: [Subject; 2], data: Data) {
        self.queue.push_back(Event {
            name,
            subjects,
            data,
            depth: self.depth,
            cause: self.cause,
        });
    }

    /// Returns whether more events wait than a tick may have.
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
            let second = second.map_or(Subject::None, Subject::Slot);
            self.emit(name, [Subject::Slot(first), second], data());
        }
    }
}
