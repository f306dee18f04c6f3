//! Which files belong to a game or mod, and how many it may have.

use crate::limits;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const TEXT_EXTENSIONS: &[&str] = &[
    "lua", "ron", "json", "txt", "csv", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "ldtk", "ldtkl",
];

const EXTENSIONS: &[&str] = &[
    "png", "jpg", "jpeg", "ase", "aseprite", "ttf", "otf", "ttc", "fnt", "wav", "ogg", "mp3",
    "flac", "gwsave",
];

/// Files by their path, with `/` between folders.
pub type Files = BTreeMap<String, Arc<[u8]>>;

/// What a folder or an archive holds.
#[derive(Clone, Default)]
pub(super) struct Contents {
    /// The files that the engine has a use for.
    pub files: Files,
    /// The paths of the others.
    pub unread: BTreeSet<String>,
}

impl Contents {
    /// Notes a file that is not read, unless it is in a folder of litter or there are very many.
    pub fn skip(&mut self, path: &str) {
        let mut folders = path.rsplit('/').skip(1);
        if !folders.any(is_litter) && self.unread.len() < limits::PACK_FILES {
            self.unread.insert(path.into());
        }
    }

    /// Returns whether anything else holds one of its files.
    pub fn is_shared(&self) -> bool {
        self.files
            .values()
            .any(|bytes| Arc::strong_count(bytes) > 1)
    }

    /// Returns what is within a folder, which is given with a closing slash or is empty.
    pub fn within(self, folder: &str) -> Self {
        let inner = |path: String| Some(path.strip_prefix(folder)?.to_owned());
        let files = self.files.into_iter();
        let files = files.filter_map(|(path, bytes)| Some((inner(path)?, bytes)));
        Self {
            files: files.collect(),
            unread: self.unread.into_iter().filter_map(inner).collect(),
        }
    }
}

/// Lists the endings of the files that can be content.
pub(super) fn readable_formats() -> String {
    let mut all = [EXTENSIONS, TEXT_EXTENSIONS].concat();
    all.retain(|extension| !["lua", "gwsave"].contains(extension));
    all.join(", ")
}

/// Returns whether a name is that of an editor's swap or backup file, or of what archivers add.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.ends_with('~') || name == "__MACOSX"
}

/// Returns whether the engine has a use for the file at a path.
pub(super) fn is_wanted(path: &str) -> bool {
    (is_text(path) || has_extension(path, EXTENSIONS)) && !path.split('/').any(is_litter)
}

/// Returns whether the file at a path is text, whose line ends and encoding make no difference.
pub(super) fn is_text(path: &str) -> bool {
    has_extension(path, TEXT_EXTENSIONS)
}

/// Returns whether the file at a path is text of a format that release 0.1 did not read.
pub(super) fn is_data(path: &str) -> bool {
    is_text(path) && !has_extension(path, &["lua", "ron"])
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let (_, extension) = path.rsplit_once('.').unwrap_or_default();
    extensions.contains(&extension.to_lowercase().as_str())
}

/// Keeps a game or mod within its limits while it is read.
#[derive(Default)]
pub(super) struct FileBudget {
    bytes: u64,
    files: usize,
}

impl FileBudget {
    /// Counts one more file. Fails if it is too large, alone or with those before it.
    pub fn spend(&mut self, bytes: u64) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.files += 1;
        if bytes > limits::FILE_BYTES {
            let megabytes = limits::FILE_BYTES >> 20;
            return Err(format!(
                "this is past the limit of {megabytes} MB for a file"
            ));
        }
        if self.bytes > limits::PACK_BYTES || self.files > limits::PACK_FILES {
            return Err(format!(
                "this is past the limit of {} MB or {} files for a game or mod",
                limits::PACK_BYTES >> 20,
                limits::PACK_FILES
            ));
        }
        Ok(())
    }
}
