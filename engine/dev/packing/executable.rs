//! A packed executable: the program, then a zip file, then a trailer. That is the zip's length in
//! eight little-endian bytes, and a mark.

use super::packed_file::{PackedFile, make_executable};
use crate::Fault;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

const MARK: &[u8; 16] = b"Gridwright pack\n";
const TRAILER_BYTES: usize = size_of::<u64>() + MARK.len();

/// Writes a program with an archive in it.
pub fn write(program: Vec<u8>, archive: &[u8], path: PathBuf) -> Result<PackedFile, Fault> {
    let mut bytes = program;
    bytes.extend_from_slice(archive);
    bytes.extend_from_slice(&(archive.len() as u64).to_le_bytes());
    bytes.extend_from_slice(MARK);
    let is_earlier_pack = |path: &Path| matches!(read_appended_archive(path), Ok(Some(_)));
    let file = PackedFile::write(path, &bytes, is_earlier_pack)?;
    make_executable(&file.path)?;
    Ok(file)
}

/// Returns the running program, without any game that was packed into it.
pub fn read_this_program() -> Result<Vec<u8>, Fault> {
    let fault = |cause| Fault::new(format!("cannot read this program's own file: {cause}"));
    let path = std::env::current_exe().map_err(fault)?;
    let mut bytes = fs::read(&path).map_err(fault)?;
    if let Some(archive) = read_appended_archive(&path).map_err(fault)? {
        bytes.truncate(bytes.len().saturating_sub(archive.len() + TRAILER_BYTES));
    }
    Ok(bytes)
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
