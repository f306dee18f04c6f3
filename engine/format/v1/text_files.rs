//! Profiles and settings in format 1. These are text, so the names of their fields are stored too.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A game's stored values, in JSON.
#[derive(Deserialize)]
pub struct Profile {
    pub values: serde_json::Map<String, serde_json::Value>,
}

/// What the player has chosen for one game.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub mods: Vec<String>,
    pub values: BTreeMap<String, String>,
    pub keys: BTreeMap<usize, BTreeMap<String, Vec<String>>>,
}

/// The player's settings, in RON.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub format: u32,
    pub volume: u8,
    pub is_muted: bool,
    pub is_full_screen: bool,
    pub games: BTreeMap<String, Choices>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: 1,
            volume: 6,
            is_muted: false,
            is_full_screen: false,
            games: BTreeMap::new(),
        }
    }
}
