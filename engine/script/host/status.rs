//! The match's data that is neither in the world nor in Lua.

use super::slots::SaveSlotRequest;
use crate::{
    format::{PackedRecord, current::Outcome},
    sim::Input,
};
use serde_json::Value as Json;
use std::{collections::BTreeMap, sync::Arc};

/// A game's stored values.
pub type Profile = serde_json::Map<String, Json>;

#[derive(Default)]
pub struct MatchStatus {
    pub input: Input,
    pub previous_input: Input,
    pub profile: Profile,
    pub outcome: Option<Outcome>,
    pub music: Option<String>,
    /// The game has called `world.quit`.
    pub is_closed: bool,
    /// The versions of the game and mods that the match has run under, by name.
    pub versions: BTreeMap<String, String>,
    /// Oldest first.
    pub checkpoints: Vec<Arc<PackedRecord>>,
    /// A checkpoint is to be made at the end of the tick.
    pub wants_checkpoint: bool,
    /// The match is to go back at the end of the tick, and forget so many checkpoints first.
    pub wants_to_go_back: Option<usize>,
    /// What is to be done with slots at the end of the tick, in order.
    pub slot_requests: Vec<SaveSlotRequest>,
    /// The handlers that follow the loading of a slot are running.
    pub is_loading_slot: bool,
}

/// A change that can be made to any copy of a profile, so that two running games lose nothing.
#[derive(Clone, Debug)]
pub enum ProfileEdit {
    /// Null removes the key.
    Set(String, Json),
    /// Puts an entry into a list that is ordered by `score`, and keeps the best.
    Rank {
        key: String,
        entry: Json,
        keep: usize,
    },
}

impl ProfileEdit {
    /// The only key that it changes.
    pub fn key(&self) -> &str {
        match self {
            Self::Set(key, _) | Self::Rank { key, .. } => key,
        }
    }

    /// Returns a ranked entry's place, from 1, if it is among those kept.
    pub fn apply(&self, profile: &mut Profile) -> Option<usize> {
        match self {
            Self::Set(key, Json::Null) => {
                profile.remove(key);
                None
            }
            Self::Set(key, value) => {
                profile.insert(key.clone(), value.clone());
                None
            }
            Self::Rank { key, entry, keep } => {
                let mut list = profile
                    .get(key)
                    .and_then(Json::as_array)
                    .cloned()
                    .unwrap_or_default();
                let is_ahead = |other: &&Json| other["score"].as_f64() >= entry["score"].as_f64();
                let place = list.iter().take_while(is_ahead).count();
                list.insert(place, entry.clone());
                list.truncate(*keep);
                profile.insert(key.clone(), list.into());
                (place < *keep).then_some(place + 1)
            }
        }
    }
}
