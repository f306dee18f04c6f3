//! What a person's match keeps on disk as it goes: the profile, and enough to outlast a crash.

use super::shell::Shell;
use crate::{
    Fault,
    runtime::{Recovery, Session},
    script::Profile,
};
use std::time::Instant;

/// Keeps a match in step with the data folder. Bots and replays have none.
pub struct ProgressKeeper {
    /// It is missing if the data folder cannot be used.
    recovery: Option<Recovery>,
    /// Whether the match has been in the past since it last had the profile from disk.
    pub may_be_behind: bool,
}

/// Returns a game's profile as it is on disk, or reports why it cannot be read.
pub fn todays_profile(shell: &mut Shell, game: &str) -> Option<Profile> {
    match shell.places.data.profile(game) {
        Ok(profile) => Some(profile),
        Err(fault) => {
            shell.notices.report(&fault);
            None
        }
    }
}

impl ProgressKeeper {
    /// Returns a keeper for a match that has just begun with the profile on disk.
    pub fn new(shell: &mut Shell) -> Self {
        let recovery = Recovery::new(&shell.places.data);
        if let Err(fault) = &recovery {
            let warning = fault
                .clone()
                .note("a crash would lose this match")
                .warning();
            shell.notices.report(&warning);
        }
        Self {
            recovery: recovery.ok(),
            may_be_behind: false,
        }
    }

    /// Returns a keeper for a match that goes on from a recovery file.
    pub fn resuming(recovery: Recovery) -> Self {
        Self {
            recovery: Some(recovery),
            may_be_behind: false,
        }
    }

    /// Writes the recovery file when that is due. Call it in each frame.
    pub fn update(&mut self, shell: &mut Shell, session: &Session) {
        if !session.is_at_end() {
            self.may_be_behind = true;
        }
        if let Some(recovery) = &mut self.recovery
            && let Some(warning) = recovery.update(session, Instant::now())
        {
            shell.notices.report(&warning);
        }
    }

    /// Gives the match the profile on disk, so that its next write erases no newer progress. It
    /// fails if the match cannot be stored.
    pub fn catch_up(&mut self, shell: &mut Shell, session: &mut Session) -> Result<(), Fault> {
        // A profile that cannot be read is never written either, so the match keeps its own.
        if let Some(profile) = todays_profile(shell, session.rules().sources.game()) {
            session.set_profile(profile)?;
        }
        self.may_be_behind = false;
        Ok(())
    }

    /// Removes the recovery file for now, since there is nothing for the next visit to offer.
    pub fn stand_back(&mut self, shell: &mut Shell) {
        if let Some(recovery) = &mut self.recovery
            && let Err(fault) = recovery.withdraw()
        {
            shell.notices.report(&fault);
        }
    }

    /// Removes the recovery file, unless it was not the player who ended the match.
    pub fn finish(self, shell: &mut Shell) {
        let Some(mut recovery) = self.recovery else {
            return;
        };
        let fault = if shell.is_display_lost {
            recovery.wait()
        } else {
            recovery.finish().err()
        };
        if let Some(fault) = fault {
            shell.notices.report(&fault);
        }
    }
}
