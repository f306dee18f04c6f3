//! The public API: what a program needs to play a game without a window.
#![deny(missing_docs)]

use crate::fault::{Fault, unknown};
use crate::packs;
use crate::runtime::{Save, Seating, Session, Start};
use crate::script::{Effect, Rules, VmOptions};
use crate::sim::{Input, Seat};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where games and mods are looked for.
#[derive(Clone)]
pub struct Project(packs::Project);

impl Project {
    /// Names the project in a folder. It is read when a game starts or reloads.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(packs::Project::new(root))
    }

    /// Makes a project of files in memory, by their paths from its root.
    pub fn from_files<P: Into<String>, B: Into<Arc<[u8]>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        Self(packs::Project::from_files(files))
    }

    /// Takes the games, mods and `scripts/lib` files that this project lacks from another.
    pub fn or(self, fallback: Self) -> Self {
        Self(self.0.or(fallback.0))
    }
}

/// What to play: a game, its mods, and values in place of its own.
#[derive(Clone, Debug)]
pub struct Selection(packs::Selection);

impl Selection {
    /// Selects a game without mods.
    pub fn new(game: &str) -> Self {
        Self(packs::Selection::new(game))
    }

    /// Switches a mod on. The order of these calls does not matter.
    pub fn with_mod(self, name: &str) -> Self {
        Self(self.0.with_mod(name))
    }

    /// Gives the content at a path, or the setting `mods.NAME.KEY`, a value in RON.
    pub fn with_value(self, path: &str, ron: &str) -> Self {
        Self(self.0.with_value(path, ron))
    }
}

/// A match in play, with its last hour of history. It stays on the thread that made it, and any
/// number can run in one process. A call that fails leaves the match playable.
pub struct Game {
    session: Session,
    input: Input,
}

impl Game {
    /// Starts a match with a player in every seat. Fails if a file is at fault.
    pub fn start(project: &Project, selection: &Selection, seed: u64) -> Result<Self, Fault> {
        Self::seated(project, selection, seed, Seat::Keyboard)
    }

    /// Starts a match in which the game's bots hold every seat. Fails if a file is at fault.
    pub fn start_with_bots(
        project: &Project,
        selection: &Selection,
        seed: u64,
    ) -> Result<Self, Fault> {
        Self::seated(project, selection, seed, Seat::Bot)
    }

    fn seated(
        project: &Project,
        selection: &Selection,
        seed: u64,
        seat: Seat,
    ) -> Result<Self, Fault> {
        let rules = Rules::new(project.0.load(&selection.0)?)?;
        let input = Seating::All(seat).input(&rules.content.game);
        let start = Start::New {
            seed,
            profile: Default::default(),
            input: input.clone(),
        };
        Ok(Self {
            session: Session::new(rules, start, VmOptions::default())?,
            input,
        })
    }

    /// Holds an action down from the next tick on, or lets it go. Players count from 1. Fails if
    /// the game has no such player or action.
    pub fn hold(&mut self, player: usize, action: &str, is_held: bool) -> Result<(), Fault> {
        let actions = &self.session.rules().content.game.actions;
        let Some(bit) = actions.find(action.as_bytes()) else {
            return Err(Fault::new(unknown("action", action, actions.iter())));
        };
        let seat = player.checked_sub(1);
        let Some(controls) = seat.and_then(|seat| self.input.0.get_mut(seat)) else {
            return Err(Fault::new(format!("there is no player {player}")));
        };
        if is_held {
            controls.held |= 1 << bit;
        } else {
            controls.held &= !(1 << bit);
        }
        Ok(())
    }

    /// Runs one tick, and returns the lines that scripts have printed since the last. If a script
    /// fails, none of the tick happens.
    pub fn tick(&mut self) -> Result<Vec<String>, Fault> {
        self.session.tick(&self.input)?;
        let mut lines = Vec::new();
        for effect in self.session.take_effects() {
            if let Effect::Print(line) = effect {
                lines.push(line);
            }
        }
        Ok(lines)
    }

    /// Returns the number of the last tick that ran.
    pub fn tick_count(&self) -> u64 {
        self.session.tick_count()
    }

    /// Returns what the game has declared with `world.finish`.
    pub fn outcome(&self) -> Option<String> {
        let status = self.session.current().status();
        status.outcome.as_ref().map(|outcome| outcome.name.clone())
    }

    /// Returns a hash that is equal for equal matches, on every system. Fails if the match holds
    /// what cannot be stored.
    pub fn hash(&mut self) -> Result<u64, Fault> {
        self.session.hash()
    }

    /// Runs a Lua expression or statement in the match, and returns its values as text. If it
    /// fails, none of it happens.
    pub fn evaluate(&mut self, lua: &str) -> Result<String, Fault> {
        self.session.evaluate(lua)
    }

    /// Goes back so many ticks, or as far as the history reaches. Fails if the ticks since the
    /// nearest keyframe do not play as they did.
    pub fn rewind(&mut self, ticks: u64) -> Result<(), Fault> {
        let position = self.session.position().saturating_sub(ticks);
        self.session.seek(position)
    }

    /// Moves the match to the files as they are now. If they are at fault, the old rules play on.
    pub fn reload(&mut self, project: &Project, selection: &Selection) -> Result<(), Fault> {
        let old = self.session.rules().clone();
        let new = self.session.prepare(project.0.load(&selection.0)?)?;
        self.session.reload(new.clone())?;
        let old_actions = old.content.game.actions.iter();
        self.input = self
            .input
            .translated(old_actions, &new.content.game.actions);
        Ok(())
    }

    /// Writes the match to a file. Fails rather than replace a file that is not a readable save,
    /// or write one that is too large to be loaded.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), Fault> {
        Save::of(&mut self.session)?.write(path.as_ref())
    }

    /// Replaces the match with a saved one, and returns a warning if its rules were different.
    /// Fails if the file is not a readable save of this game, or needs what the rules now lack.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<Option<Fault>, Fault> {
        let rules = self.session.rules().clone();
        let restart = |saved| self.session.restart(rules.clone(), Start::Saved(saved));
        let ((), warning) = Save::open(path.as_ref(), &rules.sources, restart)?;
        Ok(warning)
    }
}
