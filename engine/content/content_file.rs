//! One file of a game's or mod's content folder.

use super::budget::BYTES_IN_A_VALUE;
use super::file_cache::FileCache;
use super::{EngineVersion, Node, Source};
use crate::Fault;
use std::sync::Arc;

/// That is about two million values.
const PARSED_BYTES: usize = 128 << 20;

static PARSED: FileCache<Node> =
    FileCache::new(PARSED_BYTES, |node| node.cost() * BYTES_IN_A_VALUE);

/// A file of content, before it is read.
pub struct ContentFile {
    /// Its path in the content folder.
    pub name: String,
    /// Its path from the project's root.
    pub path: String,
    /// The game or mod that it belongs to.
    pub pack: String,
    /// The release that its game or mod was written for.
    pub version: EngineVersion,
    /// Whether it is a mod's.
    pub is_patch: bool,
    /// What it holds.
    pub bytes: Arc<[u8]>,
}

impl ContentFile {
    /// Returns its text. Fails if it cannot be decoded.
    pub(super) fn source(&self) -> Result<Arc<Source>, Fault> {
        Source::decode(&self.path, &self.pack, &self.bytes)
    }

    /// Returns what `parse` makes of its text. While the file stays the same, that is called only
    /// once for each name of a `syntax`.
    pub(super) fn parsed(
        &self,
        syntax: &str,
        parse: impl FnOnce(&Arc<Source>) -> Result<Node, Fault>,
    ) -> Result<Arc<Node>, Fault> {
        let name = format!(
            "{} of {} for {} as {syntax}",
            self.path, self.pack, self.version
        );
        PARSED.get_or_decode(name, &self.bytes, || parse(&self.source()?))
    }

    /// Returns its name without the extension.
    pub(super) fn stem(&self) -> &str {
        self.name.rsplit_once('.').unwrap_or((&self.name, "")).0
    }

    /// Returns its extension, in small letters.
    pub(super) fn extension(&self) -> String {
        let (_, extension) = self.name.rsplit_once('.').unwrap_or_default();
        extension.to_lowercase()
    }
}
