//! The changes that have been noticed, until they come to rest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Changes closer together than this are one save.
const QUIET: Duration = Duration::from_millis(25);
/// An empty or missing file is most likely a save half done, and is given this long.
const HALF_SAVED_QUIET: Duration = Duration::from_millis(400);

#[derive(Default)]
struct PendingChanges {
    latest: Option<Instant>,
    paths: BTreeSet<PathBuf>,
}

/// A list of changed paths, shared with the thread that notices them.
#[derive(Clone, Default)]
pub struct ChangeLog(Arc<Mutex<PendingChanges>>);

impl ChangeLog {
    fn lock(&self) -> MutexGuard<'_, PendingChanges> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that a file or folder has just changed.
    pub fn record(&self, path: PathBuf) {
        let mut pending = self.lock();
        pending.latest = Some(Instant::now());
        pending.paths.insert(path);
    }

    /// Takes the changed paths, if there are any and they have come to rest.
    pub fn take_settled(&self) -> Option<BTreeSet<PathBuf>> {
        let mut pending = self.lock();
        let quiet = pending.latest?.elapsed();
        if quiet < QUIET {
            return None;
        }
        if quiet < HALF_SAVED_QUIET && pending.paths.iter().any(|path| is_half_saved(path)) {
            return None;
        }
        Some(std::mem::take(&mut *pending).paths)
    }
}

fn is_half_saved(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    match path.metadata() {
        Ok(metadata) => metadata.is_file() && metadata.len() == 0,
        Err(_) => extension == "lua" || extension == "ron",
    }
}
