//! Having the system report changes.
//!
//! A watch dies with its folder, and does not reach into a folder that is linked in later. So the
//! folders that need a watch of their own are looked up again and again, and when they are no
//! longer the same, all the watches are made anew.

use super::changes::ChangeLog;
use crate::packs::is_litter;
use notify::{Config, ErrorKind, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

/// The folders of a project that hold games and mods.
const PROJECT_FOLDERS: [&str; 4] = ["content", "scripts", "mods", "tests"];
const LOOKUP_INTERVAL: Duration = Duration::from_millis(200);

/// Something that needs a watch of its own: a project's root, one of its four folders, or the
/// target of a link in one of those.
#[derive(Clone, PartialEq)]
struct WatchTarget {
    /// With links resolved, as some systems report it.
    path: PathBuf,
    /// Tells a folder from an earlier one at the same path.
    created: Option<SystemTime>,
    /// A root may hold anything, so what is below it is not watched.
    is_root: bool,
}

impl WatchTarget {
    fn at(path: &Path, is_root: bool) -> Option<Self> {
        Some(Self {
            path: path.canonicalize().ok()?,
            created: path.metadata().ok()?.created().ok(),
            is_root,
        })
    }

    /// Returns whether a change at a path can change a game or a mod.
    fn covers(&self, path: &Path) -> bool {
        let Ok(inside) = path.strip_prefix(&self.path) else {
            return false;
        };
        let mut names = inside.iter().map(|name| name.to_string_lossy());
        if self.is_root {
            let is_project_folder = |name: &str| PROJECT_FOLDERS.contains(&name);
            names.all(|name| is_project_folder(&name))
        } else {
            !names.any(|name| is_litter(&name))
        }
    }
}

/// The targets that exist now.
fn find_targets(roots: &[PathBuf]) -> Vec<WatchTarget> {
    let mut targets = Vec::new();
    for root in roots {
        if let Some(target) = WatchTarget::at(root, true) {
            targets.push(target);
        }
        for name in PROJECT_FOLDERS {
            let folder = root.join(name);
            let paths = links_in(&folder).into_iter().chain([folder]);
            targets.extend(paths.filter_map(|path| WatchTarget::at(&path, false)));
        }
    }
    targets
}

fn links_in(folder: &Path) -> BTreeSet<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return BTreeSet::new();
    };
    entries
        .flatten()
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()))
        .filter(|entry| !is_litter(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect()
}

/// The system's watches on a project's folders.
pub struct SystemWatches {
    roots: Vec<PathBuf>,
    targets: Vec<WatchTarget>,
    changes: ChangeLog,
    /// The watches last until this is dropped.
    watcher: Option<RecommendedWatcher>,
    has_failed: Arc<AtomicBool>,
    last_lookup: Instant,
}

impl SystemWatches {
    /// Starts to record the changes under some roots, which need not exist yet.
    pub fn new(roots: Vec<PathBuf>, changes: ChangeLog) -> Self {
        let mut watches = Self {
            roots,
            targets: Vec::new(),
            changes,
            watcher: None,
            has_failed: Arc::default(),
            last_lookup: Instant::now(),
        };
        watches.renew();
        watches
    }

    /// Returns whether the system has refused a watch, so that changes may go unnoticed.
    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    /// Notices the folders and links that have come, gone or been replaced. Call it often.
    pub fn follow_folders(&mut self) {
        if self.last_lookup.elapsed() < LOOKUP_INTERVAL {
            return;
        }
        self.last_lookup = Instant::now();
        if find_targets(&self.roots) != self.targets {
            self.renew();
            self.record_roots();
        }
    }

    /// Renews the watches if one of the changed paths had or needs one. A folder that was made
    /// again can look just like the old one, where the system keeps no time of creation.
    pub fn renew_after(&mut self, changed: &BTreeSet<PathBuf>) {
        let is_changed = |target: &WatchTarget| changed.contains(&target.path);
        if self.targets.iter().any(is_changed) || find_targets(&self.roots) != self.targets {
            self.renew();
        }
    }

    fn record_roots(&self) {
        for root in &self.roots {
            self.changes.record(root.clone());
        }
    }

    fn renew(&mut self) {
        self.targets = find_targets(&self.roots);
        match self.watch_targets() {
            Ok(watcher) => self.watcher = Some(watcher),
            Err(_) => self.has_failed.store(true, Ordering::Relaxed),
        }
    }

    /// Folders are watched and not files, since editors save by renaming.
    fn watch_targets(&mut self) -> notify::Result<RecommendedWatcher> {
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(self.event_handler(), config)?;
        for target in std::mem::take(&mut self.targets) {
            let mode = if target.is_root {
                RecursiveMode::NonRecursive
            } else {
                RecursiveMode::Recursive
            };
            match watcher.watch(&target.path, mode) {
                Ok(()) => self.targets.push(target),
                // Part of it was deleted just now. The next lookup tries again if it is there.
                Err(error) if is_not_found(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(watcher)
    }

    fn event_handler(&self) -> impl FnMut(notify::Result<Event>) + Send + 'static {
        let targets = self.targets.clone();
        let changes = self.changes.clone();
        let has_failed = self.has_failed.clone();
        move |event| match event {
            Ok(event) => record_event(event, &targets, &changes),
            Err(error) => {
                if matches!(error.kind, ErrorKind::MaxFilesWatch) {
                    has_failed.store(true, Ordering::Relaxed);
                }
            }
        }
    }
}

fn record_event(event: Event, targets: &[WatchTarget], changes: &ChangeLog) {
    if event.need_rescan() {
        // The system has lost events, so anything may have changed.
        for target in targets {
            changes.record(target.path.clone());
        }
    } else if !event.kind.is_access() {
        for path in event.paths {
            if targets.iter().any(|target| target.covers(&path)) {
                changes.record(path);
            }
        }
    }
}

fn is_not_found(error: &notify::Error) -> bool {
    match &error.kind {
        ErrorKind::PathNotFound => true,
        ErrorKind::Io(cause) => cause.kind() == std::io::ErrorKind::NotFound,
        _ => false,
    }
}
