//! What to play.

use std::collections::BTreeMap;

/// A game, with the mods and values that a player chose for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The game's name.
    pub game: String,
    /// The mods to switch on, in any order. Those that they require come with them.
    pub mods: Vec<String>,
    /// Content paths and mod settings, with values in RON.
    pub overrides: BTreeMap<String, String>,
}

impl Selection {
    /// Selects a game without mods.
    pub fn new(game: &str) -> Self {
        Self {
            game: game.into(),
            ..Self::default()
        }
    }

    /// Switches a mod on. The order of these calls does not matter.
    pub fn with_mod(mut self, name: &str) -> Self {
        self.mods.push(name.into());
        self
    }

    /// Gives the content at a path, or the setting `mods.NAME.KEY`, a value in RON.
    pub fn with_value(mut self, path: &str, ron: &str) -> Self {
        self.overrides.insert(path.into(), ron.into());
        self
    }
}
