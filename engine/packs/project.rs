//! A project's folder, with the user's mods and the bundled games behind it.

use super::installed::InstalledMod;
use super::pack::{LIBRARY_NAME, MOD_FILE};
use super::shelf::Shelf;
use super::{Files, Pack, Role, Selection, Sources, order};
use crate::fault::{Fault, unknown};
use crate::limits;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The endings of archives that the engine cannot open.
const OTHER_ARCHIVES: [&str; 5] = [".7z", ".rar", ".tar", ".tar.gz", ".tgz"];

/// The copies of one mod on the first shelf that has any. The first copy is the one to use.
struct ModCopies<'a> {
    shelf: &'a Shelf,
    copies: Vec<InstalledMod>,
}

/// Each mod's copies, by its name.
type ModShelves<'a> = BTreeMap<String, ModCopies<'a>>;

/// Where a game or mod is stored.
#[cfg(feature = "workbench")]
pub enum PackHome {
    /// A mod's own folder, or the root of the project that has a game.
    Folder(PathBuf),
    /// A zip file, by its path in its project.
    Archive(String),
    /// It is in the program, or otherwise in memory.
    Memory,
}

/// Where games and mods are looked for.
#[derive(Clone)]
pub struct Project {
    /// The first that has a game or mod provides all of it.
    shelves: Vec<Shelf>,
}

