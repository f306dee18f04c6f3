//! The large files that have been read, so that a reload reads only those that changed.

use super::files::Contents;
use crate::Fault;
use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, SystemTime};

/// A smaller file is read in about the time that asking for its date takes.
const LARGE_BYTES: u64 = 64 << 10;

/// A file system's clock may be this coarse, so a younger file can change and keep its date.
const SETTLING_TIME: Duration = Duration::from_secs(2);

/// What tells that a file has changed.
#[derive(PartialEq)]
struct FileStamp {
    bytes: u64,
    modified: SystemTime,
}

impl FileStamp {
    /// Gives `None` for a file that is to be read every time.
    fn of(metadata: &Metadata) -> Option<Self> {
        let (bytes, modified) = (metadata.len(), metadata.modified().ok()?);
        let has_settled = modified.elapsed().is_ok_and(|age| age > SETTLING_TIME);
        (bytes >= LARGE_BYTES && has_settled).then_some(Self { bytes, modified })
    }
}

struct ReadFile {
    stamp: FileStamp,
    contents: Weak<[u8]>,
}

struct UnpackedArchive {
    stamp: FileStamp,
    contents: Contents,
}

/// Reads files, and remembers the large ones for as long as somebody holds their contents. It also
/// remembers what each large archive held when it was last unpacked.
#[derive(Default)]
pub(super) struct UnchangedFiles {
    files: Mutex<BTreeMap<PathBuf, ReadFile>>,
    archives: Mutex<BTreeMap<PathBuf, UnpackedArchive>>,
}

impl UnchangedFiles {
    /// Returns the contents of a file whose metadata is known. Fails if it cannot be read.
    pub fn read(&self, path: &Path, metadata: &Metadata) -> io::Result<Arc<[u8]>> {
        let Some(stamp) = FileStamp::of(metadata) else {
            return Ok(fs::read(path)?.into());
        };
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = files.get(path)
            && file.stamp == stamp
            && let Some(contents) = file.contents.upgrade()
        {
            return Ok(contents);
        }
        // Even a weak reference keeps the memory of a slice.
        files.retain(|_, file| file.contents.strong_count() > 0);
        let read: Arc<[u8]> = fs::read(path)?.into();
        let contents = Arc::downgrade(&read);
        files.insert(path.into(), ReadFile { stamp, contents });
        Ok(read)
    }

    /// Returns what an archive holds. It calls `unpack` unless the archive is as it was, and fails
    /// if that does.
    pub fn unpack(
        &self,
        path: &Path,
        unpack: impl FnOnce() -> Result<Contents, Fault>,
    ) -> Result<Contents, Fault> {
        let metadata = fs::metadata(path).ok();
        let Some(stamp) = metadata.as_ref().and_then(FileStamp::of) else {
            return unpack();
        };
        let mut archives = self.archives.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(archive) = archives.get(path)
            && archive.stamp == stamp
        {
            return Ok(archive.contents.clone());
        }
        // An archive's files are dead weight once its mod is switched off and forgotten.
        archives.retain(|_, archive| archive.contents.is_shared());
        let unpacked = unpack()?;
        let contents = unpacked.clone();
        archives.insert(path.into(), UnpackedArchive { stamp, contents });
        Ok(unpacked)
    }
}
