//! `gridwright pack`, and reading the game that it has put into an executable.
//!
//! Such a file is the program, a zip file, that file's length in eight little-endian bytes, and a mark.

use crate::{Outcome, options::Shared, say};
use clap::Args;
use gridwright::{
    Fault,
    internal::{
        Files, Match, Project, Rules, Selection, VmOptions, unknown, unzip, write_atomically, zip,
    },
};
use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

const MARK: &[u8; 16] = b"Gridwright pack\n";
const SELECTION: &str = "selection.ron";

/// Make a mod into one zip file, or a game with its mods into one executable
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright pack short_fuses
  gridwright pack coin_chase --mod night --out coin_chase_by_night")]
pub struct Pack {
    #[arg(value_name = "GAME|MOD")]
    name: String,
    /// [default: NAME.zip for a mod, NAME for a game]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// Where the program ends, and the archive after it.
fn split(path: &Path) -> io::Result<(u64, Option<Vec<u8>>)> {
    let (mut file, mut length, mut mark) = (File::open(path)?, [0; 8], [0; 16]);
    let end = file.seek(SeekFrom::End(-24))?;
    file.read_exact(&mut length)
        .and_then(|()| file.read_exact(&mut mark))?;
    let Some(start) = end
        .checked_sub(u64::from_le_bytes(length))
        .filter(|_| mark == *MARK)
    else {
        return Ok((end + 24, None));
    };
    let mut archive = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(end - start)
        .read_to_end(&mut archive)
        .map(|_| (start, Some(archive)))
}

/// The game in this executable, if it has one.
pub fn packed() -> Result<Option<(Project, Selection)>, Fault> {
    let Ok((path, (_, Some(archive)))) =
        std::env::current_exe().and_then(|path| split(&path).map(|parts| (path, parts)))
    else {
        return Ok(None);
    };
    let files = unzip(&path.display().to_string(), &archive)?;
    let selection = files
        .get(SELECTION)
        .and_then(|bytes| ron::de::from_bytes(bytes).ok());
    let (game, mods, overrides) = selection
        .ok_or_else(|| Fault::in_file(path.display(), "the game in this file is damaged"))?;
    Ok(Some((
        Project::from_files(files),
        Selection {
            game,
            mods,
            overrides,
        },
    )))
}

fn executable(files: &Files) -> Result<(Vec<u8>, fs::Permissions), Fault> {
    let archive = zip(files)?;
    let read = || {
        let path = std::env::current_exe()?;
        let mut bytes = fs::read(&path)?;
        bytes.truncate(split(&path)?.0 as usize);
        bytes.extend([&archive[..], &(archive.len() as u64).to_le_bytes(), MARK].concat());
        io::Result::Ok((bytes, path.metadata()?.permissions()))
    };
    read().map_err(|cause| Fault::new(format!("cannot read this program's own file: {cause}")))
}

impl Pack {
    pub fn run(self, shared: &Shared) -> Outcome {
        let (project, name) = (shared.project()?, &self.name);
        let (games, mods) = (project.games(), project.mods());
        let vet = |selection: &Selection| {
            let rules = Rules::new(project.load(selection)?)?;
            Match::new(rules.clone(), VmOptions::default()).map(|_| rules)
        };
        let (default_name, bytes, permissions) = if games.contains(name) {
            let selection = shared.selection(name);
            let packs = &vet(&selection)?.sources.packs;
            let mut files: Files = packs
                .iter()
                .flat_map(|pack| {
                    pack.files
                        .iter()
                        .map(|(file, bytes)| (pack.path(file), bytes.clone()))
                })
                .collect();
            let choice = ron::to_string(&(selection.game, selection.mods, selection.overrides))
                .unwrap_or_default();
            files.insert(SELECTION.into(), choice.into_bytes().into());
            let (bytes, permissions) = executable(&files)?;
            (
                format!("{name}{}", std::env::consts::EXE_SUFFIX),
                bytes,
                Some(permissions),
            )
        } else if mods.contains(name) {
            let pack = project.find_mod(name)?;
            pack.manifest()?
                .game
                .map(|(game, _)| vet(&Selection::new(&game).with_mod(name)))
                .transpose()?;
            (format!("{name}.zip"), zip(&pack.files)?, None)
        } else {
            return Err(Fault::new(unknown(
                "game or mod",
                name,
                games.iter().chain(&mods).map(|name| &**name),
            )));
        };
        let path = self.out.unwrap_or(default_name.into());
        let is_earlier_pack = || match permissions {
            Some(_) => matches!(split(&path), Ok((_, Some(_)))),
            None => fs::read(&path)
                .is_ok_and(|old| unzip("", &old).is_ok_and(|files| files.contains_key("mod.ron"))),
        };
        if path.exists() && !is_earlier_pack() {
            return Err(Fault::in_file(
                path.display(),
                "something else has this name; choose another with --out",
            ));
        }
        write_atomically(&path, &bytes)?;
        permissions
            .map(|permissions| fs::set_permissions(&path, permissions))
            .transpose()
            .map_err(|cause| Fault::in_file(path.display(), cause))?;
        say(format!(
            "wrote {} ({} kB)",
            path.display(),
            bytes.len().div_ceil(1000)
        ));
        Ok(true)
    }
}
