//! Reading files within the limit on size, and writing them whole.

use crate::fault::Fault;
use crate::format::FileKind;
use crate::limits;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A file is first written as a draft, under a random name that has this start and this end.
const DRAFT_PREFIX: &str = ".gridwright-";
const DRAFT_SUFFIX: &str = ".draft";
/// A draft is locked before its first byte is written, which is long before it is this old.
const EMPTY_DRAFT_AGE: Duration = Duration::from_secs(60);

/// Reads a file. Fails if it is not a plain file, or is larger than any that the engine writes.
pub fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let unreadable = |cause: &dyn Display| {
        Fault::in_file(path.display(), format!("cannot read this file: {cause}"))
    };
    let metadata = fs::metadata(path).map_err(|cause| unreadable(&cause))?;
    if !metadata.is_file() {
        return Err(unreadable(&"it is not a plain file"));
    }
    if metadata.len() > limits::STORED_BYTES as u64 {
        let megabytes = limits::STORED_BYTES >> 20;
        return Err(unreadable(&format!(
            "it is past the limit of {megabytes} MB"
        )));
    }
    fs::read(path).map_err(|cause| unreadable(&cause))
}

/// Fails if a file is there that this release cannot read as one of a kind, since such a file is
/// never overwritten.
pub fn check_replaceable(kind: FileKind, path: &Path) -> Result<(), Fault> {
    if !fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0) {
        return Ok(());
    }
    kind.check(&path.display().to_string(), &read(path)?)
        .map_err(|fault| fault.note("it is left as it is; move it, or choose another name"))
}

/// Writes a file, and makes its folder if need be. An error, a kill or a power cut at any moment
/// leaves the old file or the new one, whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    write_and_rename(path, bytes)
        .map_err(|cause| Fault::in_file(path.display(), format!("cannot write this file: {cause}")))
}

fn write_and_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    fs::create_dir_all(folder)?;
    remove_abandoned_drafts(folder);

    // `tempfile_in` would make a file that only its owner can read.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // Where files cannot be locked, nobody can take the draft for an abandoned one either.
    draft.as_file().lock().ok();
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;

    // This makes the new name outlast a power cut. Not every system lets a folder be synced, and
    // the file is whole either way.
    if let Ok(folder) = File::open(folder) {
        folder.sync_all().ok();
    }
    Ok(())
}

/// Removes a file, if it is there.
pub fn remove(path: &Path) -> Result<(), Fault> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Fault::in_file(
            path.display(),
            format!("cannot remove this file: {cause}"),
        )),
        _ => Ok(()),
    }
}

/// Removes the drafts that killed writes have left in a folder. One that cannot be removed is left
/// for the next time.
pub fn remove_abandoned_drafts(folder: &Path) {
    for path in files_ending_in(folder, DRAFT_SUFFIX) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with(DRAFT_PREFIX) && is_abandoned(&path).unwrap_or(false) {
            fs::remove_file(&path).ok();
        }
    }
}

fn is_abandoned(draft: &Path) -> io::Result<bool> {
    let file = File::options().write(true).open(draft)?;
    let metadata = file.metadata()?;
    let age = metadata.modified()?.elapsed().unwrap_or_default();
    let was_locked = metadata.len() > 0 || age > EMPTY_DRAFT_AGE;
    Ok(was_locked && file.try_lock().is_ok())
}

/// Lists the plain files in a folder whose names end in a suffix, newest first. A folder that is
/// not there has none.
pub fn files_ending_in(folder: &Path, suffix: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().ends_with(suffix)
            && let Ok(metadata) = entry.metadata()
            && metadata.is_file()
        {
            files.push((metadata.modified().ok(), entry.path()));
        }
    }
    files.sort_unstable();
    files.into_iter().rev().map(|(_, path)| path).collect()
}

/// Opens a file that is only there to be locked, and makes it and its folder if need be.
pub fn open_lock_file(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // Windows cannot lock a file that is open only for appending.
    File::options()
        .create(true)
        .write(true)
        .truncate(false)
        .open(path)
}

/// A web page has its files to itself, and the standard library has no locks for it.
const HAS_LOCKS: bool = !cfg!(target_os = "emscripten");

/// Waits until no other program has a file locked, and locks it.
pub fn lock(file: &File) -> io::Result<()> {
    if HAS_LOCKS { file.lock() } else { Ok(()) }
}

/// Locks a file, unless another program has it locked.
pub fn try_lock(file: &File) -> Result<(), fs::TryLockError> {
    if HAS_LOCKS { file.try_lock() } else { Ok(()) }
}
