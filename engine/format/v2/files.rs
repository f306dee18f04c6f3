//! The bodies of saves, replays and recovery files in format 2.

use crate::format::codec::{self, BoundedList, Bytes, List, TextList};
use crate::format::v1::{Direction, Input, Motion, Revision};
use crate::limits;
use serde::{Deserialize, Serialize};

/// A living entity in a page.
#[derive(Serialize, Deserialize)]
pub struct PagedEntity {
    pub id: u32,
    /// A record's kinds, in order of first use, stand for the first of its names.
    pub kind: u16,
    pub cell: (u16, u16),
    /// Its age is a record's clock of ages less this, in wrapping arithmetic.
    pub born: u32,
    pub facing: Direction,
    /// An entity at rest in the middle of its cell has none.
    pub motion: Option<Motion>,
}

/// The living entities among 128 consecutive ids that begin at a multiple of 128, oldest first.
#[derive(Serialize, Deserialize)]
pub struct Page {
    #[serde(with = "BoundedList::<128>")]
    pub entities: Vec<PagedEntity>,
}

/// A compressed record, which may be of an older format than the file that holds it.
#[derive(Serialize, Deserialize)]
pub enum Packed<'a> {
    First {
        hash: u64,
        #[serde(borrow)]
        bytes: Bytes<'a>,
    },
    /// Its world lists no entities, since its pages have them.
    Second {
        #[serde(borrow)]
        bytes: Bytes<'a>,
        age_clock: u32,
        /// Places among the file's pages, in the order of their ids.
        #[serde(with = "List")]
        pages: Vec<u32>,
    },
}

/// What the snapshots of a file share.
#[derive(Serialize, Deserialize)]
pub struct Records<'a> {
    /// Each distinct [`Page`], compressed.
    #[serde(with = "TextList")]
    pub pages: Vec<Box<[u8]>>,
    /// Each distinct record.
    #[serde(borrow, with = "List")]
    pub records: Vec<Packed<'a>>,
}

/// A match with its checkpoints, each of which is a place among the file's records.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub tick: u64,
    pub now: u32,
    #[serde(with = "BoundedList::<{ limits::CHECKPOINTS }>")]
    pub checkpoints: Vec<u32>,
    /// The name and version of the game and of each mod.
    #[serde(with = "List")]
    pub versions: Vec<(String, String)>,
}

/// The body of a save.
#[derive(Serialize, Deserialize)]
pub struct Save<'a> {
    /// The version of the engine that wrote it.
    pub engine: String,
    pub game: String,
    /// The path and hash of each file that it was played under.
    #[serde(with = "List")]
    pub fingerprints: Vec<(String, u64)>,
    #[serde(borrow)]
    pub records: Records<'a>,
    pub snapshot: Snapshot,
}

/// All that reaches a match from outside in one tick.
#[derive(Serialize, Deserialize)]
pub struct TickInput {
    pub seats: Input,
    /// The notches of each seat's wheel, up to the last that has turned.
    #[serde(with = "BoundedList::<{ limits::PLAYERS }>")]
    pub wheels: Vec<i8>,
}

impl TickInput {
    /// Returns the bytes that a [`Run`] holds.
    pub fn encode(&self) -> Box<[u8]> {
        let bytes = codec::encode(self).expect("a tick's input is far below the limit on size");
        bytes.into()
    }

    /// Reads the bytes of a [`Run`], unless they are damaged.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        codec::decode(bytes)
    }
}

/// Ticks that have the same input.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// How many ticks of the segment have run at its end.
    pub end: u32,
    /// The bytes of a [`TickInput`], which take far less memory than it does.
    pub input: Box<[u8]>,
}

/// Why a segment begins. A new cause goes at the end. Profiles are JSON.
#[derive(Serialize, Deserialize)]
pub enum Cause {
    Time,
    Start {
        seed: u64,
        profile: String,
        input: TickInput,
    },
    Load(Snapshot),
    Reload,
    Console(String),
    Profile(String),
    /// The game has loaded one of its slots.
    SaveSlot {
        slot: String,
        snapshot: Snapshot,
    },
    /// The game has been told that its window closes.
    Closing,
}

/// A stretch of play.
#[derive(Serialize, Deserialize)]
pub struct Segment {
    pub cause: Cause,
    /// A place among the replay's revisions.
    pub revision: u32,
    /// The match after the cause.
    pub keyframe: Option<Snapshot>,
    /// The hash of the match before a cause that changes it.
    pub hash_before: Option<u64>,
    /// The hash of the match after the cause. A large match does not have one in every segment.
    pub hash: Option<u64>,
    #[serde(with = "List")]
    pub tape: Vec<Run>,
}

/// The body of a replay.
#[derive(Serialize, Deserialize)]
pub struct Replay<'a> {
    /// The version of the engine that played it.
    pub engine: String,
    /// Each distinct file of the revisions.
    #[serde(borrow, with = "List")]
    pub files: Vec<Bytes<'a>>,
    #[serde(borrow)]
    pub records: Records<'a>,
    #[serde(with = "List")]
    pub revisions: Vec<Revision>,
    #[serde(with = "List")]
    pub segments: Vec<Segment>,
}

/// The body of a recovery file: a match's last keyframe, and the input since.
#[derive(Serialize, Deserialize)]
pub struct Recovery<'a> {
    #[serde(borrow)]
    pub save: Save<'a>,
    #[serde(with = "List")]
    pub mods: Vec<String>,
    /// Content paths and mod settings, with their values in RON.
    #[serde(with = "List")]
    pub overrides: Vec<(String, String)>,
    /// What the bits of the input stand for.
    #[serde(with = "List")]
    pub actions: Vec<String>,
    #[serde(with = "List")]
    pub tape: Vec<Run>,
}
