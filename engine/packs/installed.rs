//! The mods on a shelf, each under its own name whatever its folder or archive is called.

use super::Manifest;
use super::archive::read_manifest;
use super::manifest::read_own_name;
use super::pack::MOD_FILE;
use super::shelf::Shelf;
use crate::content::{Source, parse};
use semver::Version;
use std::cmp::Reverse;

/// One copy of a mod.
pub(super) struct InstalledMod {
    /// The name in its manifest, or else `file_stem`.
    pub name: String,
    /// The name of its folder, or of its archive without `.zip`.
    pub file_stem: String,
    /// Where it is on the shelf.
    pub path: String,
    pub is_archive: bool,
    version: Option<Version>,
}

impl InstalledMod {
    /// A manifest that cannot be read is reported later, if the mod is used.
    fn new(file_stem: &str, path: String, is_archive: bool, manifest: Option<&[u8]>) -> Self {
        let source = manifest.and_then(|bytes| Source::decode("", "", bytes).ok());
        let file = source.and_then(|source| parse(&source).ok());
        let name = file.as_ref().and_then(|file| read_own_name(file).ok()?);
        Self {
            name: name.unwrap_or_else(|| file_stem.into()),
            file_stem: file_stem.into(),
            path,
            is_archive,
            version: file.and_then(|file| Manifest::read(&file).ok()?.version),
        }
    }
}

impl Shelf {
    /// Returns its mods. Of several with one name, the one to use comes first: a folder before an
    /// archive, and then the highest version.
    pub fn mods(&self) -> Vec<InstalledMod> {
        let entries = self.list("mods");
        let mut mods: Vec<_> = entries
            .iter()
            .filter_map(|entry| self.mod_at(entry))
            .collect();
        mods.sort_by_cached_key(|found| {
            let is_renamed = found.name != found.file_stem;
            (found.is_archive, Reverse(found.version.clone()), is_renamed)
        });
        mods
    }

    fn mod_at(&self, entry: &str) -> Option<InstalledMod> {
        let path = format!("mods/{entry}");
        if let Some(folder) = self.folder_with_manifest(&path) {
            let manifest = self.file(&format!("{folder}/{MOD_FILE}")).ok();
            return Some(InstalledMod::new(entry, folder, false, manifest.as_deref()));
        }
        let (stem, extension) = entry.rsplit_once('.')?;
        if !extension.eq_ignore_ascii_case("zip") {
            return None;
        }
        let manifest = self.open(&path).and_then(read_manifest);
        Some(InstalledMod::new(stem, path, true, manifest.as_deref()))
    }

    /// Unpacking an archive often gives a folder whose one entry is the mod's own folder.
    fn folder_with_manifest(&self, folder: &str) -> Option<String> {
        let entries = self.list(folder);
        if entries.contains(MOD_FILE) {
            return Some(folder.into());
        }
        let inner = format!("{folder}/{}", entries.first()?);
        (entries.len() == 1 && self.has(&inner, MOD_FILE)).then_some(inner)
    }
}
