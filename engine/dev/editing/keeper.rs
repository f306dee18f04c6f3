//! Writing edits of content into the files that they belong in.

use super::disk::{HAS_CHANGED, check_unchanged, free_path, replace_file};
use super::edit::ContentEdit;
use super::layers::{OpenFiles, RewrittenFile};
use super::own_mod::OwnMod;
use super::placing::{EditPlacer, PlacingError, known_length};
use super::values::{is_same, value_at};
use super::writer::to_ron;
use crate::Fault;
use crate::content::{Key, NodeValue};
use crate::packs::{Files, Pack, PackHome, Project, Role, Selection, Sources};
use crate::runtime::write_atomically;
use crate::script::Rules;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The folder of the project that takes the edits which their files could not.
const UNKEPT_FOLDER: &str = "unkept";

/// What keeping some edits has done.
#[derive(Debug, Default)]
pub struct KeptEdits {
    /// The files that were written, by their paths in the project.
    pub files: Vec<String>,
    /// The mod that was switched on to hold them, if one was.
    pub switched_on: Option<String>,
    /// What else the user should know, in sentences.
    pub notes: Vec<String>,
}

/// Writes edits of one game's content back into its files and its mods'.
pub struct ContentKeeper {
    project: Project,
    root: PathBuf,
    /// The mod that takes the edits of whatever cannot be written.
    pub own_mod: OwnMod,
    /// Whether that mod takes every edit, even of files that could be written.
    pub spares_originals: bool,
    /// Whether the game's own files are in a folder.
    pub is_game_writable: bool,
    /// The files of the edits that could not be kept, by the paths of their values.
    unkept: BTreeMap<Vec<Key>, PathBuf>,
}

/// New files for some sources, which are not on disk yet.
struct KeepingPlan {
    sources: Sources,
    files: Vec<RewrittenFile>,
    notes: Vec<String>,
}

impl ContentKeeper {
    /// Makes a keeper for a game that is being played. `root` is where a new mod is made.
    pub fn new(project: &Project, root: &Path, sources: &Sources) -> Self {
        let is_own_game = |pack: &Pack| pack.role == Role::Game && is_folder(project, pack);
        Self {
            is_game_writable: sources.packs.iter().any(is_own_game),
            project: project.clone(),
            root: root.into(),
            own_mod: OwnMod::choose(project, root, sources),
            spares_originals: false,
            unkept: BTreeMap::new(),
        }
    }

    /// Writes each edit into the file that supplies its value, or into the own mod if that file is
    /// bundled or in a zip. `rules` are those in force. The selection gets that mod, and loses any
    /// `--set` of the values; the caller then reloads.
    ///
    /// It fails, and writes no content, if the game would not load or would not get the values. It
    /// also fails if a value has changed on disk, or if a file cannot be read or written, and then
    /// sets the edits aside in a file that the fault names.
    pub fn keep(
        &mut self,
        rules: &Arc<Rules>,
        selection: &mut Selection,
        edits: &[ContentEdit],
    ) -> Result<KeptEdits, Fault> {
        let on_disk = self.read_again(rules, selection, edits);
        let mut base = on_disk.map_err(|fault| self.set_aside(fault, selection, edits))?;
        let mut wanted = selection.clone();
        let is_edited = |path: &str| edits.iter().any(|it| Key::path(path).starts_with(&it.path));
        wanted.overrides.retain(|path, _| !is_edited(path));
        if wanted != *selection {
            base = Rules::new(self.project.load(&wanted)?)?;
        }

        let mut kept = KeptEdits::default();
        let plan = match self.plan(&base, edits) {
            Err(PlacingError::NeedsMod) => {
                wanted.mods.push(self.own_mod.name.clone());
                kept.switched_on = Some(self.own_mod.name.clone());
                let project = self.own_mod.project_with_it(&self.project, &wanted.game)?;
                let with_mod = Rules::new(project.load(&wanted)?)?;
                let is_hidden = |edit: &ContentEdit| {
                    let value = |rules: &Rules| value_at(&rules.content.tree.root, &edit.path);
                    !is_same(&value(&base), &value(&with_mod))
                };
                if let Some(edit) = edits.iter().find(|edit| is_hidden(edit)) {
                    let fault = self.own_mod.has_own_value(&edit.path);
                    return Err(self.set_aside(fault, selection, edits));
                }
                self.plan(&with_mod, edits)
            }
            other => other,
        };
        let plan = plan.map_err(|error| match error {
            PlacingError::Refused(fault) => fault,
            PlacingError::NeedsMod => Fault::new("the mod for edits could not be switched on"),
        })?;
        self.try_out(&plan, &wanted, edits)?;
        let written = self.write(&plan);
        kept.files = written.map_err(|fault| self.set_aside(fault, selection, edits))?;
        kept.notes = plan.notes;
        *selection = wanted;
        Ok(kept)
    }

    /// Returns the rules as they are on disk. Fails if an edited value is not what it was.
    fn read_again(
        &self,
        rules: &Arc<Rules>,
        selection: &Selection,
        edits: &[ContentEdit],
    ) -> Result<Arc<Rules>, Fault> {
        let sources = self.project.load(selection)?;
        let mut rules = rules.clone();
        if sources != rules.sources {
            rules = Rules::new(sources)?;
        }
        check_still_there(&rules, edits)?;
        Ok(rules)
    }

