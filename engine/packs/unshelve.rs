//! Where a shelf keeps its games and mods, and reading them into packs.

use super::archive::{folder_of_manifest, unzip_only};
use super::files::{Contents, is_wanted};
use super::installed::InstalledMod;
use super::pack::{GAME_FILE, MOD_FILE, PARTS};
use super::shelf::Shelf;
use super::{Files, Pack, Role};
use crate::Fault;
use crate::content::EngineVersion;
use crate::fault::nearest;

impl Shelf {
    /// Returns the names of its games.
    pub fn games(&self) -> impl Iterator<Item = String> {
        let folders = self.list("content").into_iter();
        folders.filter(|name| self.has(&format!("content/{name}"), "game.ron"))
    }

    /// Reads the folder `PART/NAME` into the folder `PART` of the pack of that name.
    pub fn read_part(&self, part: &str, pack: &mut Pack) -> Result<(), Fault> {
        let found = self.read(&format!("{part}/{}", pack.name))?;
        for (path, bytes) in found.files {
            pack.files.insert(format!("{part}/{path}"), bytes);
        }
        for path in found.unread {
            pack.leftovers.paths.insert(format!("{part}/{path}"));
        }
        Ok(())
    }

    /// Reads one of its games.
    pub fn read_game(&self, name: &str) -> Result<Pack, Fault> {
        let mut game = Pack::new(name, Role::Game, Files::new());
        for part in PARTS {
            if let Err(fault) = self.read_part(part, &mut game) {
                let bytes = self.file(&game.path(GAME_FILE));
                let main_file = bytes.map(|bytes| Files::from([(GAME_FILE.into(), bytes)]));
                refuse_newer(name, Role::Game, main_file)?;
                return Err(fault);
            }
        }
        game.leftovers.warnings.extend(self.misplaced_main(name));
        Ok(game)
    }

    /// Warns of a `main.lua` that seems to be meant for a game which has no scripts.
    fn misplaced_main(&self, game: &str) -> Option<Fault> {
        let entries = self.list("scripts");
        if entries.contains(game) {
            return None;
        }
        let is_no_game = |folder: &&str| !self.has("content", folder);
        let near = nearest(game, entries.iter().map(String::as_str).filter(is_no_game));
        let mut folders = vec!["scripts".to_owned()];
        folders.extend(near.map(|near| format!("scripts/{near}")));
        let folder = folders.iter().find(|folder| self.has(folder, "main.lua"))?;
        let cause = format!("this file is ignored: scripts begin at scripts/{game}/main.lua");
        Some(Fault::in_file(format!("{folder}/main.lua"), cause).warning())
    }

    /// Reads one of its mods.
    pub fn read_mod(&self, installed: &InstalledMod) -> Result<Pack, Fault> {
        let InstalledMod { name, path, .. } = installed;
        let Contents { files, unread } = if installed.is_archive {
            self.read_mod_archive(name, path)?
        } else {
            self.read_mod_folder(name, path)?
        };
        let mut pack = Pack::new(name, Role::Mod, Files::new());
        pack.leftovers.paths = unread;
        for (path, bytes) in files {
            let part = path.split_once('/').map_or("", |(part, _)| part);
            if path == MOD_FILE || PARTS.contains(&part) {
                pack.files.insert(path, bytes);
            } else {
                pack.leftovers.paths.insert(path);
            }
        }
        Ok(pack)
    }

    fn read_mod_folder(&self, name: &str, folder: &str) -> Result<Contents, Fault> {
        let found = self.read(folder);
        if found.is_err() {
            let bytes = self.file(&format!("{folder}/{MOD_FILE}"));
            let main_file = bytes.map(|bytes| Files::from([(MOD_FILE.into(), bytes)]));
            refuse_newer(name, Role::Mod, main_file)?;
        }
        found
    }

    fn read_mod_archive(&self, name: &str, path: &str) -> Result<Contents, Fault> {
        let unpack = || self.unpack_mod_archive(name, path);
        match self {
            Self::Folder(root, known) => known.unpack(&root.join(path), unpack),
            Self::Memory(_) => unpack(),
        }
    }

    fn unpack_mod_archive(&self, name: &str, path: &str) -> Result<Contents, Fault> {
        let archive = self.file(path)?;
        let found = unzip_only(path, &archive, is_wanted);
        if found.is_err() {
            let is_manifest = |entry: &str| entry.ends_with(MOD_FILE) && is_wanted(entry);
            let manifests = unzip_only(path, &archive, is_manifest);
            let main_file = manifests.and_then(|found| Ok(beside_manifest(path, found)?.files));
            refuse_newer(name, Role::Mod, main_file)?;
        }
        beside_manifest(path, found?)
    }
}

/// A newer engine may allow files that this one refuses. So when a pack cannot be read, its version
/// is the error to report, if its main file alone can be read and names a newer one.
fn refuse_newer(name: &str, role: Role, main_file: Result<Files, Fault>) -> Result<(), Fault> {
    match main_file.and_then(|files| Pack::new(name, role, files).main_file()) {
        Ok(Some(file)) => EngineVersion::refuse_newer(&file),
        _ => Ok(()),
    }
}

/// Returns what is in the folder of an archive that has its `mod.ron`.
fn beside_manifest(archive: &str, found: Contents) -> Result<Contents, Fault> {
    if let Some(top) = folder_of_manifest(found.files.keys().map(String::as_str)) {
        let top = top.to_owned();
        return Ok(found.within(&top));
    }
    let mut paths = found.files.keys().chain(&found.unread);
    let cause = match paths.find(|path| path.to_lowercase().contains(MOD_FILE)) {
        Some(near) => format!("its {near} must be named just {MOD_FILE}, and letter case counts"),
        None => format!("this archive has no {MOD_FILE}"),
    };
    Err(Fault::in_file(archive, cause))
}
