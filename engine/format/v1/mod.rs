//! Format 1, which release 0.1 wrote. Nothing here may ever change.
//!
//! A type's bytes are its fields in order, and a variant's number is its place in its enum.

mod files;
mod input;
mod record;
mod text_files;
mod world;

pub use files::{Cause, Pack, Packed, Replay, Revision, Role, Run, Save, Segment, Snapshot};
pub use input::{Controls, Input, Pointer, Seat};
pub use record::{ContentPath, Graph, Item, Key, Map, MapKind, Outcome, Record, Removed, Table};
pub use text_files::{Choices, Profile, Settings};
pub use world::{Direction, Entity, Flame, Listener, Motion, Sound, Spark, Stream, Timer, World};
