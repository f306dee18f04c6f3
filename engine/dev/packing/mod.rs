//! Making a mod into a zip file, and a game into a program or a web page.

mod app_bundle;
mod executable;
mod icons;
mod native;
mod packed_file;
mod packed_game;
mod runtimes;
mod system;
mod web;

pub use packed_game::PackedGame;
pub use runtimes::player_mark;
pub use system::System;

use crate::Fault;
use crate::fault::unknown;
use crate::packs::{Project, Selection, unzip, zip};
use packed_file::PackedFile;
use packed_game::load_scripts;
use std::fs;
use std::path::{Path, PathBuf};

/// What a game is packed for.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum PackTarget {
    /// The system that this program runs on.
    #[default]
    Native,
    System(System),
    Web,
}

/// How to pack a game.
#[derive(Default)]
pub struct PackPlan {
    pub target: PackTarget,
    /// With none, the file is named after what is packed.
    pub out: Option<PathBuf>,
    /// Whether players get the workbench, which a web page cannot have.
    pub has_workbench: bool,
}

impl PackPlan {
    fn check(&self) -> Result<(), Fault> {
        if self.has_workbench && self.target == PackTarget::Web {
            return Err(Fault::new(
                "a web page cannot have the workbench; leave out --workbench, or pack for windows, \
                 linux or macos",
            ));
        }
        Ok(())
    }

    fn path_or(&self, name: &str, suffix: &str) -> PathBuf {
        self.out
            .clone()
            .unwrap_or_else(|| format!("{name}{suffix}").into())
    }
}

/// Packs the game or the mod that `selection.game` names. A game takes the selection's mods and
/// values with it.
///
/// Fails if it does not load, or if the file exists and is not an earlier pack of the same sort.
pub fn pack(
    project: &Project,
    selection: &Selection,
    plan: &PackPlan,
) -> Result<PackedFile, Fault> {
    plan.check()?;
    let name = &selection.game;
    let (games, mods) = (project.games(), project.mods());
    if games.contains(name) {
        let rules = load_scripts(project, selection)?;
        let archive = PackedGame::archive(&rules, selection, plan.has_workbench)?;
        let system = match plan.target {
            PackTarget::Native => None,
            PackTarget::System(system) => Some(system),
            PackTarget::Web => {
                let page = web::Page::of_game(&rules);
                return page.write(&archive, plan.path_or(name, ".html"));
            }
        };
        let path = plan.path_or(name, system.unwrap_or(System::THIS).suffix());
        return native::write(system, &rules, archive, path);
    }
    if !mods.contains(name) {
        let names = games.iter().chain(&mods).map(String::as_str);
        return Err(Fault::new(unknown("game or mod", name, names)));
    }
    if plan.target != PackTarget::Native || plan.has_workbench {
        return Err(Fault::new(format!(
            "{name} is a mod, and its zip is the same for every system; to pack a game with it, \
             write pack GAME --mod {name}"
        )));
    }
    pack_mod(project, name, plan.path_or(name, ".zip"))
}

/// Packs the launcher with all of a project's games and mods, as a web page or a site.
///
/// Fails as [`pack`] does.
pub fn pack_site(project: &Project, plan: &PackPlan) -> Result<PackedFile, Fault> {
    if plan.target != PackTarget::Web {
        return Err(Fault::new(
            "the launcher can be packed only with --target web",
        ));
    }
    plan.check()?;
    let archive = PackedGame::archive_of_all(project)?;
    web::Page::of_launcher().write(&archive, plan.path_or("site", ".zip"))
}

fn pack_mod(project: &Project, name: &str, path: PathBuf) -> Result<PackedFile, Fault> {
    let mut pack = project.find_mod(name)?;
    if let Some((game, _)) = pack.manifest()?.game {
        load_scripts(project, &Selection::new(&game).with_mod(name))?;
    }
    pack.write_name()?;
    PackedFile::write(path, &zip(&pack.files)?, is_zipped_mod)
}

fn is_zipped_mod(path: &Path) -> bool {
    let Ok(bytes) = fs::read(path) else {
        return false;
    };
    unzip("", &bytes).is_ok_and(|files| files.contains_key("mod.ron"))
}
