//! What a match knows and asks of the slots that a game saves itself in.
//!
//! The list of slots is one key of the match's profile, though never of the profile on disk. So it
//! is recorded, and brought up to date after a rewind or a load, wherever the profile is.

use super::status::Profile;
use crate::format::Snapshot;
use serde_json::Value as Json;
use std::collections::BTreeSet;

const LIST_KEY: &str = "gridwright.saves";

/// The names of slots, sorted.
pub type SaveSlotNames = BTreeSet<String>;

/// What a script can do to a slot.
#[derive(Clone, Copy, PartialEq)]
pub enum SaveSlotVerb {
    Write,
    Remove,
    Load,
}

/// A call of `saves` that waits for the end of the tick.
pub struct SaveSlotRequest {
    pub slot: String,
    pub verb: SaveSlotVerb,
}

/// What a tick asks of whoever keeps the slots.
#[derive(Clone, Debug)]
pub enum SaveSlotTask {
    Write { slot: String, snapshot: Snapshot },
    Remove { slot: String },
    Load { slot: String },
}

/// Returns the slots that a match's profile lists.
pub fn listed_slots(profile: &Profile) -> SaveSlotNames {
    let list = profile.get(LIST_KEY).and_then(Json::as_array);
    let names = list.into_iter().flatten().filter_map(Json::as_str);
    names.map(str::to_owned).collect()
}

/// Makes a match's profile list some slots. With none, it is as if there were no such thing.
pub fn list_slots(profile: &mut Profile, names: SaveSlotNames) {
    if names.is_empty() {
        profile.remove(LIST_KEY);
    } else {
        profile.insert(LIST_KEY.into(), names.into_iter().collect());
    }
}
