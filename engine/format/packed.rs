//! A record, compressed and hashed.

use super::codec::{self, DAMAGED, TooLarge};
use super::{hash, v1, v2};
use std::hash::{Hash, Hasher};

/// A compressed record of any format version, with its hash.
#[derive(Debug, PartialEq, Eq)]
pub struct PackedRecord {
    pub(super) format: u32,
    pub(super) hash: u64,
    pub(super) bytes: Vec<u8>,
}

impl Hash for PackedRecord {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl PackedRecord {
    /// Packs a record in the current format. Fails if it is past the limit on size.
    pub fn pack(record: &v2::Record) -> Result<Self, String> {
        let too_large = |error: TooLarge| error.message("match");
        let bytes = codec::encode(record).map_err(too_large)?;
        Ok(Self {
            format: 2,
            hash: hash::of(record, &bytes).map_err(too_large)?,
            bytes: codec::compress(&bytes),
        })
    }

    /// Unpacks the record and brings it to the current format. Fails if it is damaged.
    pub fn open(&self) -> Result<v2::Record, String> {
        let bytes = codec::decompress(&self.bytes).ok_or(DAMAGED)?;
        let record = match self.format {
            1 => codec::decode::<v1::Record>(&bytes).map(v2::Record::from),
            2 => codec::decode(&bytes),
            _ => None,
        };
        record.ok_or_else(|| DAMAGED.into())
    }

    /// Returns the hash, which is equal for equal matches whatever their format.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Returns its compressed size in bytes.
    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }
}
