//! Making a mod into a zip file, and a game into an executable.
//!
//! Such an executable is the program, then a zip file, then a trailer: that file's length in
//! eight little-endian bytes, and a mark.

use crate::Fault;
use crate::fault::unknown;
use crate::packs::{Files, Project, Selection, unzip, zip};
use crate::runtime::write_atomically;
use crate::script::{Match, Rules, VmOptions};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MARK: &[u8; 16] = b"Gridwright pack\n";
const TRAILER_BYTES: usize = size_of::<u64>() + MARK.len();
/// The entry of the archive that holds the game's name, its mods and its values.
const SELECTION_FILE: &str = "selection.ron";

/// A file that [`pack`] has written.
pub struct PackedFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its size.
    pub bytes: usize,
}

/// The game that [`pack`] has put into an executable.
pub struct PackedGame {
    /// Its files.
    pub project: Project,
    /// What the executable starts.
    pub selection: Selection,
}

impl PackedGame {
    /// Reads the game in the running program's own file, if it has one. Fails if that is damaged.
    pub fn in_this_program() -> Result<Option<Self>, Fault> {
        // A program may be run by somebody who is not allowed to read it.
        let Ok(path) = std::env::current_exe() else {
            return Ok(None);
        };
        let Ok(Some(archive)) = read_appended_archive(&path) else {
            return Ok(None);
        };
        let files = unzip(&path.display().to_string(), &archive)?;
        let damaged = || Fault::in_file(path.display(), "the game in this file is damaged");
        let stored = files.get(SELECTION_FILE).ok_or_else(damaged)?;
        let (game, mods, overrides) = ron::de::from_bytes(stored).map_err(|_| damaged())?;
        Ok(Some(Self {
            project: Project::from_files(files),
            selection: Selection {
                game,
                mods,
                overrides,
            },
        }))
    }
}

/// Packs the game or the mod that `selection.game` names, into `out` or a file named after it.
/// A game goes into a copy of the running program, with the selection's mods and values.
///
/// Fails if it does not load, or if the file exists and is not an earlier pack of the same sort.
pub fn pack(
    project: &Project,
    selection: &Selection,
    out: Option<&Path>,
) -> Result<PackedFile, Fault> {
    let name = &selection.game;
    let path_or = |suffix: &str| out.map_or(format!("{name}{suffix}").into(), Path::to_owned);
    let games = project.games();
    if games.contains(name) {
        return pack_game(project, selection, path_or(std::env::consts::EXE_SUFFIX));
    }
    let mods = project.mods();
    if mods.contains(name) {
        return pack_mod(project, name, path_or(".zip"));
    }
    let names = games.iter().chain(&mods).map(String::as_str);
    Err(Fault::new(unknown("game or mod", name, names)))
}

fn pack_game(project: &Project, selection: &Selection, path: PathBuf) -> Result<PackedFile, Fault> {
    let rules = load_scripts(project, selection)?;
    let mut files = Files::new();
    for pack in &rules.sources.packs {
        for (file, bytes) in &pack.files {
            files.insert(pack.path(file), bytes.clone());
        }
    }
    let stored = ron::to_string(&(&selection.game, &selection.mods, &selection.overrides))
        .map_err(|cause| Fault::new(format!("cannot store the selection: {cause}")))?;
    files.insert(SELECTION_FILE.into(), stored.into_bytes().into());
    let archive = zip(&files)?;

    let (mut bytes, permissions) = read_this_program()
        .map_err(|cause| Fault::new(format!("cannot read this program's own file: {cause}")))?;
    bytes.extend_from_slice(&archive);
    bytes.extend_from_slice(&(archive.len() as u64).to_le_bytes());
    bytes.extend_from_slice(MARK);

    if path.exists() && !matches!(read_appended_archive(&path), Ok(Some(_))) {
        return Err(name_is_taken(&path));
    }
    write_atomically(&path, &bytes)?;
    fs::set_permissions(&path, permissions)
        .map_err(|cause| Fault::in_file(path.display(), cause))?;
    Ok(PackedFile {
        path,
        bytes: bytes.len(),
    })
}

fn pack_mod(project: &Project, name: &str, path: PathBuf) -> Result<PackedFile, Fault> {
    let pack = project.find_mod(name)?;
    if let Some((game, _)) = pack.manifest()?.game {
        load_scripts(project, &Selection::new(&game).with_mod(name))?;
    }
    let archive = zip(&pack.files)?;
    if path.exists() && !is_zipped_mod(&path) {
        return Err(name_is_taken(&path));
    }
    write_atomically(&path, &archive)?;
    Ok(PackedFile {
        path,
        bytes: archive.len(),
    })
}

/// Nothing is packed whose content or scripts do not load.
fn load_scripts(project: &Project, selection: &Selection) -> Result<Arc<Rules>, Fault> {
    let rules = Rules::new(project.load(selection)?)?;
    Match::new(rules.clone(), VmOptions::default())?;
    Ok(rules)
}

fn name_is_taken(path: &Path) -> Fault {
    let message = "something else has this name; choose another with --out";
    Fault::in_file(path.display(), message)
}

fn is_zipped_mod(path: &Path) -> bool {
    let Ok(bytes) = fs::read(path) else {
        return false;
    };
    unzip("", &bytes).is_ok_and(|files| files.contains_key("mod.ron"))
}

/// The running program without any game that was packed into it, and its file's permissions.
fn read_this_program() -> io::Result<(Vec<u8>, fs::Permissions)> {
    let path = std::env::current_exe()?;
    let mut bytes = fs::read(&path)?;
    if let Some(archive) = read_appended_archive(&path)? {
        bytes.truncate(bytes.len().saturating_sub(archive.len() + TRAILER_BYTES));
    }
    Ok((bytes, path.metadata()?.permissions()))
}

/// Returns `None` if the file does not end in a trailer.
fn read_appended_archive(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut file = File::open(path)?;
    let archive_end = file.seek(SeekFrom::End(-(TRAILER_BYTES as i64)))?;
    let mut length = [0; size_of::<u64>()];
    file.read_exact(&mut length)?;
    let mut mark = [0; MARK.len()];
    file.read_exact(&mut mark)?;
    let length = u64::from_le_bytes(length);
    if mark != *MARK || length > archive_end {
        return Ok(None);
    }
    file.seek(SeekFrom::Start(archive_end - length))?;
    let mut archive = Vec::new();
    file.take(length).read_to_end(&mut archive)?;
    Ok(Some(archive))
}
