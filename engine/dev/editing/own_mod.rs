//! The mod that takes the edits of a game whose own files are not written.

use super::disk::{check_unchanged, replace_file};
use super::rewrite::rewritten;
use super::values::{put, text_node};
use crate::Fault;
use crate::content::{EngineVersion, Key, Source, parse};
use crate::dev::packing::{PackPlan, pack};
use crate::dev::scaffold::check_name;
use crate::packs::{PackHome, Project, Role, Selection, Sources};
use crate::runtime::write_atomically;
use std::fs;
use std::path::{Path, PathBuf};

pub(super) const MANIFEST: &str = "mod.ron";

/// A mod that is made when it is first needed.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnMod {
    /// Its name, which may be that of a mod that exists.
    pub name: String,
}

impl OwnMod {
    /// Takes the last mod that is on and is a folder of the project, or else `my_GAME`.
    pub(super) fn choose(project: &Project, root: &Path, sources: &Sources) -> Self {
        for pack in sources.packs.iter().rev() {
            if pack.role == Role::Mod
                && let Some(PackHome::Folder(folder)) = project.home_of(pack)
                && folder.starts_with(root)
            {
                let name = pack.name.clone();
                return Self { name };
            }
        }
        let name = plain_name(&format!("my {}", sources.game()));
        Self { name }
    }

    /// Returns a project that has this mod, if only in memory. Fails if its name is no good.
    pub(super) fn project_with_it(&self, project: &Project, game: &str) -> Result<Project, Fault> {
        if project.mods().contains(&self.name) {
            return Ok(project.clone());
        }
        check_name(project, &self.name)?;
        let manifest = (self.manifest_path(), self.manifest(game).into_bytes());
        Ok(project.clone().or(Project::from_files([manifest])))
    }

    /// Writes its manifest, unless the project has the mod. Fails if another folder is in the way.
    pub(super) fn make(&self, project: &Project, root: &Path, game: &str) -> Result<(), Fault> {
        if project.mods().contains(&self.name) {
            return Ok(());
        }
        let path = root.join(self.manifest_path());
        if path.exists() {
            let cause = "another mod has this folder; choose another name for yours";
            return Err(Fault::in_file(self.manifest_path(), cause));
        }
        write_atomically(&path, self.manifest(game).as_bytes())
    }

    /// Says that it has a value which an edit knew nothing of, since it was off.
    pub(super) fn has_own_value(&self, path: &[Key]) -> Fault {
        let (name, path) = (&self.name, Key::join(path));
        Fault::new(format!(
            "the mod {name} is off, and has its own {path}, so nothing was overwritten; switch \
             it on, or choose another mod"
        ))
    }

    /// Returns its folder. Fails if it has not been made, or is bundled or in a zip.
    pub fn folder(&self, project: &Project) -> Result<PathBuf, Fault> {
        match project.home_of(&project.find_mod(&self.name)?) {
            Some(PackHome::Folder(folder)) => Ok(folder),
            _ => Err(Fault::new(format!("{} is bundled or in a zip", self.name))),
        }
    }

    /// Sets a text of its manifest, such as its `title`. Fails if the manifest would be wrong.
    pub fn describe(&self, project: &Project, field: &str, text: &str) -> Result<(), Fault> {
        let path = self.folder(project)?.join(MANIFEST);
        let mut pack = project.find_mod(&self.name)?;
        let old = pack.files.remove(MANIFEST).unwrap_or_default();
        let shown = pack.path(MANIFEST);
        let mut manifest = parse(&Source::decode(&shown, &self.name, &old)?)?;
        if !put(&mut manifest, &[field.into()], text_node(text)) {
            return Err(manifest.expected("a struct"));
        }
        let new = rewritten(&shown, &old, EngineVersion::FIRST, &manifest)?;
        pack.files.insert(MANIFEST.into(), new.as_slice().into());
        pack.manifest()?;
        check_unchanged(&path, Some(&old))?;
        replace_file(&path, &new)
    }

    /// Gives it another name, in its manifest, its folder and a selection if it has been made.
    ///
    /// Fails if the name is no good or is taken, or if its scripts may rely on the old one.
    pub fn rename(
        &mut self,
        project: &Project,
        selection: &mut Selection,
        name: &str,
    ) -> Result<(), Fault> {
        check_name(project, name)?;
        if project.mods().contains(&self.name) {
            self.move_to(project, name)?;
        }
        for chosen in &mut selection.mods {
            if *chosen == self.name {
                *chosen = name.into();
            }
        }
        self.name = name.into();
        Ok(())
    }

    fn move_to(&self, project: &Project, name: &str) -> Result<(), Fault> {
        let pack = project.find_mod(&self.name)?;
        if let Some(script) = pack.files.keys().find(|file| file.starts_with("scripts/")) {
            let cause = "this script may rely on the mod's name, so change that in mod.ron";
            return Err(Fault::in_file(pack.path(script), cause));
        }
        let old = self.folder(project)?;
        let new = old.with_file_name(name);
        if new.exists() {
            return Err(Fault::in_file(
                new.display(),
                "this exists; choose another name",
            ));
        }
        if pack.manifest()?.title == Some(title_of(&self.name)) {
            self.describe(project, "title", &title_of(name))?;
        }
        self.describe(project, "name", name)?;
        // The name in the manifest is what counts, so a folder that is in use may keep its own.
        fs::rename(&old, &new).ok();
        Ok(())
    }

    /// Packs it as `NAME.zip` in a folder, and returns that file. Fails as `pack` does.
    pub fn pack(&self, project: &Project, folder: &Path) -> Result<PathBuf, Fault> {
        let plan = PackPlan {
            out: Some(folder.join(format!("{}.zip", self.name))),
            ..PackPlan::default()
        };
        Ok(pack(project, &Selection::new(&self.name), &plan)?.path)
    }

    fn manifest_path(&self) -> String {
        format!("mods/{}/{MANIFEST}", self.name)
    }

    fn manifest(&self, game: &str) -> String {
        let (name, version) = (&self.name, EngineVersion::current());
        let title = title_of(name);
        format!(
            "Mod(\n    gridwright: \"{version}\",\n    name: {name:?},\n    game: {game:?},\n    \
             title: {title:?},\n    version: \"0.1.0\",\n)\n"
        )
    }
}

fn title_of(name: &str) -> String {
    let (initial, rest) = name.split_at(name.ceil_char_boundary(1));
    initial.to_uppercase() + &rest.replace('_', " ")
}

/// Turns a title such as `The Old Mill` into a name such as `the_old_mill`.
pub fn plain_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join("_").to_lowercase()
}
