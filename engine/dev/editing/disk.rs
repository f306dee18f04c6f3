//! Writing a user's files without losing anything of theirs.

use crate::Fault;
use crate::runtime::write_atomically;
use std::fs;
use std::path::{Path, PathBuf};

pub(super) const HAS_CHANGED: &str = "has changed on disk meanwhile, so nothing was overwritten";

/// Fails unless a file may be written and still has its old bytes, or is still missing.
pub(super) fn check_unchanged(path: &Path, old: Option<&[u8]>) -> Result<(), Fault> {
    let fault = |cause: &str| Err(Fault::in_file(path.display(), format!("this file {cause}")));
    if fs::read(path).ok().as_deref() != old {
        return fault(HAS_CHANGED);
    }
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return fault("is read-only");
    }
    Ok(())
}

/// Writes a file whole. A link stays a link, and a file keeps its permissions.
pub(super) fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let before = fs::metadata(&path);
    write_atomically(&path, bytes)?;
    if let Ok(before) = before {
        // The edit is kept even on a file system that has no permissions.
        fs::set_permissions(&path, before.permissions()).ok();
    }
    Ok(())
}

/// Returns the path of a RON file in a folder that has some name and does not exist yet.
pub(super) fn free_path(folder: &Path, name: &str) -> PathBuf {
    let is_unsafe = |letter: char| !letter.is_alphanumeric() && letter != '.';
    let name = name.replace(is_unsafe, "_");
    let mut paths = (1..).map(|number| folder.join(format!("{name}-{number}.ron")));
    paths
        .find(|path| !path.exists())
        .expect("the numbers never end")
}
