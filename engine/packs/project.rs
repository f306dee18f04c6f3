//! A project's folder, with the user's mods and the bundled games behind it.

use super::{Files, Pack, Role, Sources, order, shelf::Shelf, unzip};
use crate::{Fault, fault::unknown};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

/// What to play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub game: String,
    pub mods: Vec<String>,
    pub overrides: BTreeMap<String, String>,
}

impl Selection {
    /// A game without mods.
    pub fn new(game: &str) -> Self {
        Self {
            game: game.into(),
            ..Self::default()
        }
    }

    /// Switches a mod on. The order of these calls does not matter.
    pub fn with_mod(mut self, name: &str) -> Self {
        self.mods.push(name.into());
        self
    }

    /// Gives the content at a path, or the setting `mods.NAME.KEY`, a value in RON.
    pub fn with_value(mut self, path: &str, ron: &str) -> Self {
        self.overrides.insert(path.into(), ron.into());
        self
    }
}

/// Where games and mods are looked for.
#[derive(Clone)]
pub struct Project {
    /// The first that has a game or mod provides all of it.
    shelves: Vec<Shelf>,
}

impl Project {
    /// The project in a folder.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self {
            shelves: vec![Shelf::Folder(root.into())],
        }
    }

    /// A project of files in memory, by their paths from its root.
    pub fn from_files<P: Into<String>, B: Into<Arc<[u8]>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let files: Files = files
            .into_iter()
            .map(|(path, bytes)| (path.into(), bytes.into()))
            .collect();
        Self {
            shelves: vec![Shelf::Memory(files.into())],
        }
    }

    /// Takes the games, mods and `scripts/lib` files that this project lacks from another.
    pub fn or(mut self, fallback: Self) -> Self {
        self.shelves.extend(fallback.shelves);
        self
    }

    /// The nearest folder at or above `start` that has a game or a mod.
    pub fn find_root(start: &Path) -> Option<&Path> {
        start.ancestors().find(|folder| {
            let project = Self::new(folder);
            !project.games().is_empty() || !project.mods().is_empty()
        })
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.shelves.iter().filter_map(|shelf| {
            if let Shelf::Folder(path) = shelf {
                Some(&**path)
            } else {
                None
            }
        })
    }

    /// The games' names.
    pub fn games(&self) -> BTreeSet<String> {
        self.shelves.iter().flat_map(games_on).collect()
    }

    /// The mods' names.
    pub fn mods(&self) -> BTreeSet<String> {
        self.mod_shelves().into_keys().collect()
    }

    /// With its tests.
    pub fn game(&self, name: &str) -> Result<Pack, Fault> {
        let Some(shelf) = self
            .shelves
            .iter()
            .find(|shelf| games_on(shelf).any(|game| game == name))
        else {
            if let Some((game, _)) = self
                .find_mod(name)
                .and_then(|pack| pack.manifest())
                .ok()
                .and_then(|manifest| manifest.game)
            {
                return Err(Fault::new(format!(
                    "{name} is a mod, not a game; write {game} --mod {name}"
                )));
            }
            return Err(self.missing(
                "game",
                name,
                &format!("content/{name}"),
                "game.ron",
                &self.games(),
            ));
        };
        let mut files = Files::new();
        for part in ["content", "scripts", "tests"] {
            files.extend(prefixed(part, shelf.read(&format!("{part}/{name}"))?));
        }
        // Tests recorded from a bundled game are kept in the project.
        files.extend(prefixed(
            "tests",
            self.shelves[0].read(&format!("tests/{name}"))?,
        ));
        Ok(Pack {
            name: name.into(),
            role: Role::Game,
            files,
        })
    }

    /// With its tests. A folder wins over an archive of the same name.
    pub fn find_mod(&self, name: &str) -> Result<Pack, Fault> {
        self.read_mod(name, &self.mod_shelves())
    }

    /// Each mod's first shelf.
    fn mod_shelves(&self) -> BTreeMap<String, &Shelf> {
        self.shelves
            .iter()
            .rev()
            .flat_map(|shelf| mods_on(shelf).map(move |name| (name, shelf)))
            .collect()
    }

    fn read_mod(&self, name: &str, shelves: &BTreeMap<String, &Shelf>) -> Result<Pack, Fault> {
        let folder = format!("mods/{name}");
        let Some(shelf) = shelves.get(name) else {
            return Err(self.missing("mod", name, &folder, "mod.ron", &self.mods()));
        };
        let archive = format!("{folder}.zip");
        let mut files = if shelf.has(&folder, "mod.ron") {
            shelf.read(&folder)?
        } else {
            unzip(&archive, &shelf.file(&archive)?)?
        };
        // People often zip the folder and not its contents.
        let top = files
            .keys()
            .filter_map(|path| path.strip_suffix("mod.ron"))
            .min_by_key(|top| top.len());
        let top = top
            .filter(|top| top.is_empty() || top.ends_with('/'))
            .map(str::to_owned);
        let top = top.ok_or_else(|| Fault::in_file(archive, "this archive has no mod.ron"))?;
        files = files
            .into_iter()
            .filter_map(|(path, bytes)| Some((path.strip_prefix(&top)?.to_owned(), bytes)))
            .collect();
        files.retain(|path, _| {
            path == "mod.ron"
                || ["content/", "scripts/", "tests/"]
                    .iter()
                    .any(|part| path.starts_with(part))
        });
        Ok(Pack {
            name: name.into(),
            role: Role::Mod,
            files,
        })
    }

    fn missing(
        &self,
        what: &str,
        name: &str,
        folder: &str,
        marker: &str,
        known: &BTreeSet<String>,
    ) -> Fault {
        let (parent, _) = folder.split_once('/').unwrap_or_default();
        match self.shelves.iter().find(|shelf| shelf.has(parent, name)) {
            Some(shelf) => Fault::in_file(
                folder,
                unknown(
                    "file",
                    marker,
                    shelf.list(folder).iter().map(|name| &**name),
                ),
            ),
            None => Fault::new(unknown(what, name, known.iter().map(|name| &**name))),
        }
    }

    pub fn library(&self) -> Result<Pack, Fault> {
        let mut files = Files::new();
        for shelf in self.shelves.iter().rev() {
            files.extend(prefixed("scripts", shelf.read("scripts/lib")?));
        }
        Ok(Pack {
            name: "lib".into(),
            role: Role::Library,
            files,
        })
    }

    /// Reads a game and its mods as they are now.
    ///
    /// Fails if one is missing or unreadable, or the mods do not go together.
    pub fn load(&self, selection: &Selection) -> Result<Sources, Fault> {
        let mut packs = vec![self.library()?, self.game(&selection.game)?];
        let shelves = self.mod_shelves();
        packs.extend(order::resolve(&selection.game, &selection.mods, |name| {
            self.read_mod(name, &shelves)
        })?);
        for pack in &mut packs {
            pack.take_tests();
        }
        Ok(Sources {
            packs,
            overrides: selection.overrides.clone(),
        })
    }
}

fn prefixed(folder: &str, files: Files) -> impl Iterator<Item = (String, Arc<[u8]>)> {
    files
        .into_iter()
        .map(move |(path, bytes)| (format!("{folder}/{path}"), bytes))
}

fn games_on(shelf: &Shelf) -> impl Iterator<Item = String> {
    shelf
        .list("content")
        .into_iter()
        .filter(|name| shelf.has(&format!("content/{name}"), "game.ron"))
}

fn mods_on(shelf: &Shelf) -> impl Iterator<Item = String> {
    shelf
        .list("mods")
        .into_iter()
        .filter_map(|name| match name.strip_suffix(".zip") {
            Some(stem) => Some(stem.to_owned()),
            None => shelf
                .has(&format!("mods/{name}"), "mod.ron")
                .then_some(name),
        })
}
