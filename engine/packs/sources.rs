//! Everything that a match's rules are made from, in memory.

use super::{Files, Manifest, Selection};
use crate::{Fault, content::Source};
use std::{collections::BTreeMap, sync::Arc};

/// What a pack is to the match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Library,
    Game,
    Mod,
}

/// A game, a mod or `lib`. Its files are laid out as a mod's are, whichever it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    pub name: String,
    pub role: Role,
    pub files: Files,
}

impl Pack {
    /// Where one of its files is in a project.
    pub fn path(&self, file: &str) -> String {
        match (self.role, file.split_once('/')) {
            (Role::Library | Role::Game, Some((folder, rest))) => {
                format!("{folder}/{}/{rest}", self.name)
            }
            _ => format!("mods/{}/{file}", self.name),
        }
    }

    pub fn source(&self, file: &str) -> Option<Result<Arc<Source>, Fault>> {
        self.files
            .get(file)
            .map(|bytes| Source::decode(&self.path(file), &self.name, bytes))
    }

    /// An empty one for a game or `lib`.
    pub fn manifest(&self) -> Result<Manifest, Fault> {
        self.source("mod.ron")
            .map_or(Ok(Manifest::default()), |source| Manifest::read(&source?))
    }

    /// Moves the tests out, which are no part of the rules.
    pub fn take_tests(&mut self) -> Files {
        self.files
            .extract_if(.., |path, _| path.starts_with("tests/"))
            .collect()
    }
}

/// A game and its mods as they were on disk at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Sources {
    /// `lib`, the game, then the mods in load order.
    pub packs: Vec<Pack>,
    /// Content paths and mod settings, with values in RON.
    pub overrides: BTreeMap<String, String>,
}

impl Sources {
    /// The game's name.
    pub fn game(&self) -> &str {
        &self.packs[1].name
    }

    /// The mods' names, in load order.
    pub fn mods(&self) -> impl Iterator<Item = &str> {
        self.packs[2..].iter().map(|pack| &*pack.name)
    }

    pub fn selection(&self) -> Selection {
        Selection {
            game: self.game().into(),
            mods: self.mods().map(str::to_owned).collect(),
            overrides: self.overrides.clone(),
        }
    }

    /// A message about a line of one of the files, given by its path in the project.
    pub fn fault_at(&self, path: &str, line: usize, message: &str) -> Fault {
        let find = |pack: &Pack| {
            pack.source(pack.files.keys().find(|file| pack.path(file) == path)?)?
                .ok()
        };
        self.packs.iter().find_map(find).map_or_else(
            || Fault::in_file(path, message),
            |source| source.fault(line, None, message),
        )
    }

    /// A hash of each file by its path in the project, and of each override.
    pub fn fingerprints(&self) -> BTreeMap<String, u64> {
        let hash = xxhash_rust::xxh3::xxh3_64;
        // Text is compared as it reads, so that a checkout's line ends are no difference.
        let file = |path: &str, bytes: &[u8]| match path.ends_with(".lua") || path.ends_with(".ron")
        {
            true => Source::decode("", "", bytes)
                .map_or(hash(bytes), |source| hash(source.text.as_bytes())),
            false => hash(bytes),
        };
        let files = self.packs.iter().flat_map(|pack| {
            pack.files
                .iter()
                .map(move |(path, bytes)| (pack.path(path), file(path, bytes)))
        });
        files
            .chain(
                self.overrides
                    .iter()
                    .map(|(path, value)| (format!("--set {path}"), hash(value.as_bytes()))),
            )
            .collect()
    }

    /// A line for each file or mod that is not as it was when `then` was taken.
    pub fn changes_since(&self, then: &BTreeMap<String, u64>) -> Vec<String> {
        let now = self.fingerprints();
        let mut lines = Vec::new();
        for (these, those, word) in [(&now, then, "added"), (then, &now, "removed")] {
            for (path, hash) in these {
                let owner = path
                    .strip_prefix("mods/")
                    .and_then(|rest| rest.split('/').next());
                lines.push(match (those.get(path), owner) {
                    (Some(other), _) if other == hash || word == "removed" => continue,
                    (Some(_), _) => format!("{path} changed"),
                    (None, Some(name)) if !those.contains_key(&format!("mods/{name}/mod.ron")) => {
                        format!("mod {name} was {word}")
                    }
                    (None, _) => format!("{path} was {word}"),
                });
            }
        }
        lines.dedup();
        lines
    }
}
