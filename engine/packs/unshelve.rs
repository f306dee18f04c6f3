//! Where a shelf keeps its games and mods, and reading them into packs.

use super::archive::unzip_only;
use super::files::is_wanted;
use super::pack::{GAME_FILE, MOD_FILE};
use super::shelf::Shelf;
use super::{Files, Pack, Role, unzip};
use crate::Fault;
use crate::content::EngineVersion;

/// The folders that a game or a mod can have.
const PARTS: [&str; 3] = ["content", "scripts", "tests"];

impl Shelf {
    /// Returns the names of its games.
    pub fn games(&self) -> impl Iterator<Item = String> {
        let folders = self.list("content").into_iter();
        folders.filter(|name| self.has(&format!("content/{name}"), "game.ron"))
    }

    /// Returns the names of its mods, whether they are folders or archives.
    pub fn mods(&self) -> impl Iterator<Item = String> {
        self.list("mods").into_iter().filter_map(|name| {
            if let Some(stem) = name.strip_suffix(".zip") {
                return Some(stem.to_owned());
            }
            self.has(&format!("mods/{name}"), MOD_FILE).then_some(name)
        })
    }

    /// Reads the folder `PART/NAME` into the folder `PART` of the pack of that name.
    pub fn read_part(&self, part: &str, pack: &mut Pack) -> Result<(), Fault> {
        for (path, bytes) in self.read(&format!("{part}/{}", pack.name))? {
            pack.files.insert(format!("{part}/{path}"), bytes);
        }
        Ok(())
    }

    /// Reads one of its games.
    pub fn read_game(&self, name: &str) -> Result<Pack, Fault> {
        let mut game = new_pack(name, Role::Game, Files::new());
        for part in PARTS {
            if let Err(fault) = self.read_part(part, &mut game) {
                let bytes = self.file(&game.path(GAME_FILE));
                let main_file = bytes.map(|bytes| Files::from([(GAME_FILE.into(), bytes)]));
                refuse_newer(name, Role::Game, main_file)?;
                return Err(fault);
            }
        }
        Ok(game)
    }

    /// Reads one of its mods. A folder wins over an archive of the same name.
    pub fn read_mod(&self, name: &str) -> Result<Pack, Fault> {
        let folder = format!("mods/{name}");
        let mut files = if self.has(&folder, MOD_FILE) {
            self.read_mod_folder(name, &folder)?
        } else {
            self.read_mod_archive(name, &format!("{folder}.zip"))?
        };
        files.retain(|path, _| match path.split_once('/') {
            Some((part, _)) => PARTS.contains(&part),
            None => path == MOD_FILE,
        });
        Ok(new_pack(name, Role::Mod, files))
    }

    fn read_mod_folder(&self, name: &str, folder: &str) -> Result<Files, Fault> {
        let files = self.read(folder);
        if files.is_err() {
            let bytes = self.file(&format!("{folder}/{MOD_FILE}"));
            let main_file = bytes.map(|bytes| Files::from([(MOD_FILE.into(), bytes)]));
            refuse_newer(name, Role::Mod, main_file)?;
        }
        files
    }

    fn read_mod_archive(&self, name: &str, path: &str) -> Result<Files, Fault> {
        let archive = self.file(path)?;
        let files = unzip(path, &archive);
        if files.is_err() {
            let is_manifest = |entry: &str| entry.ends_with(MOD_FILE) && is_wanted(entry);
            let manifests = unzip_only(path, &archive, is_manifest);
            let main_file = manifests.and_then(|files| beside_manifest(path, files));
            refuse_newer(name, Role::Mod, main_file)?;
        }
        beside_manifest(path, files?)
    }
}

fn new_pack(name: &str, role: Role, files: Files) -> Pack {
    let name = name.to_owned();
    Pack { name, role, files }
}

/// A newer engine may allow files that this one refuses. So when a pack cannot be read, its version
/// is the error to report, if its main file alone can be read and names a newer one.
fn refuse_newer(name: &str, role: Role, main_file: Result<Files, Fault>) -> Result<(), Fault> {
    match main_file.and_then(|files| new_pack(name, role, files).main_file()) {
        Ok(Some(file)) => EngineVersion::refuse_newer(&file),
        _ => Ok(()),
    }
}

/// Returns the files of the folder in an archive that has the topmost `mod.ron`, since people
/// often zip a mod's folder and not its contents.
fn beside_manifest(archive: &str, files: Files) -> Result<Files, Fault> {
    let top = files
        .keys()
        .filter_map(|path| path.strip_suffix(MOD_FILE))
        .filter(|folder| folder.is_empty() || folder.ends_with('/'))
        .min_by_key(|folder| folder.len())
        .ok_or_else(|| Fault::in_file(archive, "this archive has no mod.ron"))?
        .to_owned();
    let inside = files
        .into_iter()
        .filter_map(|(path, bytes)| Some((path.strip_prefix(&top)?.to_owned(), bytes)));
    Ok(inside.collect())
}
