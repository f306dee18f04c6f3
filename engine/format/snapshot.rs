//! A whole match, packed.

use super::packed::PackedRecord;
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

    /// Returns the size of the records that [`Self::hash`] would have to go through.
    pub fn unhashed_bytes(&self) -> usize {
        let unhashed = self.records().filter(|record| !record.is_hashed());
        unhashed.map(|record| record.bytes()).sum()
    }

    /// Returns whether two snapshots have the same hash. It hashes only records that differ.
    pub fn is_same_match(&self, other: &Self) -> bool {
        let mut pairs = self.records().zip(other.records());
        self.checkpoints.len() == other.checkpoints.len()
            && pairs.all(|(ours, theirs)| ours == theirs || ours.hash() == theirs.hash())
    }

    /// Returns the record of the match, and then those of its checkpoints.
    pub fn records(&self) -> impl Iterator<Item = &Arc<PackedRecord>> {
        std::iter::once(&self.now).chain(&self.checkpoints)
    }

    /// Returns about its size in bytes, as if it shared nothing with any other snapshot.
    pub fn bytes(&self) -> usize {
        self.records().map(|record| record.bytes()).sum()
    }

    /// Returns the same match with another profile, which is JSON. Fails if the match is damaged,
    /// or would be past the limit on size.
    pub fn with_profile(&self, profile: &str) -> Result<Self, String> {
        let mut snapshot = self.clone();
        let mut record = self.now.open_paged()?;
        if record.rest.profile != profile {
            record.rest.profile = profile.to_owned();
            snapshot.now = Arc::new(PackedRecord::pack(&record)?);
        }
        Ok(snapshot)
    }
}
