//! Finding changes by reading the files again and again, where the system reports none.
//!
//! Files are read through the project, as for a reload, so nothing else under its root is opened.

use super::changes::ChangeLog;
use crate::Fault;
use crate::packs::{Pack, Project, Selection};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64;

const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// A hash of each file by its path in the project, and of each fault that kept files from being
/// read.
type FileHashes = BTreeMap<String, u64>;

/// A thread that polls until this is dropped.
pub struct Poller {
    selections: mpsc::Sender<Selection>,
}

impl Poller {
    /// Starts to record changes to a game and its mods, or with no selection to all of them.
    pub fn new(project: Project, mut selection: Option<Selection>, changes: ChangeLog) -> Self {
        let (selections, receiver) = mpsc::channel();
        let mut before = hash_files(&project, selection.as_ref());
        std::thread::spawn(move || {
            loop {
                match receiver.recv_timeout(POLL_INTERVAL) {
                    Ok(other) => selection = Some(other),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                let now = hash_files(&project, selection.as_ref());
                for file in differing_files(&before, &now) {
                    changes.record(locate(&project, file));
                }
                before = now;
            }
        });
        Self { selections }
    }

    /// Polls another game or other mods from now on.
    pub fn select(&self, selection: Selection) {
        // The thread ends only when the sender is dropped.
        self.selections.send(selection).ok();
    }
}

fn read_packs(project: &Project, selection: Option<&Selection>) -> Vec<Result<Pack, Fault>> {
    if let Some(selection) = selection {
        return match project.load(selection) {
            Ok(sources) => sources.packs.into_iter().map(Ok).collect(),
            Err(fault) => vec![Err(fault)],
        };
    }
    let mut packs = vec![project.library()];
    packs.extend(project.games().iter().map(|name| project.game(name)));
    packs.extend(project.mods().iter().map(|name| project.find_mod(name)));
    packs
}

fn hash_files(project: &Project, selection: Option<&Selection>) -> FileHashes {
    let mut hashes = FileHashes::new();
    for pack in read_packs(project, selection) {
        match pack {
            Ok(pack) => {
                for (file, bytes) in &pack.files {
                    hashes.insert(pack.path(file), xxh3_64(bytes));
                }
            }
            Err(fault) => {
                let file = fault.file().unwrap_or_default();
                hashes.insert(file.into(), xxh3_64(fault.to_string().as_bytes()));
            }
        }
    }
    hashes
}

fn differing_files<'a>(before: &'a FileHashes, now: &'a FileHashes) -> BTreeSet<&'a String> {
    let files = before.keys().chain(now.keys());
    files
        .filter(|&file| before.get(file) != now.get(file))
        .collect()
}

/// Where one of a project's files is on disk, or was.
fn locate(project: &Project, file: &str) -> PathBuf {
    let paths: Vec<PathBuf> = project.folders().map(|root| root.join(file)).collect();
    let existing = paths.iter().find(|path| path.exists());
    existing.or(paths.first()).cloned().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_files_of_the_game_and_of_the_mods_that_are_on_are_polled() {
        let paths = [
            "content/mine/game.ron",
            "content/mine/trailer.mp4",
            "content/other/game.ron",
            "mods/off/mod.ron",
            "mods/on/mod.ron",
            "notes.lua",
            "scripts/mine/main.lua",
        ];
        let project = Project::from_files(paths.map(|path| (path, "Mod()".as_bytes())));
        let selection = Selection::new("mine").with_mod("on");
        let polled: Vec<String> = hash_files(&project, Some(&selection)).into_keys().collect();
        let expected = [
            "content/mine/game.ron",
            "mods/on/mod.ron",
            "scripts/mine/main.lua",
        ];
        assert_eq!(polled, expected);
    }
}
