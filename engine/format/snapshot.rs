//! A whole match, packed.

use super::codec::Bytes;
use super::packed::PackedRecord;
use super::v2;
use indexmap::IndexSet;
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

    /// Returns the record of the match, and then those of its checkpoints.
    pub fn records(&self) -> impl Iterator<Item = &Arc<PackedRecord>> {
        std::iter::once(&self.now).chain(&self.checkpoints)
    }

    /// Returns its size in bytes, as if it shared no checkpoint with any other snapshot.
    pub fn bytes(&self) -> usize {
        self.records().map(|record| record.bytes()).sum()
    }

    /// Returns the same match with another profile, which is JSON. Fails if the match is damaged,
    /// or would be past the limit on size.
    pub fn with_profile(&self, profile: &str) -> Result<Self, String> {
        let mut snapshot = self.clone();
        let mut record = self.now.open()?;
        if record.profile != profile {
            record.profile = profile.to_owned();
            snapshot.now = Arc::new(PackedRecord::pack(&record)?);
        }
        Ok(snapshot)
    }
}

/// Collects the records of a file's snapshots, so that each is stored once.
#[derive(Default)]
pub struct RecordWriter<'a>(IndexSet<&'a Arc<PackedRecord>>);

impl<'a> RecordWriter<'a> {
    /// Adds a snapshot's records, and returns it as it is stored.
    pub fn add(&mut self, snapshot: &'a Snapshot) -> v2::Snapshot {
        let now = self.place_of(&snapshot.now);
        let mut checkpoints = Vec::new();
        for checkpoint in &snapshot.checkpoints {
            checkpoints.push(self.place_of(checkpoint));
        }
        v2::Snapshot {
            tick: snapshot.tick,
            now,
            checkpoints,
            versions: snapshot.versions.clone().into_iter().collect(),
        }
    }

    fn place_of(&mut self, record: &'a Arc<PackedRecord>) -> u32 {
        let (place, _) = self.0.insert_full(record);
        place as u32
    }

    /// Returns the file's records.
    pub fn finish(self) -> Vec<v2::Packed<'a>> {
        let store = |record: &'a Arc<PackedRecord>| v2::Packed {
            format: record.format,
            hash: record.hash,
            bytes: Bytes(&record.bytes),
        };
        self.0.into_iter().map(store).collect()
    }
}

/// A file's records, which its snapshots share.
pub struct RecordReader(Vec<Arc<PackedRecord>>);

impl RecordReader {
    /// Copies the records out of a file.
    pub fn new(records: &[v2::Packed]) -> Self {
        let load = |stored: &v2::Packed| PackedRecord {
            format: stored.format,
            hash: stored.hash,
            bytes: stored.bytes.0.to_vec(),
        };
        Self(records.iter().map(load).map(Arc::new).collect())
    }

    /// Makes a snapshot from a stored one, unless that names a record which the file lacks.
    pub fn snapshot(&self, stored: v2::Snapshot) -> Option<Snapshot> {
        let record = |place: u32| self.0.get(place as usize).cloned();
        let checkpoints = stored.checkpoints.into_iter().map(record);
        Some(Snapshot {
            tick: stored.tick,
            now: record(stored.now)?,
            checkpoints: checkpoints.collect::<Option<_>>()?,
            versions: stored.versions.into_iter().collect(),
        })
    }
}
