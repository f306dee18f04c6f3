//! Records and their limits. Whole files are tested in `tests/rust/stored.rs`.

use super::codec::{self, Bytes};
use super::envelope::FileKind;
use super::packed::{PackedRecord, PagedRecord};
use super::records::RecordReader;
use super::v2::{Item, Record, SettingsTable, Table};
use super::{v1, v2};
use crate::limits;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const FIRST_SAVE: &[u8] = include_bytes!("../../tests/fixtures/stored/1.gwsave");

/// A match whose `state` is a list of so many references to one text.
fn repeating(text_bytes: usize, count: usize) -> Record {
    let mut record = Record::default();
    record.graph.texts.push(vec![b'x'; text_bytes].into());
    record.graph.tables.push(Table {
        list: vec![Item::Text(0); count],
        ..Table::default()
    });
    record
}

fn pack(record: &Record) -> Result<PackedRecord, String> {
    PackedRecord::pack(&PagedRecord {
        rest: record.clone(),
        ..PagedRecord::default()
    })
}

#[test]
fn a_record_of_format_1_keeps_its_hash_when_it_is_packed_again() {
    let body = FileKind::Save.open("save", FIRST_SAVE).unwrap();
    let save = body.save().unwrap();
    let reader = RecordReader::new(&save.records).unwrap();
    let snapshot = reader.snapshot(save.snapshot).unwrap();
    assert_eq!(snapshot.checkpoints.len(), 1);
    for stored in snapshot.records() {
        let bytes = codec::decompress(&stored.bytes).unwrap();
        let record = Record::from(codec::decode::<v1::Record>(&bytes).unwrap());
        let packed = PackedRecord::pack(&stored.open_paged().unwrap()).unwrap();
        assert_eq!(packed.hash(), xxh3_64(&bytes));
        assert_eq!(packed.open().unwrap(), record);
    }
}

#[test]
fn only_keys_that_count_from_one_at_the_very_start_are_a_list() {
    let table = |keys: &[i32]| {
        let entries = keys.iter().map(|&key| (Item::Whole(key), Item::Bool(true)));
        let table = Table::from_sorted(false, entries.clone());
        assert!(table.pairs().eq(entries));
        table
    };
    assert_eq!(table(&[1, 2, 4, 5]).list.len(), 2);
    assert_eq!(table(&[0, 1, 2]).list.len(), 0);
}

#[test]
fn a_record_too_large_for_format_1_is_small_and_has_the_hash_of_its_own_bytes() {
    let record = repeating(3_000_000, 3000);
    let packed = pack(&record).unwrap();
    assert!(packed.bytes() < 100_000);

    // The last byte is the length of the empty list of settings.
    let bytes = codec::encode(&record).unwrap();
    let of_no_entities = xxh3_64(&[0]);
    let hash = xxh3_64_with_seed(&bytes[..bytes.len() - 1], of_no_entities);
    assert_eq!(packed.hash(), hash);
}

#[test]
fn marks_of_settings_are_stored_but_not_hashed() {
    for mut record in [repeating(10, 3), repeating(3_000_000, 3000)] {
        let unmarked = pack(&record).unwrap();
        record.graph.settings.push(SettingsTable {
            table: 0,
            pack: "extra".into(),
            path: vec![v1::Key::Number(1)],
        });
        let marked = pack(&record).unwrap();
        assert_eq!(marked.hash(), unmarked.hash());
        assert_eq!(marked.open().unwrap().graph.settings, record.graph.settings);
    }
}

#[test]
fn a_list_that_is_past_its_limit_is_neither_written_nor_read() {
    let mut record = Record::default();
    record.world.names = vec![String::new(); limits::ENTITIES + limits::TIMERS + 1];
    assert!(pack(&record).unwrap_err().contains("limit"));

    // An empty world is all zeros, and its list of names comes after four numbers.
    let world_with_names = |count: usize| {
        let mut bytes = codec::encode(&([0u8; 4], count)).unwrap();
        bytes.resize(count + 100, 0);
        codec::decode::<v1::World>(&bytes)
    };
    assert_eq!(world_with_names(1000).unwrap().names.len(), 1000);
    assert!(world_with_names(record.world.names.len()).is_none());
}

#[test]
fn a_small_file_cannot_ask_for_gigabytes_of_tables() {
    // Three zeros are an empty table, which takes over 50 bytes of memory.
    let graph_with_tables = |count: usize| {
        let mut bytes = codec::encode(&(0u8, count)).unwrap();
        bytes.resize(3 * count + 100, 0);
        codec::decode::<v2::Graph>(&bytes)
    };
    assert_eq!(graph_with_tables(1000).unwrap().tables.len(), 1000);
    assert!(graph_with_tables(35_000_000).is_none());
}

#[test]
fn a_file_that_could_not_be_read_is_refused_before_it_is_built() {
    let megabyte = vec![0; 1 << 20];
    let body = vec![Bytes(&megabyte); limits::STORED_BYTES >> 20];
    let fault = FileKind::Save.seal("big.gwsave", &body).unwrap_err();
    assert_eq!(fault.file(), Some("big.gwsave"));
    assert_eq!(fault.message(), "the save is past its limit of 1024 MB");
}
