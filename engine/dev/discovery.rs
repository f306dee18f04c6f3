//! Finding the test files that a name or a path stands for.

use super::suites::Suite;
use crate::Fault;
use crate::fault::unknown;
use crate::packs::{Files, Pack, Project, Role, Selection};
use std::fs;
use std::path::{Path, PathBuf};

/// Finds test files in a project.
pub struct SuiteFinder<'a> {
    /// The project, with the user's mods and the bundled games behind it.
    pub project: &'a Project,
    /// The project's own folder.
    pub root: &'a Path,
    /// Mods and values that every test runs with, besides its own.
    pub extra: Selection,
}

impl SuiteFinder<'_> {
    /// Finds the test files of each game, mod, file or folder, or with no targets all of them.
    ///
    /// Fails if a target does not exist, or a game or mod cannot be read.
    pub fn find(&self, targets: &[String]) -> Result<Vec<Suite>, Fault> {
        if targets.is_empty() {
            return self.everything();
        }
        let mut suites = Vec::new();
        for target in targets {
            match self.of_name(target)? {
                Some(found) => suites.extend(found),
                None => suites.extend(self.at_path(target)?),
            }
        }
        Ok(suites)
    }

    fn of_pack(&self, pack: &Pack) -> Result<Vec<Suite>, Fault> {
        Suite::all_of(self.project, pack, &self.extra)
    }

    /// Returns `None` if no game or mod has this name.
    fn of_name(&self, name: &str) -> Result<Option<Vec<Suite>>, Fault> {
        let pack = if self.project.games().contains(name) {
            self.project.game(name)?
        } else if self.project.mods().contains(name) {
            self.project.find_mod(name)?
        } else {
            return Ok(None);
        };
        Ok(Some(self.of_pack(&pack)?))
    }

    /// The tests that are in the project's own folder, or the bundled ones if it is empty.
    fn everything(&self) -> Result<Vec<Suite>, Fault> {
        let has_test_folder = |game: &String| self.root.join("tests").join(game).is_dir();
        let all_games = self.project.games();
        let folder = Project::new(self.root);
        let is_empty = folder.games().is_empty()
            && folder.mods().is_empty()
            && !all_games.iter().any(has_test_folder);
        let own = if is_empty { self.project } else { &folder };
        let own_games = own.games();

        let mut suites = Vec::new();
        for game in &all_games {
            if own_games.contains(game) {
                suites.extend(self.of_pack(&self.project.game(game)?)?);
            } else if has_test_folder(game) {
                // These were recorded from a bundled game, whose own tests are not the project's.
                let mut found = self.of_pack(&self.project.game(game)?)?;
                found.retain(|suite| self.root.join(suite.path()).exists());
                suites.extend(found);
            }
        }
        for name in own.mods() {
            suites.extend(self.of_pack(&self.project.find_mod(&name)?)?);
        }
        Ok(suites)
    }

    /// The tests at or under a path, which is relative to the current folder or to the root.
    fn at_path(&self, target: &str) -> Result<Vec<Suite>, Fault> {
        let path = fs::canonicalize(target)
            .or_else(|_| fs::canonicalize(self.root.join(target)))
            .map_err(|_| self.unknown_target(target))?;
        let root = fs::canonicalize(self.root)
            .map_err(|cause| Fault::in_file(self.root.display(), cause))?;

        let named_path = self.under_mods_name(&path, &root);

        // Reading only the owner keeps another mod's faulty manifest out of the way.
        let of_owner = match owner_of(&named_path, &root) {
            Some(owner) => self.of_name(owner)?,
            None => None,
        };
        let mut suites = match of_owner {
            Some(suites) => suites,
            None => self.everything()?,
        };
        suites.retain(|suite| root.join(suite.path()).starts_with(&named_path));
        if suites.is_empty() && path.is_file() {
            suites.push(self.loose_file(&path)?);
        }
        Ok(suites)
    }

    /// A mod's tests go by paths under `mods/NAME`, whatever its folder is called.
    fn under_mods_name(&self, path: &Path, root: &Path) -> PathBuf {
        for (name, folder) in self.project.mod_folders() {
            if let Ok(inside) = path.strip_prefix(root.join(folder)) {
                return root.join("mods").join(name).join(inside);
            }
        }
        path.to_owned()
    }

    fn unknown_target(&self, target: &str) -> Fault {
        let games = self.project.games();
        let mods = self.project.mods();
        let names = games.iter().chain(&mods).map(String::as_str);
        Fault::new(unknown("game, mod or path", target, names))
    }

    /// A test outside any game's folder says at its top which game it is for.
    fn loose_file(&self, path: &Path) -> Result<Suite, Fault> {
        let bytes = fs::read(path).map_err(|cause| Fault::in_file(path.display(), cause))?;
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text.lines();
        let Some(game) = lines.find_map(|line| line.strip_prefix("-- With game: ")) else {
            let message = "this is no _test.lua of a game or mod; \
                begin it with a line such as -- With game: crates";
            return Err(Fault::in_file(path.display(), message));
        };
        let mut files = files_beside(path);
        files.insert(path_in_pack(path), bytes.as_slice().into());
        let pack = Pack {
            name: game.trim().into(),
            role: Role::Game,
            files,
            leftovers: Default::default(),
        };
        let mut suite = Suite::new(self.project, pack, &path_in_pack(path), &self.extra)?;
        suite.pictures.loose_folder = path.parent().map(Path::to_owned);
        Ok(suite)
    }
}

/// The `NAME` of a path under `tests/NAME` or `mods/NAME`.
fn owner_of<'a>(path: &'a Path, root: &Path) -> Option<&'a str> {
    path.strip_prefix(root).ok()?.iter().nth(1)?.to_str()
}

fn path_in_pack(path: &Path) -> String {
    format!("tests/{}", path.file_name().unwrap_or_default().display())
}

/// The helpers, saves and pictures in a loose test's folder. One that cannot be read is left
/// out, and is reported as missing if the test asks for it.
fn files_beside(test: &Path) -> Files {
    let mut files = Files::new();
    let Some(Ok(entries)) = test.parent().map(fs::read_dir) else {
        return files;
    };
    for entry in entries.flatten() {
        let path = entry.path();
        let extension = path.extension().unwrap_or_default();
        if ["lua", "gwsave", "png"]
            .iter()
            .any(|known| extension == *known)
            && let Ok(bytes) = fs::read(&path)
        {
            files.insert(path_in_pack(&path), bytes.into());
        }
    }
    files
}
