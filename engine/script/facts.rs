//! The match's data that is neither in the world nor in Lua, and what leaves a match.

use crate::{
    Fault,
    content::Color,
    format::{self, PackedRecord},
    sim::Input,
};
use serde_json::Value as Json;
use std::{collections::BTreeMap, sync::Arc};

/// A game's stored values.
pub type Profile = serde_json::Map<String, Json>;

/// How a game says that it ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub name: String,
    /// As JSON.
    pub details: String,
}

impl From<Outcome> for format::current::Outcome {
    fn from(Outcome { name, details }: Outcome) -> Self {
        Self { name, details }
    }
}

impl From<format::current::Outcome> for Outcome {
    fn from(format::current::Outcome { name, details }: format::current::Outcome) -> Self {
        Self { name, details }
    }
}

#[derive(Default)]
pub struct MatchStatus {
    pub input: Input,
    pub previous_input: Input,
    pub profile: Profile,
    pub outcome: Option<Outcome>,
    pub music: Option<String>,
    pub is_closed: bool,
    /// Of the game and mods that the match has run under.
    pub versions: BTreeMap<String, String>,
    pub checkpoints: Vec<Arc<PackedRecord>>,
    pub wants_checkpoint: bool,
    /// How many checkpoints to forget on the way.
    pub wants_to_go_back: Option<usize>,
}

/// A change that can be made to any copy of a profile, so that two running games lose nothing.
#[derive(Clone, Debug)]
pub enum ProfileEdit {
    Set(String, Json),
    Rank {
        key: String,
        entry: Json,
        keep: usize,
    },
}

impl ProfileEdit {
    /// Returns a ranked entry's place, from 1.
    pub fn apply(&self, profile: &mut Profile) -> Option<usize> {
        match self {
            Self::Set(key, Json::Null) => drop(profile.remove(key)),
            Self::Set(key, value) => drop(profile.insert(key.clone(), value.clone())),
            Self::Rank { key, entry, keep } => {
                let mut list = profile
                    .get(key)
                    .and_then(Json::as_array)
                    .cloned()
                    .unwrap_or_default();
                let place = list
                    .iter()
                    .take_while(|other| other["score"].as_f64() >= entry["score"].as_f64())
                    .count();
                list.insert(place, entry.clone());
                list.truncate(*keep);
                profile.insert(key.clone(), list.into());
                return (place < *keep).then_some(place + 1);
            }
        }
        None
    }
}

#[derive(Clone, Debug)]
pub struct Burst {
    pub at: (f32, f32),
    /// Otherwise `at` is a cell.
    pub is_on_screen: bool,
    pub colors: Vec<Color>,
    pub count: usize,
    pub speed: f32,
    pub seconds: f32,
    pub size: f32,
    pub gravity: f32,
}

/// What a tick asks of the outside. It is carried out once, and not when the tick is replayed.
#[derive(Clone, Debug)]
pub enum Effect {
    Print(String),
    Warning(Fault),
    Play {
        name: String,
        volume: f32,
        pitch: f32,
    },
    Particles(Burst),
    Shake {
        pixels: f32,
        seconds: f32,
    },
    Profile(ProfileEdit),
    Quit,
}

impl Effect {
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Print(text) => text.len(),
            Self::Profile(
                ProfileEdit::Set(key, value)
                | ProfileEdit::Rank {
                    key, entry: value, ..
                },
            ) => key.len() + value.to_string().len(),
            _ => 0,
        }
    }
}
