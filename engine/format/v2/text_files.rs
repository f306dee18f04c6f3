//! The settings in format 2. They are text, so the names of their fields are stored too.

use crate::format::v1::{self, Choices};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The player's settings, in RON.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub format: u32,
    pub volume: u8,
    pub music_volume: u8,
    pub effects_volume: u8,
    pub is_muted: bool,
    pub is_full_screen: bool,
    pub language: Option<String>,
    pub games: BTreeMap<String, Choices>,
}

impl Default for Settings {
    fn default() -> Self {
        v1::Settings::default().into()
    }
}

impl From<v1::Settings> for Settings {
    fn from(old: v1::Settings) -> Self {
        Self {
            format: 2,
            volume: old.volume,
            music_volume: 10,
            effects_volume: 10,
            is_muted: old.is_muted,
            is_full_screen: old.is_full_screen,
            language: None,
            games: old.games,
        }
    }
}
