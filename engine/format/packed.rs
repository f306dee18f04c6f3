//! A record, compressed, with its entities in pages that it shares with other records.

use super::codec::{self, DAMAGED};
use super::{hash, v1, v2};
use crate::sim::{EntityPages, EntityRecord};
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use xxhash_rust::xxh3::xxh3_64;

/// About what an entity takes when it is compressed, and no more than it did in format 1.
const ENTITY_BYTES: usize = 4;

/// A record in the current format, with its entities apart.
#[derive(Debug, Default, PartialEq)]
pub struct PagedRecord {
    /// Its world lists no entities.
    pub rest: v2::Record,
    pub entities: EntityPages,
}

/// A compressed record of any format version.
#[derive(Debug)]
pub struct PackedRecord {
    pub(super) bytes: Vec<u8>,
    /// A record of format 1 has none, since its bytes hold its entities.
    pub(super) entities: Option<EntityPages>,
    /// It takes as long as the match is large, and so waits until somebody asks.
    pub(super) hash: OnceLock<u64>,
}

/// Equal records are of equal matches. Equal matches may have records that are not equal.
impl PartialEq for PackedRecord {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.entities == other.entities
    }
}

impl Eq for PackedRecord {}

impl Hash for PackedRecord {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(xxh3_64(&self.bytes));
    }
}

impl PackedRecord {
    /// Packs a record in the current format. Fails if it is past the limit on size.
    pub fn pack(record: &PagedRecord) -> Result<Self, String> {
        let bytes = codec::encode(&record.rest).map_err(|error| error.message("match"))?;
        Ok(Self {
            bytes: codec::compress(&bytes),
            entities: Some(record.entities.clone()),
            hash: OnceLock::new(),
        })
    }

    /// Unpacks the record and brings it to the current format. Fails if it is damaged.
    pub fn open_paged(&self) -> Result<PagedRecord, String> {
        let bytes = codec::decompress(&self.bytes).ok_or(DAMAGED)?;
        let mut rest = match self.entities {
            Some(_) => codec::decode(&bytes),
            None => codec::decode::<v1::Record>(&bytes).map(v2::Record::from),
        }
        .ok_or(DAMAGED)?;
        let listed = std::mem::take(&mut rest.world.entities);
        let entities = self.entities.clone().or_else(|| {
            EntityPages::from_records(listed.into_iter().map(EntityRecord::from).collect())
        });
        let entities = entities.ok_or(DAMAGED)?;
        Ok(PagedRecord { rest, entities })
    }

    /// Does as [`Self::open_paged`] does, and lists the entities in the record's world.
    pub fn open(&self) -> Result<v2::Record, String> {
        let PagedRecord { mut rest, entities } = self.open_paged()?;
        rest.world.entities = entities.records().map(Into::into).collect();
        Ok(rest)
    }

    /// Returns the hash, which is equal for equal matches whatever their format.
    pub fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| {
            let record = self.open_paged().ok();
            let hash = record.and_then(|record| hash::of(&record.rest, &record.entities).ok());
            // A damaged record stands for no match. Restoring it says so.
            hash.unwrap_or_else(|| xxh3_64(&self.bytes))
        })
    }

    /// Returns whether [`Self::hash`] has no work left to do.
    pub fn is_hashed(&self) -> bool {
        self.hash.get().is_some()
    }

    /// Returns about its compressed size if it shared nothing. That depends on the match alone.
    pub fn bytes(&self) -> usize {
        let count = self.entities.as_ref().map_or(0, EntityPages::count);
        self.bytes.len() + count * ENTITY_BYTES
    }

    /// Returns its share of the memory: what several records hold is divided among them.
    pub fn share_of_bytes(&self) -> usize {
        let entities = self.entities.as_ref();
        self.bytes.len() + entities.map_or(0, EntityPages::share_of_bytes)
    }

    /// Returns the memory that it takes apart from what it shares with another record.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        match (&self.entities, &other.entities) {
            (Some(ours), Some(theirs)) => self.bytes.len() + ours.bytes_beyond(theirs),
            _ => self.bytes(),
        }
    }
}
