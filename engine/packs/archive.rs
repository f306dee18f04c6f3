//! Zip files. Nothing is ever unpacked onto the disk.

use super::Files;
use super::files::{FileBudget, is_wanted};
use crate::{Fault, limits};
use std::fmt::Display;
use std::io::{Cursor, Read, Write};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

/// Makes an archive. The same files always give the same bytes.
///
/// Fails if a path or a file is more than the format can hold.
pub fn zip(files: &Files) -> Result<Vec<u8>, Fault> {
    write_archive(files).map_err(|cause| Fault::new(format!("cannot make the archive: {cause}")))
}

fn write_archive(files: &Files) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(path, options)?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}

/// Reads the files of an archive that the engine has a use for. Errors call the archive `label`.
///
/// Fails if it is damaged, if it unpacks to more than the limits, or if an entry leads out of it.
pub fn unzip(label: &str, bytes: &[u8]) -> Result<Files, Fault> {
    unzip_only(label, bytes, is_wanted)
}

/// Does as [`unzip`] does, for the files whose paths pass a test.
pub(super) fn unzip_only(
    label: &str,
    bytes: &[u8],
    test: fn(&str) -> bool,
) -> Result<Files, Fault> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(label, cause))?;
    let mut files = Files::new();
    let mut budget = FileBudget::default();
    for index in 0..archive.len() {
        let entry = archive
            .by_index(index)
            .map_err(|cause| damaged(label, cause))?;
        let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let path = name.trim_start_matches("./");
        if entry.is_symlink() || leads_out(path) {
            let cause = format!("the entry {path:?} leads out of the archive");
            return Err(Fault::in_file(label, cause));
        }
        if !test(path) {
            continue;
        }
        // The size that an entry declares may be a lie, so the bytes themselves are counted.
        let mut contents = Vec::new();
        entry
            .take(limits::FILE_BYTES + 1)
            .read_to_end(&mut contents)
            .map_err(|cause| damaged(label, cause))?;
        budget
            .spend(contents.len() as u64)
            .map_err(|cause| Fault::in_file(format!("{label}/{path}"), cause))?;
        files.insert(path.into(), contents.into());
    }
    Ok(files)
}

fn leads_out(path: &str) -> bool {
    path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..")
}

fn damaged(label: &str, cause: impl Display) -> Fault {
    Fault::in_file(label, format!("this is not a whole zip file: {cause}"))
}
