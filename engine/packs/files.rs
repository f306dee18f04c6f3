//! Which files belong to a game or mod, and how many it may have.

use crate::limits;
use std::collections::BTreeMap;
use std::sync::Arc;

const TEXT_EXTENSIONS: &[&str] = &[
    "lua", "ron", "json", "txt", "csv", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "ldtk", "ldtkl",
];

const EXTENSIONS: &[&str] = &[
    "png", "jpg", "jpeg", "ase", "aseprite", "ttf", "otf", "ttc", "fnt", "wav", "ogg", "gwsave",
];

/// Files by their path, with `/` between folders.
pub type Files = BTreeMap<String, Arc<[u8]>>;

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
