//! From format 1 to format 2.

use super::codec::{self, Bytes};
use super::{v1, v2};
use indexmap::IndexSet;

/// The version of the engine that wrote format 1, whose files do not name it.
pub const FIRST_RELEASE: &str = "0.1.0";

/// Migrates a save. Its records stay as they are until they are opened.
pub fn save(old: v1::Save<'_>) -> v2::Save<'_> {
    let mut records = Records::default();
    let snapshot = records.snapshot(old.snapshot);
    v2::Save {
        engine: FIRST_RELEASE.into(),
        game: old.game,
        fingerprints: old.fingerprints,
        records: records.finish(),
        snapshot,
    }
}

/// Migrates a replay, unless its input is damaged.
pub fn replay(old: v1::Replay<'_>) -> Option<v2::Replay<'_>> {
    let mut records = Records::default();
    let mut segments = Vec::with_capacity(old.segments.len());
    for segment in old.segments {
        segments.push(records.segment(segment)?);
    }
    Some(v2::Replay {
        engine: FIRST_RELEASE.into(),
        files: old.files,
        records: records.finish(),
        revisions: old.revisions,
        segments,
    })
}

/// Release 0.1 read a script or RON file of UTF-16 that had no byte order mark. Returns such a file
/// with its mark, and `None` for any other.
pub fn with_byte_order_mark(path: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let path = path.to_lowercase();
    let mark = match bytes {
        [1..=0x7f, 0, ..] => [0xff, 0xfe],
        [0, 1..=0x7f, ..] => [0xfe, 0xff],
        _ => return None,
    };
    (path.ends_with(".lua") || path.ends_with(".ron")).then(|| [&mark, bytes].concat())
}

fn tick_input(old: v1::Input) -> v2::TickInput {
    v2::TickInput {
        wheels: Vec::new(),
        seats: old,
    }
}

fn run(old: v1::Run) -> Option<v2::Run> {
    Some(v2::Run {
        end: old.end,
        input: tick_input(codec::decode(old.input.0)?).encode(),
    })
}

/// Numbers the distinct records, by hash and bytes, of the snapshots that pass through it.
#[derive(Default)]
struct Records<'a>(IndexSet<(u64, &'a [u8])>);

impl<'a> Records<'a> {
    fn segment(&mut self, old: v1::Segment<'a>) -> Option<v2::Segment> {
        let keyframe = old.keyframe.map(|keyframe| self.snapshot(keyframe));
        Some(v2::Segment {
            cause: self.cause(old.cause),
            revision: old.revision,
            keyframe,
            hash_before: None,
            hash: old.hash,
            tape: old.tape.into_iter().map(run).collect::<Option<_>>()?,
        })
    }

    fn cause(&mut self, old: v1::Cause<'a>) -> v2::Cause {
        match old {
            v1::Cause::Time => v2::Cause::Time,
            v1::Cause::Start {
                seed,
                profile,
                input,
            } => v2::Cause::Start {
                seed,
                profile,
                input: tick_input(input),
            },
            v1::Cause::Load(snapshot) => v2::Cause::Load(self.snapshot(snapshot)),
            v1::Cause::Reload => v2::Cause::Reload,
            v1::Cause::Console(code) => v2::Cause::Console(code),
        }
    }

    fn snapshot(&mut self, old: v1::Snapshot<'a>) -> v2::Snapshot {
        let now = self.place_of(old.now);
        let mut checkpoints = Vec::new();
        for checkpoint in old.checkpoints {
            checkpoints.push(self.place_of(checkpoint));
        }
        v2::Snapshot {
            tick: old.tick,
            now,
            checkpoints,
            versions: old.versions,
        }
    }

    fn place_of(&mut self, old: v1::Packed<'a>) -> u32 {
        let (place, _) = self.0.insert_full((old.hash, old.bytes.0));
        place as u32
    }

    fn finish(self) -> v2::Records<'a> {
        let packed = |(hash, bytes)| v2::Packed::First {
            hash,
            bytes: Bytes(bytes),
        };
        v2::Records {
            pages: Vec::new(),
            records: self.0.into_iter().map(packed).collect(),
        }
    }
}

impl From<v1::Record<'_>> for v2::Record {
    fn from(old: v1::Record) -> Self {
        Self {
            world: old.world,
            held: old.held,
            input: old.input,
            profile: old.profile,
            outcome: old.outcome,
            music: old.music,
            is_closed: old.is_closed,
            scenery: None,
            graph: old.graph.into(),
        }
    }
}

impl From<v1::Graph<'_>> for v2::Graph {
    fn from(old: v1::Graph) -> Self {
        let mut texts = Texts::default();
        let mut payloads = Vec::with_capacity(old.payloads.len());
        for item in old.payloads {
            payloads.push(texts.item(item));
        }
        let mut tables = Vec::with_capacity(old.tables.len());
        for table in old.tables {
            tables.push(texts.table(table));
        }
        Self {
            texts: texts.0.into_iter().map(Box::from).collect(),
            tables,
            fields: old.fields,
            payloads,
            removed: old.removed,
            content: old.content,
            maps: old.maps,
            ways: Vec::new(),
            objects: v2::Objects::default(),
            stashes: v2::Stashes::default(),
            settings: Vec::new(),
        }
    }
}

/// Numbers the distinct texts of the values that pass through it.
#[derive(Default)]
struct Texts<'a>(IndexSet<&'a [u8]>);

impl<'a> Texts<'a> {
    fn table(&mut self, old: v1::Table<'a>) -> v2::Table {
        let entries = old.entries.into_iter();
        let entries = entries.map(|(key, value)| (self.item(key), self.item(value)));
        v2::Table::from_sorted(old.is_frozen, entries)
    }

    fn item(&mut self, old: v1::Item<'a>) -> v2::Item {
        match old {
            v1::Item::Bool(value) => v2::Item::Bool(value),
            v1::Item::Whole(number) => v2::Item::Whole(number),
            v1::Item::Number(number) => v2::Item::Number(number),
            v1::Item::Text(text) => {
                let (place, _) = self.0.insert_full(text.0);
                v2::Item::Text(place as u32)
            }
            v1::Item::Table(place) => v2::Item::Table(place),
            v1::Item::Entity(id) => v2::Item::Entity(id),
            v1::Item::Removed(place) => v2::Item::Removed(place),
            v1::Item::Content(place) => v2::Item::Content(place),
            v1::Item::Map(place) => v2::Item::Map(place),
        }
    }
}
