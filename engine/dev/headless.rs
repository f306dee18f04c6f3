//! Starting and ending matches that have no window.

use super::history::PostMortem;
use crate::Fault;
use crate::runtime::{DataFolder, Driver, Replay, Save, Session, Start};
use crate::script::{Rules, VmOptions};
use std::path::Path;
use std::sync::Arc;

/// Who plays a match without a window, and for how long.
#[derive(Clone, Copy)]
pub struct RunPlan {
    /// Who gives the input.
    pub driver: Driver,
    /// The most ticks to play. With `None` there is no limit.
    pub ticks: Option<u64>,
    /// Whether to go on after an outcome, or after the game has closed itself.
    pub plays_on: bool,
}

impl RunPlan {
    /// Returns whether a session has been played as far as this plan asks.
    pub fn is_done(&self, session: &Session) -> bool {
        if self.ticks.is_some_and(|ticks| session.position() >= ticks) {
            return true;
        }
        let status = session.current().status();
        let is_over = status.outcome.is_some() || status.is_closed;
        is_over && !self.plays_on
    }
}

/// Starts a match with an empty profile. Fails if a script fails to load or to start.
pub fn new_match(
    rules: &Arc<Rules>,
    seed: u64,
    driver: Driver,
    options: VmOptions,
) -> Result<Session, Fault> {
    let start = Start::New {
        seed,
        profile: Default::default(),
        input: driver.seating().input(&rules.content.game),
    };
    Session::new(rules.clone(), start, options)
}

/// Opens a save, with a warning if it was played under other files.
///
/// Fails if the save is unreadable, is of another game, or needs what these rules lack.
pub fn load_match(
    path: &Path,
    rules: &Arc<Rules>,
    options: VmOptions,
) -> Result<(Session, Option<Fault>), Fault> {
    Save::open(path, &rules.sources, |saved| {
        Session::new(rules.clone(), Start::Saved(saved), options)
    })
}

/// Writes a replay that leads to a fault into a data folder, and notes on the fault where it is.
/// The fault also gets what its post-mortem finds.
pub fn attach_replay(fault: Fault, session: &mut Session, folder: &DataFolder) -> Fault {
    let fault = PostMortem::of(session, fault).examine_quickly();
    let replay = Replay::of(session);
    folder.keep_failure(fault, session.rules().sources.game(), &replay)
}
