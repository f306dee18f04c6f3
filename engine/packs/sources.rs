//! Everything that a match's rules are made from, in memory.

use super::files::{is_data, is_text};
use super::manifest::name_field;
use super::pack::MOD_FILE;
use super::{Pack, Selection};
use crate::Fault;
use crate::content::{EngineVersion, Source};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64;

/// A hash of each file by its path in the project, and of each override.
type Fingerprints = BTreeMap<String, u64>;

/// A game and its mods as they were on disk at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Sources {
    /// `lib`, the game, then the mods in load order.
    pub packs: Vec<Pack>,
    /// Content paths and mod settings, with values in RON.
    pub overrides: BTreeMap<String, String>,
}

impl Sources {
    /// Returns the game's name.
    pub fn game(&self) -> &str {
        &self.packs[1].name
    }

    /// Returns the mods' names, in load order.
    pub fn mods(&self) -> impl Iterator<Item = &str> {
        self.packs[2..].iter().map(|pack| pack.name.as_str())
    }

    /// Returns the selection that would load these sources again.
    pub fn selection(&self) -> Selection {
        Selection {
            game: self.game().into(),
            mods: self.mods().map(str::to_owned).collect(),
            overrides: self.overrides.clone(),
        }
    }

    /// Makes an error about a line of one of the files, given by its path in the project.
    pub fn fault_at(&self, path: &str, line: usize, message: &str) -> Fault {
        for pack in &self.packs {
            if let Some(file) = pack.files.keys().find(|file| pack.path(file) == path)
                && let Some(Ok(source)) = pack.source(file)
            {
                return source.fault(line, None, message);
            }
        }
        Fault::in_file(path, message)
    }

    /// Returns a hash of each file by its path in the project, and of each override.
    pub fn fingerprints(&self) -> Fingerprints {
        let mut hashes = Fingerprints::new();
        for pack in &self.packs {
            let reads_data = pack.engine_version() != Ok(EngineVersion::FIRST);
            for (file, bytes) in &pack.files {
                if reads_data || !is_data(file) {
                    hashes.insert(pack.path(file), fingerprint(pack, file, bytes));
                }
            }
        }
        for (path, value) in &self.overrides {
            hashes.insert(format!("--set {path}"), xxh3_64(value.as_bytes()));
        }
        hashes
    }

    /// Returns a line for each file or mod that is not as it was when `then` was taken.
    pub fn changes_since(&self, then: &Fingerprints) -> Vec<String> {
        let now = self.fingerprints();
        let mut lines = Vec::new();
        for (path, hash) in &now {
            match then.get(path) {
                None => lines.push(format!("{} was added", what_is_missing(path, then))),
                Some(old_hash) if old_hash != hash => lines.push(format!("{path} changed")),
                Some(_) => {}
            }
        }
        for path in then.keys().filter(|path| !now.contains_key(*path)) {
            lines.push(format!("{} was removed", what_is_missing(path, &now)));
        }
        // Each file of a whole mod gives the same line.
        lines.dedup();
        lines
    }
}

/// Text is hashed as it reads, so that a checkout's line ends are no difference.
fn fingerprint(pack: &Pack, file: &str, bytes: &[u8]) -> u64 {
    if is_text(file)
        && let Ok(source) = Source::decode("", "", bytes)
    {
        if file == MOD_FILE {
            // A mod is the same before and after `pack` has added its name.
            return xxh3_64(
                source
                    .text
                    .replacen(&name_field(&pack.name), "", 1)
                    .as_bytes(),
            );
        }
        return xxh3_64(source.text.as_bytes());
    }
    xxh3_64(bytes)
}

/// Names a file that is not among some others, or its mod if all of that is missing.
fn what_is_missing(path: &str, others: &Fingerprints) -> String {
    if let Some(in_mods) = path.strip_prefix("mods/")
        && let Some(name) = in_mods.split('/').next()
        && !others.contains_key(&format!("mods/{name}/mod.ron"))
    {
        return format!("mod {name}");
    }
    path.to_owned()
}
