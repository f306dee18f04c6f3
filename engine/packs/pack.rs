//! The files of one game or mod, or of the library.

use super::{Files, Manifest};
use crate::Fault;
use crate::content::{EngineVersion, Node, Source, parse};
use std::sync::Arc;

/// The file that makes a folder a mod.
pub(super) const MOD_FILE: &str = "mod.ron";

/// The file that makes a folder a game, by its path in the game's pack.
pub(super) const GAME_FILE: &str = "content/game.ron";

/// Where a pack keeps libraries that were written for plain Lua.
pub const VENDOR_FOLDER: &str = "scripts/vendor/";

/// The name of the pack that holds `scripts/lib`.
pub(super) const LIBRARY_NAME: &str = "lib";

/// What a pack is to a match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// `scripts/lib`, which every game and mod may use.
    Library,
    /// The one game.
    Game,
    /// One of the game's mods.
    Mod,
}

/// A game, a mod or `lib`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    /// The name of its folder.
    pub name: String,
    /// Which of the three it is.
    pub role: Role,
    /// Its files, laid out as a mod's are, whatever its role.
    pub files: Files,
}

impl Pack {
    /// Returns where one of its files is in a project.
    pub fn path(&self, file: &str) -> String {
        match (self.role, file.split_once('/')) {
            (Role::Library | Role::Game, Some((folder, rest))) => {
                format!("{folder}/{}/{rest}", self.name)
            }
            _ => format!("mods/{}/{file}", self.name),
        }
    }

    /// Returns one of its files as text, if it has that file. Fails if it cannot be decoded.
    pub fn source(&self, file: &str) -> Option<Result<Arc<Source>, Fault>> {
        let bytes = self.files.get(file)?;
        Some(Source::decode(&self.path(file), &self.name, bytes))
    }

    /// Returns the file that a dotted name, such as `ui.menu`, stands for in one of its folders.
    pub fn module_file(&self, folder: &str, module: &str) -> Option<String> {
        let stem = format!("{folder}/{}", module.replace('.', "/"));
        let candidates = [format!("{stem}.lua"), format!("{stem}/init.lua")];
        if let Some(file) = candidates
            .iter()
            .find(|file| self.files.contains_key(*file))
        {
            return Some(file.clone());
        }
        // A folder may have a dot in its own name, as a clone of `inspect.lua` does.
        let as_slash = |byte| if byte == b'.' { b'/' } else { byte };
        let is_same = |file: &str, candidate: &str| {
            let (ours, theirs) = (file.bytes().map(as_slash), candidate.bytes().map(as_slash));
            file.len() == candidate.len() && file.ends_with(".lua") && ours.eq(theirs)
        };
        let is_candidate = |file: &&String| candidates.iter().any(|other| is_same(file, other));
        self.files.keys().find(is_candidate).cloned()
    }

    /// Returns the release that it was written for. Only its own `game.ron` or `mod.ron` says so,
    /// and with no such line or file that is [`EngineVersion::FIRST`].
    ///
    /// Fails if that file cannot be read, or if its line is malformed or newer than this engine.
    pub fn engine_version(&self) -> Result<EngineVersion, Fault> {
        match self.main_file()? {
            Some(file) if self.role == Role::Mod => EngineVersion::of_mod(&file),
            Some(file) => EngineVersion::of_game(&file),
            None => Ok(EngineVersion::FIRST),
        }
    }

    /// Reads a mod's manifest. A game or `lib` has an empty one.
    ///
    /// Fails if it is wrong, and whenever [`Pack::engine_version`] does.
    pub fn manifest(&self) -> Result<Manifest, Fault> {
        if self.role == Role::Mod
            && let Some(file) = self.main_file()?
        {
            return Manifest::read(&file);
        }
        self.engine_version()?;
        Ok(Manifest::default())
    }

    /// Reads a game's `game.ron` or a mod's `mod.ron`.
    pub(super) fn main_file(&self) -> Result<Option<Node>, Fault> {
        let source = match self.role {
            Role::Library => None,
            Role::Game => self.source(GAME_FILE),
            Role::Mod => self.source(MOD_FILE),
        };
        match source {
            Some(source) => parse(&source?).map(Some),
            None => Ok(None),
        }
    }

    /// Moves the tests out, which are no part of the rules.
    pub fn take_tests(&mut self) -> Files {
        self.files
            .extract_if(.., |path, _| path.starts_with("tests/"))
            .collect()
    }

    /// Returns the size of all its files.
    pub(super) fn bytes(&self) -> u64 {
        self.files.values().map(|bytes| bytes.len() as u64).sum()
    }
}
