//! The large files that have been read, so that a reload reads only those that changed.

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

/// Reads files, and remembers the large ones for as long as somebody holds their contents.
#[derive(Default)]
pub(super) struct UnchangedFiles(Mutex<BTreeMap<PathBuf, ReadFile>>);

impl UnchangedFiles {
    /// Returns the contents of a file whose metadata is known. Fails if it cannot be read.
    pub fn read(&self, path: &Path, metadata: &Metadata) -> io::Result<Arc<[u8]>> {
        let Some(stamp) = FileStamp::of(metadata) else {
            return Ok(fs::read(path)?.into());
        };
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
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
}
