//! A whole match, packed.

use super::packed::PackedRecord;
use super::{codec, hash};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};
use std::collections::BTreeMap;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A match at the end of one tick. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub tick: u64,
    pub now: Arc<PackedRecord>,
    /// What `world.checkpoint` has kept, oldest first.
    pub checkpoints: Vec<Arc<PackedRecord>>,
    /// The versions of the game and mods that the match has run under, by name.
    pub versions: BTreeMap<String, String>,
}

impl Snapshot {
    /// Returns the hash of the match, which covers its checkpoints.
    pub fn hash(&self) -> u64 {
        let mut hash = self.now.hash();
        for checkpoint in &self.checkpoints {
            hash = xxh3_64_with_seed(&checkpoint.hash().to_le_bytes(), hash);
        }
        hash
    }

    /// Returns its size, without the older checkpoints that it shares with the snapshots before it.
    pub fn bytes(&self) -> usize {
        let newest = self.checkpoints.last().map_or(0, |last| last.bytes());
        self.now.bytes() + size_of_val(&self.checkpoints[..]) + newest + 200
    }
}

/// A packed record's hash and bytes, as files of format 1 hold them.
type StoredRecord = (u64, Vec<u8>);
type StoredSnapshot = (
    u64,
    StoredRecord,
    Vec<StoredRecord>,
    BTreeMap<String, String>,
);

fn store(packed: &Arc<PackedRecord>) -> Result<StoredRecord, String> {
    let bytes = codec::encode(&hash::RecordAsV1(&packed.open()?));
    let bytes = bytes.map_err(|error| error.message("match"))?;
    Ok((packed.hash, codec::compress(&bytes)))
}

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let now = store(&self.now).map_err(S::Error::custom)?;
        let checkpoints: Result<Vec<_>, _> = self.checkpoints.iter().map(store).collect();
        let checkpoints = checkpoints.map_err(S::Error::custom)?;
        (self.tick, now, checkpoints, &self.versions).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (tick, now, checkpoints, versions) = StoredSnapshot::deserialize(input)?;
        let format = 1;
        let load = |(hash, bytes)| {
            Arc::new(PackedRecord {
                format,
                hash,
                bytes,
            })
        };
        Ok(Self {
            tick,
            now: load(now),
            checkpoints: checkpoints.into_iter().map(load).collect(),
            versions,
        })
    }
}
