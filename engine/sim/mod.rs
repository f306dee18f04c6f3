//! The simulation: a grid of entities with timers, movement, blasts and sound.
//!
//! It knows no Lua, no files, no clock and no window. [`World`] holds all of its data, and each
//! rule adds its methods to that in a file of its own.

// Data, which knows nothing of the world that holds it.
mod cell;
mod crowds;
mod direction;
mod entity;
mod events;
mod flames;
mod frontier;
mod gatherings;
mod grid;
mod groups;
mod input;
mod map;
mod marks;
mod moves;
mod names;
mod obstacles;
mod pages;
mod random;
mod record;
mod slots;
mod soundscape;
mod stopped;
mod stride;
mod timers;
mod traits;
mod walk;

mod world;

// Rules and queries.
mod blast;
mod circles;
mod collision;
mod crowding;
mod distances;
mod lifecycle;
mod movement;
mod occupancy;
mod paging;
mod plain_route;
mod recording;
mod restoring;
mod rewinding;
mod route;
mod scenery;
mod search;
mod sight;
mod sound;
mod stashing;
mod strips;

#[cfg(test)]
mod tests;

pub use cell::{Cell, UNIT};
pub use direction::Direction;
pub use entity::{Entity, EntityId, Slot};
pub use events::{Data, Event, EventId, Heard, Payload, SelectorPair, Subject, Token, builtin};
pub use input::{Controls, Input, Pointer, Seat};
pub use map::{Map, MapKind};
pub use names::Names;
pub use pages::{EntityPage, EntityPages, PagedEntity};
pub use random::{StreamRecord, Streams};
pub use record::{
    EntityRecord, FlameRecord, ListenerRecord, MotionRecord, SoundRecord, SparkRecord, TimerRecord,
    WorldRecord,
};
pub use rewinding::Rewind;
pub use sight::Cone;
pub use stashing::{BoardId, Returning};
pub use stopped::Stopped;
pub use timers::{Timer, TimerOwner};
pub use traits::{ANY, BlastResponse, KindId, SelectorId, Traits};
pub use walk::Walk;
pub use world::World;
