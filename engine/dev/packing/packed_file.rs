//! Writing what has been packed, without replacing anything else.

use crate::Fault;
use crate::runtime::write_atomically;
use std::path::{Path, PathBuf};

/// A file that `pack` has written.
pub struct PackedFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its size.
    pub bytes: usize,
}

impl PackedFile {
    /// `is_earlier_pack` tells whether a file that is already there may be replaced.
    pub(super) fn write(
        path: PathBuf,
        bytes: &[u8],
        is_earlier_pack: fn(&Path) -> bool,
    ) -> Result<Self, Fault> {
        if path.exists() && !is_earlier_pack(&path) {
            let message = "something else has this name; choose another with --out";
            return Err(Fault::in_file(path.display(), message));
        }
        write_atomically(&path, bytes)?;
        Ok(Self {
            path,
            bytes: bytes.len(),
        })
    }
}
