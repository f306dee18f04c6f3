//! What is stored or hashed: the frozen types of each format version, and the way between them.
//!
//! `docs/formats.md` describes the files, and how to change them.
#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "each feature uses only some of the files"
    )
)]

mod codec;
mod envelope;
mod hash;
pub mod json;
mod live;
mod migrate;
mod packed;
mod records;
mod snapshot;
pub mod text_files;
pub mod v1;
pub mod v2;

#[cfg(test)]
mod tests;

pub use codec::{Bytes, DAMAGED};
pub use envelope::{ENGINE_VERSION, FileKind};
pub use migrate::{FIRST_RELEASE, with_byte_order_mark};
pub use packed::{PackedRecord, PagedRecord};
pub use records::{RecordReader, RecordWriter};
pub use snapshot::Snapshot;
pub use v2 as current;
