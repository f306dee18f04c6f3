//! Reading a game again whenever its files have changed.

use super::watcher::Watcher;
use crate::Fault;
use crate::packs::{Project, Selection, Sources};

/// Reads a game and its mods, and reads them again after each change.
pub struct Reloader {
    /// Where the files are.
    pub project: Project,
    /// What is being played. Call [`Reloader::load`] after changing it.
    pub selection: Selection,
    /// What tells of the changes.
    pub watcher: Watcher,
    /// What was last handed out.
    last: Option<Result<Sources, Fault>>,
    /// Whether the game that is being played has its scripts in one of the project's folders.
    has_own_scripts: bool,
}

impl Reloader {
    /// Starts watching. Nothing is loaded yet.
    pub fn new(project: Project, selection: Selection) -> Self {
        Self {
            watcher: Watcher::with_selection(&project, Some(selection.clone())),
            project,
            selection,
            last: None,
            has_own_scripts: false,
        }
    }

    /// Reads the files as they are now. Fails as [`Project::load`] does.
    pub fn load(&mut self) -> Result<Sources, Fault> {
        self.watcher.select(&self.selection);
        let sources = self.project.load(&self.selection);
        if sources.is_ok() {
            self.has_own_scripts = self.is_main_script_on_disk();
        }
        self.last = Some(sources.clone());
        sources
    }

    /// Returns the files if they are not as they were last time. Call it often.
    ///
    /// It is an error if the game's scripts have vanished, as they do during a checkout. What is
    /// left would load, as a game without rules or as the bundled game of the same name.
    pub fn poll(&mut self) -> Option<Result<Sources, Fault>> {
        if !self.watcher.has_changed() {
            return None;
        }
        let before = self.last.take();
        let had_own_scripts = self.has_own_scripts;
        let mut now = self.load();
        if now.is_ok() && had_own_scripts && !self.has_own_scripts {
            let message = "this file, where the game's scripts begin, has vanished";
            now = Err(Fault::in_file(self.main_script(), message));
            self.has_own_scripts = true;
            self.last = Some(now.clone());
        }
        if before.as_ref() == Some(&now) {
            return None;
        }
        Some(now)
    }

    fn main_script(&self) -> String {
        format!("scripts/{}/main.lua", self.selection.game)
    }

    fn is_main_script_on_disk(&self) -> bool {
        let script = self.main_script();
        let mut roots = self.project.folders();
        roots.any(|root| root.join(&script).is_file())
    }
}
