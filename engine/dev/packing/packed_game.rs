//! The archive that holds a packed game, in an executable or beside a page.

use super::app_bundle::archive_beside;
use super::executable::read_appended_archive;
use crate::Fault;
use crate::content::{EngineVersion, Permissions, Picture};
use crate::packs::{Files, Pack, Project, Selection, unzip, zip};
use crate::script::{Match, Rules, VmOptions};
use std::sync::Arc;

/// The entry that holds the game's name, its mods and its values. A launcher's archive has none.
const SELECTION_FILE: &str = "selection.ron";
/// An empty entry, which is there if the players are to have no workbench.
const FINISHED_MARK: &str = "finished.ron";

/// What [`pack`](super::pack) has put into an executable or a page.
pub struct PackedGame {
    /// Its files.
    pub project: Project,
    /// What it starts, unless that is the launcher.
    pub selection: Option<Selection>,
    /// Whether players get the console, the inspector and the test recorder.
    pub has_workbench: bool,
}

/// What a packed game that has the version line says of itself.
pub struct OwnIdentity {
    pub title: String,
    pub icon: Option<Picture>,
    pub players_may: Permissions,
}

/// Nothing is packed whose content or scripts do not load.
pub(super) fn load_scripts(project: &Project, selection: &Selection) -> Result<Arc<Rules>, Fault> {
    let rules = Rules::new(project.load(selection)?)?;
    Match::new(rules.clone(), VmOptions::default())?;
    Ok(rules)
}

fn add_pack(files: &mut Files, pack: &Pack) {
    for (file, bytes) in &pack.files {
        if !file.starts_with("tests/") {
            files.insert(pack.path(file), bytes.clone());
        }
    }
}

impl PackedGame {
    /// A game for release 0.1 keeps the workbench, as it had it then.
    pub(super) fn archive(
        rules: &Rules,
        selection: &Selection,
        has_workbench: bool,
    ) -> Result<Vec<u8>, Fault> {
        let mut files = Files::new();
        for pack in &rules.sources.packs {
            add_pack(&mut files, pack);
        }
        let stored = ron::to_string(&(&selection.game, &selection.mods, &selection.overrides))
            .map_err(|cause| Fault::new(format!("cannot store the selection: {cause}")))?;
        files.insert(SELECTION_FILE.into(), stored.into_bytes().into());
        if !has_workbench && rules.content.engine_version > EngineVersion::FIRST {
            files.insert(FINISHED_MARK.into(), [].into());
        }
        zip(&files)
    }

    pub(super) fn archive_of_all(project: &Project) -> Result<Vec<u8>, Fault> {
        let mut files = Files::new();
        for game in project.games() {
            for pack in &load_scripts(project, &Selection::new(&game))?.sources.packs {
                add_pack(&mut files, pack);
            }
        }
        for name in project.mods() {
            add_pack(&mut files, &project.find_mod(&name)?);
        }
        files.insert(FINISHED_MARK.into(), [].into());
        zip(&files)
    }

    /// Reads an archive. `label` names it in errors. Fails if it is damaged.
    pub fn read(label: &str, archive: &[u8]) -> Result<Self, Fault> {
        let files = unzip(label, archive)
            .map_err(|fault| fault.note("the game in this file is damaged; get a new copy"))?;
        let mut selection = None;
        if let Some(stored) = files.get(SELECTION_FILE) {
            let (game, mods, overrides) = ron::de::from_bytes(stored)
                .map_err(|_| Fault::in_file(label, "the game in this file is damaged"))?;
            selection = Some(Selection {
                game,
                mods,
                overrides,
            });
        }
        Ok(Self {
            selection,
            has_workbench: !files.contains_key(FINISHED_MARK),
            project: Project::from_files(files),
        })
    }

    /// Reads the game in the running program's own file or `.app` folder, if it has one. Fails if
    /// that is damaged.
    pub fn in_this_program() -> Result<Option<Self>, Fault> {
        // A program may be run by somebody who is not allowed to read it.
        let Ok(path) = std::env::current_exe() else {
            return Ok(None);
        };
        if let Some(file) = archive_beside(&path) {
            let label = file.display().to_string();
            let archive = std::fs::read(&file).map_err(|cause| Fault::in_file(&label, cause))?;
            return Self::read(&label, &archive).map(Some);
        }
        let Ok(Some(archive)) = read_appended_archive(&path) else {
            return Ok(None);
        };
        Self::read(&path.display().to_string(), &archive).map(Some)
    }

    /// Returns `None` for the launcher, and for a game for release 0.1. Fails if it does not load.
    pub fn own_identity(&self) -> Result<Option<OwnIdentity>, Fault> {
        let Some(selection) = &self.selection else {
            return Ok(None);
        };
        let rules = Rules::new(self.project.load(selection)?)?;
        if rules.content.engine_version == EngineVersion::FIRST {
            return Ok(None);
        }
        let game = &rules.content.game;
        Ok(Some(OwnIdentity {
            title: game.title.clone(),
            icon: game.presentation.icon.clone(),
            players_may: game.presentation.players_may,
        }))
    }
}
