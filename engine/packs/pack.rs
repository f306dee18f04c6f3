//! The files of one game or mod, or of the library.

use super::manifest::{name_field, read_own_name};
use super::{Files, Manifest};
use crate::Fault;
use crate::content::{EngineVersion, Node, Source, is_same_file_name, parse};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The file that makes a folder a mod.
pub(super) const MOD_FILE: &str = "mod.ron";

/// The file that makes a folder a game, by its path in the game's pack.
pub(super) const GAME_FILE: &str = "content/game.ron";

/// The folders that a game or a mod can have.
pub(super) const PARTS: [&str; 3] = ["content", "scripts", "tests"];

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

/// What was found with a pack and is no part of it. It serves only for messages.
#[derive(Clone, Debug, Default)]
pub struct Leftovers {
    /// The files that are not among the pack's, by paths like theirs.
    pub paths: BTreeSet<String>,
    /// Warnings of what lies beside the pack, such as a second copy of it.
    pub warnings: Vec<Fault>,
}

/// A game, a mod or `lib`.
#[derive(Clone, Debug)]
pub struct Pack {
    /// The name in its `mod.ron`, or else that of its folder.
    pub name: String,
    /// Which of the three it is.
    pub role: Role,
    /// Its files, laid out as a mod's are, whatever its role.
    pub files: Files,
    /// What else was there.
    pub leftovers: Leftovers,
}

/// Leftovers do not count, so that an editor's temporary file causes no reload.
impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.role == other.role && self.files == other.files
    }
}

impl Pack {
    /// Makes a pack with no leftovers.
    pub fn new(name: &str, role: Role, files: Files) -> Self {
        Self {
            name: name.into(),
            role,
            files,
            leftovers: Leftovers::default(),
        }
    }

    /// Writes a mod's name into its `mod.ron`, unless that has one. Fails if the file cannot be
    /// read, or does not then give that name.
    pub fn write_name(&mut self) -> Result<(), Fault> {
        let Some(source) = self.source(MOD_FILE).transpose()? else {
            return Ok(());
        };
        if read_own_name(&parse(&source)?)?.is_some() {
            return Ok(());
        }
        // A comment may have brackets too, so each is tried until the manifest has the name.
        for (at, _) in source.text.match_indices('(') {
            let mut text = source.text.clone();
            text.insert_str(at + 1, &name_field(&self.name));
            let file = parse(&Source::decode("", "", text.as_bytes())?);
            if file.is_ok_and(|file| matches!(read_own_name(&file), Ok(Some(_)))) {
                self.files.insert(MOD_FILE.into(), text.into_bytes().into());
                return Ok(());
            }
        }
        let cause = "the mod needs a name to be packed; add a field such as name: \"short_fuses\"";
        Err(Fault::in_file(&source.path, cause))
    }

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
        let is_same = |file: &str, candidate: &str| {
            let as_slash = |letter| if letter == '.' { '/' } else { letter };
            let (ours, theirs) = (file.chars().map(as_slash), candidate.chars().map(as_slash));
            let may_match =
                file.len() == candidate.len() || !(file.is_ascii() && candidate.is_ascii());
            may_match && file.ends_with(".lua") && is_same_file_name(ours, theirs)
        };
        let is_candidate = |file: &&String| candidates.iter().any(|other| is_same(file, other));
        self.files.keys().find(is_candidate).cloned()
    }

    /// Returns the rest of a module's full name, if that begins with this pack's name. That may
    /// itself have dots.
    pub fn own_module<'n>(&self, full_name: &'n str) -> Option<&'n str> {
        full_name.strip_prefix(&self.name)?.strip_prefix('.')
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
