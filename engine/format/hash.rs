//! The hash of a record, which is the same in every format: xxh3 of its bytes in format 1.
//!
//! Format 1 repeats a text wherever it is used, so those bytes are streamed and never built.

use super::codec::{self, Bytes, TooLarge};
use super::{v1, v2};
use crate::sim::EntityPages;
use postcard::ser_flavors::Flavor;
use serde::ser::{Serialize, SerializeSeq, Serializer};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

/// Release 0.1 could not store a larger record, so such a record has no hash to keep.
const LARGEST_IN_FORMAT_1: usize = 1 << 30;

/// Most fields are a byte or two, and the hasher is much quicker on longer pieces.
const BUFFER_BYTES: usize = 4096;
/// A piece of up to this size, such as a number, is copied in less time than `memcpy` takes to call.
const SHORT_PIECE: usize = 10;

/// Hashes a record whose entities are in pages.
pub fn of(record: &v2::Record, entities: &EntityPages) -> Result<u64, TooLarge> {
    let no_entities = &EntityPages::default();
    if suits_format_1(record)
        && codec::size(&RecordAsV1(record, no_entities))? <= LARGEST_IN_FORMAT_1
    {
        return codec::encode_to(&RecordAsV1(record, entities), BufferedHasher::new());
    }
    let of_entities = codec::encode_to(&entities_as_v1(entities), BufferedHasher::new())?;
    let bytes = codec::encode(record)?;
    let hashed = bytes.len() - codec::size(&record.graph.settings)?;
    Ok(xxh3_64_with_seed(&bytes[..hashed], of_entities))
}

/// A match that holds more than format 1 has a place for has no old hash to keep.
fn suits_format_1(record: &v2::Record) -> bool {
    let graph = &record.graph;
    record.scenery.is_none()
        && graph.ways.is_empty()
        && graph.objects.is_empty()
        && graph.stashes.is_empty()
}

struct BufferedHasher {
    hasher: Xxh3Default,
    buffer: [u8; BUFFER_BYTES],
    filled: usize,
}

impl BufferedHasher {
    fn new() -> Self {
        Self {
            hasher: Xxh3Default::new(),
            buffer: [0; BUFFER_BYTES],
            filled: 0,
        }
    }

    #[cold]
    fn flush(&mut self) {
        self.hasher.update(&self.buffer[..self.filled]);
        self.filled = 0;
    }
}

impl Flavor for BufferedHasher {
    type Output = u64;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        if self.filled >= BUFFER_BYTES {
            self.flush();
        }
        self.buffer[self.filled] = byte;
        self.filled += 1;
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if bytes.len() > SHORT_PIECE {
            self.flush();
            self.hasher.update(bytes);
            return Ok(());
        }
        for &byte in bytes {
            self.try_push(byte)?;
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<u64> {
        self.flush();
        Ok(self.hasher.digest())
    }
}

/// Encodes as [`v1::Record`] does. A tuple has the same bytes as a struct of the same fields.
struct RecordAsV1<'a>(&'a v2::Record, &'a EntityPages);

impl Serialize for RecordAsV1<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // No `..` here, so that whoever adds a field has to decide how it is hashed.
        let v2::Record {
            world,
            held,
            input,
            profile,
            outcome,
            music,
            is_closed,
            scenery: _,
            graph,
        } = self.0;
        let world = world_as_v1(world, self.1);
        let graph = GraphAsV1(graph);
        (
            world, graph, held, input, profile, outcome, music, is_closed,
        )
            .serialize(out)
    }
}

fn world_as_v1<'a>(world: &'a v1::World, entities: &'a EntityPages) -> impl Serialize + 'a {
    let v1::World {
        tick,
        last_id,
        size,
        names,
        entities: _,
        timers,
        sparks,
        flames,
        made,
        heard,
        seed,
        streams,
    } = world;
    let entities = entities_as_v1(entities);
    (
        tick, last_id, size, names, entities, timers, sparks, flames, made, heard, seed, streams,
    )
}

fn entities_as_v1(entities: &EntityPages) -> impl Serialize + '_ {
    LazyList {
        length: entities.count(),
        items: || entities.records().map(v1::Entity::from),
    }
}

struct GraphAsV1<'a>(&'a v2::Graph);

impl Serialize for GraphAsV1<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let graph = self.0;
        let v2::Graph {
            texts: _,
            tables,
            fields,
            payloads,
            removed,
            content,
            maps,
            ways: _,
            objects: _,
            stashes: _,
            settings: _,
        } = graph;
        let tables = LazyList {
            length: tables.len(),
            items: || tables.iter().map(|table| table_as_v1(graph, table)),
        };
        let payloads = LazyList {
            length: payloads.len(),
            items: || payloads.iter().map(|&item| item_as_v1(graph, item)),
        };
        (tables, fields, payloads, removed, content, maps).serialize(out)
    }
}

fn table_as_v1<'a>(graph: &'a v2::Graph, table: &'a v2::Table) -> impl Serialize + 'a {
    let entry = move |(key, value)| (item_as_v1(graph, key), item_as_v1(graph, value));
    let entries = LazyList {
        length: table.len(),
        items: move || table.pairs().map(entry),
    };
    (table.is_frozen, entries)
}

/// A text or a name that a damaged graph lacks counts as empty. Restoring that graph fails.
#[inline]
fn item_as_v1(graph: &v2::Graph, item: v2::Item) -> v1::Item<'_> {
    match item {
        v2::Item::Bool(value) => v1::Item::Bool(value),
        v2::Item::Whole(number) => v1::Item::Whole(number),
        v2::Item::Number(number) => v1::Item::Number(number),
        v2::Item::Text(place) => v1::Item::Text(Bytes(graph.text(place).unwrap_or_default())),
        v2::Item::Table(place) => v1::Item::Table(place),
        v2::Item::Entity(id) => v1::Item::Entity(id),
        v2::Item::Removed(place) => v1::Item::Removed(place),
        v2::Item::Content(place) => v1::Item::Content(place),
        v2::Item::Map(place) => v1::Item::Map(place),
        v2::Item::Named(_) | v2::Item::Board(_) => v1::Item::Bool(false),
    }
}

/// Encodes as a list whose items are made one at a time.
struct LazyList<F> {
    length: usize,
    items: F,
}

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for LazyList<F> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut list = out.serialize_seq(Some(self.length))?;
        (self.items)().try_for_each(|item| list.serialize_element(&item))?;
        list.end()
    }
}
