//! The files of a content folder that are not RON.

use super::Node;
use crate::fault::{Fault, unknown};
use std::collections::BTreeMap;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// Pictures and recordings, by their path in a content folder. A mod's replace the game's.
pub type Assets = BTreeMap<String, Arc<[u8]>>;

/// Returns the file that a value names. Fails at that value if there is no such file.
pub(super) fn find_asset<'a>(assets: &'a Assets, name: &Node) -> Result<&'a Arc<[u8]>, Fault> {
    let path = name.text()?;
    if let Some(bytes) = assets.get(path) {
        return Ok(bytes);
    }
    let plain = path.replace('\\', "/");
    let plain = plain.trim_start_matches("./");
    let is_it = |file: &&String| is_same_file_name(file.chars(), plain.chars());
    if let Some(file) = assets.keys().find(is_it) {
        return Ok(&assets[file]);
    }
    let last_name = plain.rsplit('/').next();
    let cause = match assets
        .keys()
        .find(|file| file.rsplit('/').next() == last_name)
    {
        Some(file) => format!("paths begin at the content folder; write {file:?}"),
        None => unknown("file", path, assets.keys().map(String::as_str)),
    };
    Err(name.place.fault(cause))
}

/// Returns whether two names read the same. macOS writes an accent apart from its letter.
pub fn is_same_file_name(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> bool {
    a.nfd().eq(b.nfd())
}
