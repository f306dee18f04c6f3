//! Playing the history on another thread, so that the window goes on answering.

use crate::{
    Fault,
    dev::history::{Finding, Search},
};
use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
        mpsc::{self, Receiver, TryRecvError},
    },
    thread,
};

/// The limits on a script's depth assume as much stack as the main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Runs work on a thread of its own. Fails if the system will not start one.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Fault> {
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
        Ok(_) => Ok(()),
        Err(error) => Err(Fault::new(format!("cannot start a thread: {error}"))),
    }
}

enum Report {
    Found(Finding),
    Ended(Result<(), Fault>),
}

/// A search that is running. Dropping this stops it.
pub struct RunningSearch {
    reports: Receiver<Report>,
    /// The bits of the share that has been searched.
    progress: Arc<AtomicU32>,
}

impl RunningSearch {
    /// Starts it. Fails as [`spawn`] does.
    pub fn start(search: Search) -> Result<Self, Fault> {
        let (sender, reports) = mpsc::channel();
        let progress = Arc::new(AtomicU32::new(0));
        let watched = Arc::downgrade(&progress);
        spawn(move || {
            let mut go_on = |share: f32| {
                let Some(progress) = watched.upgrade() else {
                    return false;
                };
                progress.store(share.to_bits(), Relaxed);
                true
            };
            // Nobody listens to a search that has been stopped.
            let send = |report| sender.send(report).unwrap_or_default();
            let result = search.run(&mut |finding| send(Report::Found(finding)), &mut go_on);
            send(Report::Ended(result.map(drop)));
        })?;
        Ok(Self { reports, progress })
    }

    /// Returns the share of the history that has been searched.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Relaxed))
    }

    /// Adds the new findings to a list, and returns how the search has ended, once it has.
    pub fn collect(&self, findings: &mut Vec<Finding>) -> Option<Result<(), Fault>> {
        loop {
            match self.reports.try_recv() {
                Ok(Report::Found(finding)) => findings.push(finding),
                Ok(Report::Ended(result)) => return Some(result),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => {
                    let message = "the search has failed; this is a bug in Gridwright";
                    return Some(Err(Fault::new(message)));
                }
            }
        }
    }
}
