//! What is stored or hashed: the frozen types of each format version, and the way between them.
//!
//! `docs/formats.md` describes the files, and how to change them.

mod codec;
mod hash;
pub mod json;
mod live;
mod migrate;
mod packed;
mod snapshot;
pub mod v1;
pub mod v2;

pub use codec::{DAMAGED, decompress};
pub use packed::PackedRecord;
pub use snapshot::Snapshot;
pub use v2 as current;