impl Project {
    /// Opens the project in a folder. Nothing is read yet.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        let shelves = vec![Shelf::Folder(root.into(), Arc::default())];
        Self { shelves }
    }

    /// Makes a project of files in memory, by their paths from its root.
    pub fn from_files<P: Into<String>, B: Into<Arc<[u8]>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let files: Files = files
            .into_iter()
            .map(|(path, bytes)| (path.into(), bytes.into()))
            .collect();
        let shelves = vec![Shelf::Memory(files.into())];
        Self { shelves }
    }

    /// Takes the games, mods and `scripts/lib` files that this project lacks from another.
    pub fn or(mut self, fallback: Self) -> Self {
        self.shelves.extend(fallback.shelves);
        self
    }

    /// Returns the nearest folder at or above `start` that has a game or a mod.
    pub fn find_root(start: &Path) -> Option<&Path> {
        start.ancestors().find(|folder| {
            let project = Self::new(folder);
            !project.games().is_empty() || !project.mods().is_empty()
        })
    }

    /// Returns the folders on disk that it reads from, its own first.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.shelves.iter().filter_map(|shelf| match shelf {
            Shelf::Folder(path, _) => Some(path.as_path()),
            Shelf::Memory(_) => None,
        })
    }

    /// Returns the games' names.
    pub fn games(&self) -> BTreeSet<String> {
        self.shelves.iter().flat_map(Shelf::games).collect()
    }

    /// Returns the mods' names.
    pub fn mods(&self) -> BTreeSet<String> {
        self.mod_shelves().into_keys().collect()
    }

    /// Returns the path of each mod that is a folder, such as `mods/fast-main`, by its name.
    pub fn mod_folders(&self) -> BTreeMap<String, String> {
        let mut folders = BTreeMap::new();
        for (name, found) in self.mod_shelves() {
            if !found.copies[0].is_archive {
                folders.insert(name, found.copies[0].path.clone());
            }
        }
        folders
    }

    /// Returns where the copy of a game or mod that would be loaded is, if there is one.
    #[cfg(feature = "workbench")]
    pub(crate) fn home_of(&self, pack: &Pack) -> Option<PackHome> {
        if pack.role != Role::Mod {
            let has_it = |shelf: &&Shelf| shelf.games().any(|game| game == pack.name);
            return Some(match self.shelves.iter().find(has_it)? {
                Shelf::Folder(root, _) => PackHome::Folder(root.clone()),
                Shelf::Memory(_) => PackHome::Memory,
            });
        }
        let ModCopies { shelf, copies } = self.mod_shelves().remove(&pack.name)?;
        Some(match shelf {
            _ if copies[0].is_archive => PackHome::Archive(copies[0].path.clone()),
            Shelf::Folder(root, _) => PackHome::Folder(root.join(&copies[0].path)),
            Shelf::Memory(_) => PackHome::Memory,
        })
    }

    /// Reads a game, with its tests. Fails if it is missing or unreadable, or past a limit.
    pub fn game(&self, name: &str) -> Result<Pack, Fault> {
        let has_it = |shelf: &&Shelf| shelf.games().any(|game| game == name);
        let Some(shelf) = self.shelves.iter().find(has_it) else {
            return Err(self.missing_game(name));
        };
        let mut game = shelf.read_game(name)?;
        // Tests recorded from a bundled game are kept in the project.
        self.shelves[0].read_part("tests", &mut game)?;
        Ok(game)
    }

    /// Reads a mod, with its tests. Fails if it is missing or unreadable, or past a limit.
    pub fn find_mod(&self, name: &str) -> Result<Pack, Fault> {
        self.read_mod(name, &self.mod_shelves())
    }

    /// Reads `scripts/lib`, each file from the first shelf that has it. Fails if one is unreadable.
    pub fn library(&self) -> Result<Pack, Fault> {
        let mut library = Pack::new(LIBRARY_NAME, Role::Library, Files::new());
        for shelf in self.shelves.iter().rev() {
            shelf.read_part("scripts", &mut library)?;
        }
        Ok(library)
    }

    /// Reads a game and its mods as they are now, without their tests.
    ///
    /// Fails if one is missing, unreadable or written for a newer engine, if the mods do not go
    /// together, or if all of them together are past the limit.
    pub fn load(&self, selection: &Selection) -> Result<Sources, Fault> {
        let mut bytes = 0;
        let game = self.game(&selection.game)?;
        game.engine_version()?;
        let mut packs = vec![
            admit(self.library()?, &mut bytes)?,
            admit(game, &mut bytes)?,
        ];
        let shelves = self.mod_shelves();
        let find = |name: &str| admit(self.read_mod(name, &shelves)?, &mut bytes);
        packs.extend(order::resolve(&selection.game, &selection.mods, find)?);
        let overrides = selection.overrides.clone();
        Ok(Sources { packs, overrides })
    }

    fn mod_shelves(&self) -> ModShelves<'_> {
        let mut shelves = ModShelves::new();
        for shelf in &self.shelves {
            for installed in shelf.mods() {
                let copies = Vec::new();
                let found = shelves
                    .entry(installed.name.clone())
                    .or_insert(ModCopies { shelf, copies });
                if std::ptr::eq(found.shelf, shelf) {
                    found.copies.push(installed);
                }
            }
        }
        shelves
    }

    fn read_mod(&self, name: &str, shelves: &ModShelves) -> Result<Pack, Fault> {
        let Some(ModCopies { shelf, copies }) = shelves.get(name) else {
            return Err(self.missing_mod(name, shelves));
        };
        let mut pack = shelf.read_mod(&copies[0])?;
        for hidden in &copies[1..] {
            let cause = format!(
                "this copy of the mod {name} is ignored, and {} is used; remove one of them",
                copies[0].path
            );
            let warning = Fault::in_file(&hidden.path, cause).warning();
            pack.leftovers.warnings.push(warning);
        }
        Ok(pack)
    }

    fn missing_mod(&self, name: &str, shelves: &ModShelves) -> Fault {
        let path = format!("mods/{name}");
        let mut installed = shelves.values().flat_map(|found| &found.copies);
        if let Some(other) = installed.find(|other| other.file_stem == name || other.path == path) {
            let cause = format!("this mod's name is {}; use that", other.name);
            return Fault::in_file(&other.path, cause);
        }
        for file in self.shelves.iter().flat_map(|shelf| shelf.list("mods")) {
            let ending = file.strip_prefix(name).unwrap_or_default().to_lowercase();
            if OTHER_ARCHIVES.contains(&ending.as_str()) {
                let cause = "a mod is a folder or a zip file; unpack this one";
                return Fault::in_file(format!("mods/{file}"), cause);
            }
        }
        if let Some(fault) = self.incomplete_folder("mods", name, MOD_FILE) {
            return fault;
        }
        Fault::new(unknown("mod", name, shelves.keys().map(String::as_str)))
    }

    fn missing_game(&self, name: &str) -> Fault {
        if let Ok(pack) = self.find_mod(name)
            && let Ok(manifest) = pack.manifest()
            && let Some((game, _)) = manifest.game
        {
            return Fault::new(format!(
                "{name} is a mod, not a game; write {game} --mod {name}"
            ));
        }
        if let Some(fault) = self.incomplete_folder("content", name, "game.ron") {
            return fault;
        }
        let games = self.games();
        Fault::new(unknown("game", name, games.iter().map(String::as_str)))
    }

    /// If the folder of a missing game or mod exists, says which file it lacks.
    fn incomplete_folder(&self, parent: &str, name: &str, main_file: &str) -> Option<Fault> {
        let shelf = self.shelves.iter().find(|shelf| shelf.has(parent, name))?;
        let folder = format!("{parent}/{name}");
        let names = shelf.list(&folder);
        let cause = unknown("file", main_file, names.iter().map(String::as_str));
        Some(Fault::in_file(folder, cause))
    }
}

/// Drops a pack's tests, and adds the rest to a total of bytes. Fails if that passes the limit.
fn admit(mut pack: Pack, bytes: &mut u64) -> Result<Pack, Fault> {
    pack.take_tests();
    *bytes += pack.bytes();
    if *bytes > limits::SOURCES_BYTES {
        let megabytes = limits::SOURCES_BYTES >> 20;
        let cause = format!("this is past the limit of {megabytes} MB for a game and all its mods");
        return Err(Fault::in_file(&pack.name, cause));
    }
    Ok(pack)
}
