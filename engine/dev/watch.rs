//! Noticing that files have changed.

use crate::{
    Fault,
    packs::{Project, Selection, Sources, is_litter},
};
use notify::{
    Config, Event, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher as _,
};
use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

const FOLDERS: [&str; 4] = ["content", "scripts", "mods", "tests"];
/// Changes closer together than this are one save.
const QUIET: Duration = Duration::from_millis(25);
/// An empty or missing file is most likely a save half done.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Default)]
struct Changes {
    last: Option<Instant>,
    paths: Vec<PathBuf>,
    is_out_of_watches: bool,
}

pub struct Watcher {
    roots: Vec<PathBuf>,
    watcher: Option<Box<dyn notify::Watcher>>,
    is_polling: bool,
    notice: Option<Fault>,
    changes: Arc<Mutex<Changes>>,
}

fn matters(root: &Path, path: &Path) -> bool {
    let Ok(inside) = path.strip_prefix(root) else {
        return false;
    };
    let mut names = inside.iter().map(|name| name.to_string_lossy());
    names.next().is_none_or(|first| FOLDERS.contains(&&*first))
        && !names.any(|name| is_litter(&name))
}

impl Watcher {
    pub fn new(project: &Project) -> Self {
        let roots = project
            .folders()
            .filter_map(|root| root.canonicalize().ok())
            .collect();
        // For folders that are shared over a network, whose changes the system does not report.
        let is_polling = std::env::var_os("GRIDWRIGHT_POLL").is_some();
        let mut watcher = Self {
            roots,
            watcher: None,
            is_polling: false,
            notice: None,
            changes: Arc::default(),
        };
        if is_polling || watcher.watch().is_err() {
            watcher.fall_back();
        }
        watcher
    }

    /// Folders are watched and not files, since editors save by renaming.
    fn watch(&mut self) -> notify::Result<()> {
        let (roots, changes) = (self.roots.clone(), self.changes.clone());
        let handler = move |event: notify::Result<Event>| {
            let changes = &mut *changes.lock().unwrap_or_else(PoisonError::into_inner);
            match event {
                Ok(event) if event.need_rescan() => changes.last = Some(Instant::now()),
                Ok(event) if !event.kind.is_access() => {
                    for path in event
                        .paths
                        .into_iter()
                        .filter(|path| roots.iter().any(|root| matters(root, path)))
                    {
                        changes.last = Some(Instant::now());
                        changes.paths.push(path);
                    }
                }
                Ok(_) => {}
                Err(error) => {
                    changes.is_out_of_watches |=
                        matches!(error.kind, notify::ErrorKind::MaxFilesWatch)
                }
            }
        };
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_poll_interval(Duration::from_millis(200));
        let mut watcher: Box<dyn notify::Watcher> = match self.is_polling {
            true => Box::new(PollWatcher::new(
                handler,
                config.with_compare_contents(true),
            )?),
            false => Box::new(RecommendedWatcher::new(handler, config)?),
        };
        for root in self.roots.iter().filter(|root| root.is_dir()) {
            watcher.watch(root, RecursiveMode::NonRecursive)?;
            for folder in FOLDERS
                .map(|name| root.join(name))
                .iter()
                .filter(|folder| folder.is_dir())
            {
                watcher.watch(folder, RecursiveMode::Recursive)?;
            }
        }
        self.watcher = Some(watcher);
        Ok(())
    }

    fn fall_back(&mut self) {
        if !std::mem::replace(&mut self.is_polling, true) {
            self.notice = Some(
                Fault::new(
                    "there are no file watches to be had, so files are polled five times a second",
                )
                .warning(),
            );
        }
        self.watch().ok();
    }

    /// Something to tell the user once.
    pub fn take_notice(&mut self) -> Option<Fault> {
        self.notice.take()
    }

    /// Whether a change has come to rest since the last call.
    pub fn has_changed(&mut self) -> bool {
        let mut changes = self.changes.lock().unwrap_or_else(PoisonError::into_inner);
        let is_half_saved = |path: &PathBuf| {
            path.extension()
                .is_some_and(|kind| kind == "lua" || kind == "ron")
                && path.metadata().ok().is_none_or(|about| about.len() == 0)
        };
        let quiet = changes.last.map_or(Duration::ZERO, |last| last.elapsed());
        let is_due =
            quiet >= PATIENCE || (quiet >= QUIET && !changes.paths.iter().any(is_half_saved));
        if !is_due && !changes.is_out_of_watches {
            return false;
        }
        let Changes {
            paths,
            is_out_of_watches,
            ..
        } = std::mem::take(&mut *changes);
        drop(changes);
        let is_top_folder =
            |path: &PathBuf| self.roots.iter().any(|root| path.parent() == Some(root));
        if is_out_of_watches || (paths.iter().any(is_top_folder) && self.watch().is_err()) {
            self.fall_back();
        }
        true
    }
}

/// Reads a game again whenever its files have changed.
pub struct Reloader {
    pub project: Project,
    pub selection: Selection,
    pub watcher: Watcher,
    last: Option<Result<Sources, Fault>>,
}

impl Reloader {
    pub fn new(project: Project, selection: Selection) -> Self {
        Self {
            watcher: Watcher::new(&project),
            project,
            selection,
            last: None,
        }
    }

    pub fn load(&mut self) -> Result<Sources, Fault> {
        self.last.insert(self.project.load(&self.selection)).clone()
    }

    /// The files, if they are not as they were last time.
    pub fn poll(&mut self) -> Option<Result<Sources, Fault>> {
        let before = self.watcher.has_changed().then(|| self.last.take())?;
        Some(self.load()).filter(|now| Some(now) != before.as_ref())
    }
}
