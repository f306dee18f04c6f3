//! Telling when a project's files have changed, by the best means that there is.

use super::changes::ChangeLog;
use super::notified::SystemWatches;
use super::polling::Poller;
use crate::Fault;
use crate::packs::{Project, Selection};
use std::path::Path;

/// Set for folders that are shared over a network, whose changes the system does not report.
const POLL_VARIABLE: &str = "GRIDWRIGHT_POLL";

enum WatchMethod {
    System(SystemWatches),
    Polling(Poller),
}

/// Watches the games and mods in a project's folders.
pub struct Watcher {
    project: Project,
    /// All that needs to be polled. With `None`, every game and mod does.
    selection: Option<Selection>,
    method: WatchMethod,
    changes: ChangeLog,
    has_announced_polling: bool,
}

impl Watcher {
    /// Starts watching. Where the system has no watches to give, it polls.
    pub fn new(project: &Project) -> Self {
        Self::with_selection(project, None)
    }

    pub(super) fn with_selection(project: &Project, selection: Option<Selection>) -> Self {
        let changes = ChangeLog::default();
        let roots = project.folders().map(Path::to_owned).collect();
        let watches = match std::env::var_os(POLL_VARIABLE) {
            Some(_) => None,
            None => Some(SystemWatches::new(roots, changes.clone())),
        };
        let method = match watches {
            Some(watches) if !watches.has_failed() => WatchMethod::System(watches),
            _ => {
                let poller = Poller::new(project.clone(), selection.clone(), changes.clone());
                WatchMethod::Polling(poller)
            }
        };
        Self {
            project: project.clone(),
            selection,
            method,
            changes,
            has_announced_polling: false,
        }
    }

    /// Says which game and mods are being played now.
    pub(super) fn select(&mut self, selection: &Selection) {
        if self.selection.as_ref() == Some(selection) {
            return;
        }
        self.selection = Some(selection.clone());
        if let WatchMethod::Polling(poller) = &self.method {
            poller.select(selection.clone());
        }
    }

    /// Returns a warning, once, if files are being polled.
    pub fn take_notice(&mut self) -> Option<Fault> {
        if self.has_announced_polling || !matches!(self.method, WatchMethod::Polling(_)) {
            return None;
        }
        self.has_announced_polling = true;
        let message =
            "there are no file watches to be had, so files are polled five times a second";
        Some(Fault::new(message).warning())
    }

    /// Returns whether a change has come to rest since the last call. Call it often.
    pub fn has_changed(&mut self) -> bool {
        let WatchMethod::System(watches) = &mut self.method else {
            return self.changes.take_settled().is_some();
        };
        if watches.has_failed() {
            let selection = self.selection.clone();
            let poller = Poller::new(self.project.clone(), selection, self.changes.clone());
            self.method = WatchMethod::Polling(poller);
            // A change may have been missed.
            return true;
        }
        watches.follow_folders();
        let Some(changed) = self.changes.take_settled() else {
            return false;
        };
        watches.renew_after(&changed);
        true
    }
}