    fn plan(&self, rules: &Rules, edits: &[ContentEdit]) -> Result<KeepingPlan, PlacingError> {
        let sources = &rules.sources;
        let own_mod = sources.packs.iter().position(|pack| self.is_own(pack));
        let content = &rules.content.tree.root;
        let mut placer = EditPlacer {
            sources,
            content,
            writable: (sources.packs.iter().map(|pack| self.may_write(pack))).collect(),
            own_mod,
            files: OpenFiles::new(sources),
            overridden: Default::default(),
        };
        for edit in edits {
            let mut edit = edit.clone();
            edit.old = value_at(content, &edit.path);
            for part in edit.parts() {
                placer.place(&part)?;
            }
        }
        let overridden = placer.overridden.iter().map(|&pack| &sources.packs[pack]);
        Ok(KeepingPlan {
            sources: sources.clone(),
            notes: overridden.filter_map(|pack| self.note_on(pack)).collect(),
            files: placer.files.finish()?,
        })
    }

    fn is_own(&self, pack: &Pack) -> bool {
        pack.role == Role::Mod && pack.name == self.own_mod.name
    }

    fn may_write(&self, pack: &Pack) -> bool {
        self.is_own(pack) || (is_folder(&self.project, pack) && !self.spares_originals)
    }

    fn note_on(&self, overridden: &Pack) -> Option<String> {
        let (own, other) = (&self.own_mod.name, &overridden.name);
        match self.project.home_of(overridden)? {
            PackHome::Archive(path) => Some(format!(
                "{path} is a zip, which is never changed, so {own} overrides it; unpack it to \
                 edit its own files"
            )),
            _ if overridden.role == Role::Mod => Some(format!("{own} builds on the mod {other}")),
            _ => None,
        }
    }

    /// Loads the planned files. Fails unless they load, and give the content the new values.
    fn try_out(
        &self,
        plan: &KeepingPlan,
        selection: &Selection,
        edits: &[ContentEdit],
    ) -> Result<(), Fault> {
        let mut files = Files::new();
        for pack in &plan.sources.packs {
            files.extend((pack.files.iter()).map(|(name, bytes)| (pack.path(name), bytes.clone())));
        }
        for RewrittenFile { file, new, .. } in &plan.files {
            let path = plan.sources.packs[file.pack].path(&file.name);
            files.insert(path, new.as_slice().into());
        }
        let rules = Rules::new(Project::from_files(files).load(selection)?)?;
        for edit in edits {
            check_outcome(&rules, edit)?;
        }
        Ok(())
    }

    fn write(&self, plan: &KeepingPlan) -> Result<Vec<String>, Fault> {
        let mut writes = Vec::new();
        for rewritten in &plan.files {
            let pack = &plan.sources.packs[rewritten.file.pack];
            if self.is_own(pack) {
                self.own_mod
                    .make(&self.project, &self.root, plan.sources.game())?;
            }
            let path = self.path_on_disk(pack, &rewritten.file.name)?;
            check_unchanged(&path, rewritten.old.as_deref())?;
            writes.push((path, rewritten));
        }
        let mut written = Vec::new();
        for (path, RewrittenFile { file, new, .. }) in writes {
            replace_file(&path, new)?;
            written.push(plan.sources.packs[file.pack].path(&file.name));
        }
        Ok(written)
    }

    fn path_on_disk(&self, pack: &Pack, name: &str) -> Result<PathBuf, Fault> {
        match self.project.home_of(pack) {
            Some(PackHome::Folder(folder)) if pack.role == Role::Mod => Ok(folder.join(name)),
            Some(PackHome::Folder(root)) => Ok(root.join(pack.path(name))),
            _ => Err(Fault::new(format!(
                "{} is bundled or in a zip, so it cannot hold edits; choose another name",
                pack.name
            ))),
        }
    }

    /// Writes edits that could not be kept into files of their own, and says where.
    fn set_aside(
        &mut self,
        mut fault: Fault,
        selection: &Selection,
        edits: &[ContentEdit],
    ) -> Fault {
        for edit in edits {
            let name = Key::join(&edit.path);
            let folder = self.root.join(UNKEPT_FOLDER);
            let path = (self.unkept.entry(edit.path.clone()))
                .or_insert_with(|| free_path(&folder, &format!("{}.{name}", selection.game)));
            let text = format!("// An edit of {name:?}\n{}\n", to_ron(&edit.new));
            fault = fault.note(match write_atomically(path, text.as_bytes()) {
                Ok(()) => format!("your edit is safe in {}", path.display()),
                Err(failure) => format!("your edit is not on disk: {}", failure.message()),
            });
        }
        fault
    }
}

fn is_folder(project: &Project, pack: &Pack) -> bool {
    matches!(project.home_of(pack), Some(PackHome::Folder(_)))
}

/// Fails if a value is not what its edit began with.
fn check_still_there(rules: &Rules, edits: &[ContentEdit]) -> Result<(), Fault> {
    let content = &rules.content.tree.root;
    for edit in edits {
        if !is_same(&value_at(content, &edit.path), &edit.old) {
            let nearest = value_at(content, &edit.path[..known_length(content, &edit.path)]);
            let path = Key::join(&edit.path);
            return Err(nearest.place.fault(format!("{path} {HAS_CHANGED}")));
        }
    }
    Ok(())
}

/// Fails unless some rules have an edit's value, and says what stands in the way.
fn check_outcome(rules: &Rules, edit: &ContentEdit) -> Result<(), Fault> {
    let differences = ContentEdit::new(rules, &edit.path, edit.new.clone()).parts();
    // After a removal, a list's next item or the engine's default may rightly be there.
    let is_wrong = |part: &&ContentEdit| {
        let source = part.old.place.source.as_ref();
        part.new.value != NodeValue::Nil || source.is_some_and(|it| !it.path.ends_with(".ron"))
    };
    let Some(part) = differences.iter().find(is_wrong) else {
        return Ok(());
    };
    let path = Key::join(&part.path);
    let cause = format!("this makes {path} {}, whatever its RON file says", part.old);
    Err(part.old.place.fault(cause).note("nothing was written"))
}
