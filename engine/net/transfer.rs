//! Sending a document in parts, each of which fits into a datagram.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const PART_BYTES: usize = 1000;
const MOST_PARTS: u16 = 2000;
/// The size of the largest document.
pub const MOST_DOCUMENT_BYTES: usize = PART_BYTES * MOST_PARTS as usize;
/// More answers at once could overflow the receiver's socket.
const MOST_PARTS_AT_ONCE: usize = 32;

/// One part of a document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    index: u16,
    /// How many parts the document has.
    count: u16,
    bytes: Vec<u8>,
}

impl Part {
    /// Cuts a part out of a document, or returns `None` if that is past its end.
    pub fn of(document: &[u8], index: u16) -> Option<Self> {
        let mut parts = document.chunks(PART_BYTES);
        Some(Self {
            index,
            count: parts.len().try_into().ok()?,
            bytes: parts.nth(index.into())?.to_vec(),
        })
    }
}

/// The parts of a document that have arrived.
#[derive(Default)]
pub struct Download {
    parts: BTreeMap<u16, Vec<u8>>,
    /// The first part to arrive tells it.
    count: Option<u16>,
}

impl Download {
    /// Keeps a part, unless it cannot belong to a document.
    pub fn add(&mut self, part: Part) {
        if part.index < part.count && part.count <= MOST_PARTS {
            self.count = Some(part.count);
            self.parts.insert(part.index, part.bytes);
        }
    }

    /// Returns the parts to ask for next.
    pub fn missing(&self) -> Vec<u16> {
        (0..self.count.unwrap_or(1))
            .filter(|index| !self.parts.contains_key(index))
            .take(MOST_PARTS_AT_ONCE)
            .collect()
    }

    /// Returns the document once it is whole.
    pub fn document(&self) -> Option<Vec<u8>> {
        if !self.missing().is_empty() {
            return None;
        }
        Some(self.parts.values().flatten().copied().collect())
    }
}
