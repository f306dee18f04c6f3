//! Writing what has been packed, without replacing anything else.

use crate::Fault;
use crate::runtime::write_atomically;
use std::path::{Path, PathBuf};

/// A file or folder that `pack` has written.
pub struct PackedFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its size.
    pub bytes: usize,
    /// What its maker should know before giving it away.
    pub warning: Option<Fault>,
}

/// Fails if something is at a path, unless `is_earlier_pack` says that it may be replaced.
pub(super) fn check_replaceable(
    path: &Path,
    is_earlier_pack: fn(&Path) -> bool,
) -> Result<(), Fault> {
    if path.exists() && !is_earlier_pack(path) {
        let message = "something else has this name; choose another with --out";
        return Err(Fault::in_file(path.display(), message));
    }
    Ok(())
}

/// Lets everyone run a file who may read it.
#[cfg(unix)]
pub(super) fn make_executable(path: &Path) -> Result<(), Fault> {
    use std::os::unix::fs::PermissionsExt;
    const MAY_READ: u32 = 0o444;
    let fault = |cause| Fault::in_file(path.display(), cause);
    let mode = path.metadata().map_err(fault)?.permissions().mode();
    let may_run = (mode & MAY_READ) >> 2;
    std::fs::set_permissions(path, PermissionsExt::from_mode(mode | may_run)).map_err(fault)
}

/// Does nothing, since this system has no such mark.
#[cfg(not(unix))]
pub(super) fn make_executable(_path: &Path) -> Result<(), Fault> {
    Ok(())
}

impl PackedFile {
    pub(super) fn at(path: PathBuf, bytes: usize) -> Self {
        Self {
            path,
            bytes,
            warning: None,
        }
    }

    /// `is_earlier_pack` tells whether a file that is already there may be replaced.
    pub(super) fn write(
        path: PathBuf,
        bytes: &[u8],
        is_earlier_pack: fn(&Path) -> bool,
    ) -> Result<Self, Fault> {
        check_replaceable(&path, is_earlier_pack)?;
        write_atomically(&path, bytes)?;
        Ok(Self::at(path, bytes.len()))
    }
}
