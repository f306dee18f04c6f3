//! Zip files. Nothing is ever unpacked onto the disk.

use super::Files;
use super::files::{Contents, FileBudget, is_wanted};
use super::pack::MOD_FILE;
use crate::{Fault, limits};
use std::fmt::Display;
use std::io::{Cursor, Read, Seek, Write};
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
    Ok(unzip_only(label, bytes, is_wanted)?.files)
}

/// Returns the folder, with a closing slash or else empty, that has the topmost `mod.ron` among
/// some paths. People often zip a mod's folder and not its contents.
pub(super) fn folder_of_manifest<'p>(paths: impl Iterator<Item = &'p str>) -> Option<&'p str> {
    paths
        .filter(|path| is_wanted(path.trim_start_matches("./")))
        .filter_map(|path| path.strip_suffix(MOD_FILE))
        .filter(|folder| folder.is_empty() || folder.ends_with('/'))
        .min_by_key(|&folder| (folder.len(), folder))
}

/// Reads an archive's `mod.ron` and nothing else, unless it is missing or unreadable.
pub(super) fn read_manifest(reader: impl Read + Seek) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(reader).ok()?;
    let names = archive.file_names_raw().map(String::from_utf8_lossy);
    let paths: Vec<_> = names.map(|name| name.replace('\\', "/")).collect();
    let folder = folder_of_manifest(paths.iter().map(String::as_str))?;
    let manifest = format!("{folder}{MOD_FILE}");
    let index = paths.iter().position(|path| *path == manifest)?;
    let mut bytes = Vec::new();
    let mut entry = archive.by_index(index).ok()?.take(limits::FILE_BYTES);
    entry.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Does as [`unzip`] does, for the files whose paths pass a test, and names the others.
pub(super) fn unzip_only(
    label: &str,
    bytes: &[u8],
    test: fn(&str) -> bool,
) -> Result<Contents, Fault> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(label, cause))?;
    let mut found = Contents::default();
    let mut budget = FileBudget::default();
    for index in 0..archive.len() {
        let entry = archive
            .by_index(index)
            .map_err(|cause| damaged(label, cause))?;
        // Many archivers write UTF-8 without saying so, and Windows writes an old code page.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.into(),
            Err(_) => entry.name().map_err(|cause| damaged(label, cause))?,
        };
        let name = name.replace('\\', "/");
        let path = name.trim_start_matches("./");
        if entry.is_symlink() || leads_out(path) {
            let cause = format!("the entry {path:?} leads out of the archive");
            return Err(Fault::in_file(label, cause));
        }
        if !test(path) {
            if !path.is_empty() && !path.ends_with('/') {
                found.skip(path);
            }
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
        found.files.insert(path.into(), contents.into());
    }
    Ok(found)
}

fn leads_out(path: &str) -> bool {
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    path.starts_with('/') || has_drive || path.split('/').any(|part| part == "..")
}

fn damaged(label: &str, cause: impl Display) -> Fault {
    Fault::in_file(label, format!("this is not a whole zip file: {cause}"))
}
