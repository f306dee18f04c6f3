//! The simulation: a grid of entities with timers, movement, blasts and sound.
//!
//! It knows no Lua, no files, no clock and no window.

mod blast;
mod crowds;
mod direction;
mod entity;
mod events;
mod grid;
mod groups;
mod input;
mod map;
mod movement;
mod names;
mod path;
mod random;
mod record;
mod sight;
mod sound;
mod stride;
mod timers;
mod traits;
mod world;

#[cfg(test)]
mod tests;

pub use direction::Direction;
pub use entity::{Entity, EntityId, Slot, UNIT};
pub use events::{Data, Event, EventId, Payload, Subject, Token, builtin};
pub use input::{Controls, Input, Pointer, Seat};
pub use map::{Map, MapKind};
pub use names::Names;
pub use path::Walk;
pub use random::{StreamRecord, Streams};
pub use record::{
    EntityRecord, FlameRecord, ListenerRecord, MotionRecord, SoundRecord, SparkRecord, TimerRecord,
    WorldRecord,
};
pub use sight::Cone;
pub use sound::Heard;
pub use timers::TimerOwner;
pub use traits::{ANY, BlastResponse, KindId, SelectorId, Traits};
pub use world::World;

/// A cell's column and row.
pub type Cell = (i32, i32);
