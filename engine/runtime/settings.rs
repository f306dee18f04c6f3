//! The player's settings.

use crate::format::{v1, v2};
use std::collections::BTreeMap;

/// What the player has chosen for one game.
#[derive(Clone, Default, PartialEq)]
pub struct Choices {
    /// The mods that are switched on.
    pub mods: Vec<String>,
    /// Mods' settings by `mods.NAME.KEY`, in RON.
    pub values: BTreeMap<String, String>,
    /// The keys and buttons in place of the game's, by player, from 1, and then by action.
    pub keys: BTreeMap<usize, BTreeMap<String, Vec<String>>>,
}

/// What the player has chosen, for all games.
#[derive(Clone, PartialEq)]
pub struct Settings {
    /// The volume, from 0 to 10.
    pub volume: u8,
    /// The music's share of the volume, from 0 to 10.
    pub music_volume: u8,
    /// The effects' share of the volume, from 0 to 10.
    pub effects_volume: u8,
    /// The code of the language that the player has chosen in place of the system's.
    pub language: Option<String>,
    pub is_muted: bool,
    pub is_full_screen: bool,
    /// The choices for each game, by its name.
    pub games: BTreeMap<String, Choices>,
}

impl Default for Settings {
    fn default() -> Self {
        v2::Settings::default().into()
    }
}

impl From<v1::Choices> for Choices {
    fn from(v1::Choices { mods, values, keys }: v1::Choices) -> Self {
        Self { mods, values, keys }
    }
}

impl From<Choices> for v1::Choices {
    fn from(Choices { mods, values, keys }: Choices) -> Self {
        Self { mods, values, keys }
    }
}

impl From<v2::Settings> for Settings {
    fn from(stored: v2::Settings) -> Self {
        let games = stored.games.into_iter();
        Self {
            volume: stored.volume,
            music_volume: stored.music_volume,
            effects_volume: stored.effects_volume,
            language: stored.language,
            is_muted: stored.is_muted,
            is_full_screen: stored.is_full_screen,
            games: games
                .map(|(game, choices)| (game, choices.into()))
                .collect(),
        }
    }
}

impl From<Settings> for v2::Settings {
    fn from(settings: Settings) -> Self {
        let games = settings.games.into_iter();
        Self {
            volume: settings.volume,
            music_volume: settings.music_volume,
            effects_volume: settings.effects_volume,
            language: settings.language,
            is_muted: settings.is_muted,
            is_full_screen: settings.is_full_screen,
            games: games
                .map(|(game, choices)| (game, choices.into()))
                .collect(),
            ..Self::default()
        }
    }
}
