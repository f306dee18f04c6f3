//! Where the window's files are.

use crate::{packs::Project, runtime::DataFolder};
use std::path::PathBuf;

/// Where the window finds and keeps things.
pub struct Places {
    /// All the games and mods that can be played, wherever they come from.
    pub project: Project,
    /// The project's own folder.
    pub root: PathBuf,
    /// Where settings, profiles and saves are kept.
    pub data: DataFolder,
}

impl Places {
    /// Returns the names of the games, with those in the project's own folder first.
    pub fn games(&self) -> Vec<String> {
        let own = Project::new(&self.root).games();
        let mut games = Vec::from_iter(self.project.games());
        games.sort_by_key(|game| !own.contains(game));
        games
    }

    /// Returns whether a game has a quick save.
    pub fn has_quick_save(&self, game: &str) -> bool {
        self.data.quick_save(game).exists()
    }
}
