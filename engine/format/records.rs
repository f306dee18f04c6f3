//! The records of a file, which its snapshots share, and the pages, which its records share.

use super::codec::{self, Bytes};
use super::packed::PackedRecord;
use super::snapshot::Snapshot;
use super::v2;
use crate::sim::{EntityPage, EntityPages, PagedEntity};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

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
    pub fn finish(self) -> v2::Records<'a> {
        let mut pages = PageWriter::default();
        let mut records = Vec::with_capacity(self.0.len());
        for record in self.0 {
            let bytes = Bytes(&record.bytes);
            records.push(match &record.entities {
                None => v2::Packed::First {
                    hash: record.hash(),
                    bytes,
                },
                Some(entities) => v2::Packed::Second {
                    bytes,
                    age_clock: entities.age_clock,
                    pages: pages.places_of(entities),
                },
            });
        }
        v2::Records {
            pages: pages.stored.into_iter().collect(),
            records,
        }
    }
}

#[derive(Default)]
struct PageWriter {
    stored: IndexSet<Box<[u8]>>,
    /// The pages that have been met, by address, so that none is encoded twice.
    places: FxHashMap<*const EntityPage, u32>,
}

impl PageWriter {
    fn places_of(&mut self, entities: &EntityPages) -> Vec<u32> {
        let mut places = Vec::with_capacity(entities.pages().len());
        for page in entities.pages() {
            let store = || self.stored.insert_full(pack_page(page)).0 as u32;
            places.push(*self.places.entry(Arc::as_ptr(page)).or_insert_with(store));
        }
        places
    }
}

fn pack_page(page: &EntityPage) -> Box<[u8]> {
    let entities = page.entities().map(Into::into).collect();
    let bytes = codec::encode(&v2::Page { entities }).expect("a page is far below the limits");
    codec::compress(&bytes).into()
}

fn open_page(bytes: &[u8]) -> Option<Arc<EntityPage>> {
    let page: v2::Page = codec::decode(&codec::decompress(bytes)?)?;
    let entities: Vec<PagedEntity> = page.entities.into_iter().map(Into::into).collect();
    EntityPage::new(&entities).map(Arc::new)
}

/// A file's records, which its snapshots share.
pub struct RecordReader(Vec<Arc<PackedRecord>>);

impl RecordReader {
    /// Copies the records out of a file, unless their pages are damaged.
    pub fn new(stored: &v2::Records) -> Option<Self> {
        let all_pages = stored.pages.iter().map(|bytes| open_page(bytes));
        let all_pages: Vec<_> = all_pages.collect::<Option<_>>()?;
        let page = |&place: &u32| all_pages.get(place as usize).cloned();
        let mut records = Vec::with_capacity(stored.records.len());
        for record in &stored.records {
            records.push(Arc::new(match record {
                v2::Packed::First { hash, bytes } => PackedRecord {
                    bytes: bytes.0.to_vec(),
                    entities: None,
                    hash: (*hash).into(),
                },
                v2::Packed::Second {
                    bytes,
                    age_clock,
                    pages,
                } => {
                    let pages = pages.iter().map(page).collect::<Option<_>>()?;
                    PackedRecord {
                        bytes: bytes.0.to_vec(),
                        entities: Some(EntityPages::new(*age_clock, pages)?),
                        hash: OnceLock::new(),
                    }
                }
            }));
        }
        Some(Self(records))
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
