//! A packed executable: the program, then a zip file, then a trailer. That is the zip's length in
//! eight little-endian bytes, and a mark.

use super::packed_file::PackedFile;
use crate::Fault;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

const MARK: &[u8; 16] = b"Gridwright pack\n";
const TRAILER_BYTES: usize = size_of::<u64>() + MARK.len();

/// Writes a copy of the running program with an archive in it.
pub fn write(archive: &[u8], path: PathBuf) -> Result<PackedFile, Fault> {
    check_extension(&path)?;
    let (mut bytes, permissions) = read_this_program()
        .map_err(|cause| Fault::new(format!("cannot read this program's own file: {cause}")))?;
    bytes.extend_from_slice(archive);
    bytes.extend_from_slice(&(archive.len() as u64).to_le_bytes());
    bytes.extend_from_slice(MARK);
    let is_earlier_pack = |path: &Path| matches!(read_appended_archive(path), Ok(Some(_)));
    let file = PackedFile::write(path, &bytes, is_earlier_pack)?;
    fs::set_permissions(&file.path, permissions)
        .map_err(|cause| Fault::in_file(file.path.display(), cause))?;
    Ok(file)
}

/// Refuses a name that promises another sort of file.
fn check_extension(path: &Path) -> Result<(), Fault> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let system = std::env::consts::OS;
    let advice = match extension.to_str() {
        Some("exe") if !cfg!(windows) => "it cannot make one for Windows",
        Some("html" | "htm") => "add --target web for a page",
        _ => return Ok(()),
    };
    Err(Fault::in_file(
        path.display(),
        format!("pack would write a program for {system} here; {advice}"),
    ))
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
pub fn read_appended_archive(path: &Path) -> io::Result<Option<Vec<u8>>> {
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
