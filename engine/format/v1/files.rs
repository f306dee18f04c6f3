//! The bodies of saves and replays in format 1.

use super::input::Input;
use crate::format::codec::{Bytes, List};
use serde::{Deserialize, Serialize};

/// A compressed record.
#[derive(Deserialize)]
pub struct Packed<'a> {
    pub hash: u64,
    #[serde(borrow)]
    pub bytes: Bytes<'a>,
}

/// A match with its checkpoints.
#[derive(Deserialize)]
pub struct Snapshot<'a> {
    pub tick: u64,
    #[serde(borrow)]
    pub now: Packed<'a>,
    #[serde(borrow, with = "List")]
    pub checkpoints: Vec<Packed<'a>>,
    /// The name and version of the game and of each mod.
    #[serde(with = "List")]
    pub versions: Vec<(String, String)>,
}

/// The body of a save.
#[derive(Deserialize)]
pub struct Save<'a> {
    pub game: String,
    /// The path and hash of each file that it was played under.
    #[serde(with = "List")]
    pub fingerprints: Vec<(String, u64)>,
    #[serde(borrow)]
    pub snapshot: Snapshot<'a>,
}

/// What a pack is to the match.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Role {
    Library,
    Game,
    Mod,
}

/// A game, a mod or the library.
#[derive(Serialize, Deserialize)]
pub struct Pack {
    pub name: String,
    pub role: Role,
    /// The path of each file, and its place among the replay's files.
    #[serde(with = "List")]
    pub files: Vec<(String, u32)>,
}

/// The sources that were in force for a while.
#[derive(Serialize, Deserialize)]
pub struct Revision {
    #[serde(with = "List")]
    pub packs: Vec<Pack>,
    /// Content paths and mod settings, with their values in RON.
    #[serde(with = "List")]
    pub overrides: Vec<(String, String)>,
    /// What the bits of its input stand for.
    #[serde(with = "List")]
    pub actions: Vec<String>,
}

/// Why a segment begins.
#[derive(Deserialize)]
pub enum Cause<'a> {
    Time,
    Start {
        seed: u64,
        /// This is JSON.
        profile: String,
        input: Input,
    },
    Load(#[serde(borrow)] Snapshot<'a>),
    Reload,
    Console(String),
}

/// Ticks that have the same input.
#[derive(Deserialize)]
pub struct Run<'a> {
    /// How many ticks of the segment have run at its end.
    pub end: u32,
    /// The bytes of an [`Input`].
    #[serde(borrow)]
    pub input: Bytes<'a>,
}

/// A stretch of play.
#[derive(Deserialize)]
pub struct Segment<'a> {
    #[serde(borrow)]
    pub cause: Cause<'a>,
    /// A place among the replay's revisions.
    pub revision: u32,
    #[serde(borrow)]
    pub keyframe: Option<Snapshot<'a>>,
    /// The hash of the match after the cause.
    pub hash: Option<u64>,
    #[serde(borrow, with = "List")]
    pub tape: Vec<Run<'a>>,
}

/// The body of a replay.
#[derive(Deserialize)]
pub struct Replay<'a> {
    #[serde(borrow, with = "List")]
    pub files: Vec<Bytes<'a>>,
    #[serde(with = "List")]
    pub revisions: Vec<Revision>,
    #[serde(borrow, with = "List")]
    pub segments: Vec<Segment<'a>>,
}
