//! Zip files. Nothing is ever unpacked onto the disk.

use super::{
    Files,
    shelf::{Allowance, is_wanted},
};
use crate::{Fault, limits};
use std::io::{Cursor, Read, Write};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

/// The same files always give the same bytes.
pub fn zip(files: &Files) -> Result<Vec<u8>, Fault> {
    let write = || -> zip::result::ZipResult<_> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            writer.start_file(
                path,
                SimpleFileOptions::default().last_modified_time(zip::DateTime::default()),
            )?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().map_err(|cause| Fault::new(format!("cannot make the archive: {cause}")))
}

pub fn unzip(label: &str, bytes: &[u8]) -> Result<Files, Fault> {
    let damaged = |cause: &dyn ToString| {
        Fault::in_file(
            label,
            format!("this is not a whole zip file: {}", cause.to_string()),
        )
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
    let (mut files, mut allowance) = (Files::new(), Allowance::default());
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|cause| damaged(&cause))?;
        let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let path = path.trim_start_matches("./");
        if entry.is_symlink()
            || path.starts_with('/')
            || path.contains(':')
            || path.split('/').any(|part| part == "..")
        {
            return Err(Fault::in_file(
                label,
                format!("the entry {path:?} leads out of the archive"),
            ));
        }
        if is_wanted(path) {
            // The size that an entry declares may be a lie.
            let mut bytes = Vec::new();
            entry
                .take(limits::FILE_BYTES + 1)
                .read_to_end(&mut bytes)
                .map_err(|cause| damaged(&cause))?;
            allowance
                .take(bytes.len() as u64)
                .map_err(|cause| Fault::in_file(format!("{label}/{path}"), cause))?;
            files.insert(path.into(), bytes.into());
        }
    }
    Ok(files)
}
