//! What the window is asked to play.

use crate::{
    Fault,
    format::Snapshot,
    packs::Selection,
    runtime::{DataFolder, Driver, Save, Session, Start},
    script::{Profile, Rules, VmOptions},
};
use std::{path::Path, sync::Arc};

type Farewell = Box<dyn FnOnce(&mut Session)>;

/// What to play in the window.
#[derive(Default)]
pub struct Plan {
    /// The game and its mods.
    pub selection: Selection,
    /// The seed of each new match. With none, each has a fresh one.
    pub seed: Option<u64>,
    /// Who plays.
    pub driver: Driver,
    /// A loaded save or a replay, in place of a new match.
    pub session: Option<Session>,
    /// Whether to keep history that is over an hour old.
    pub keeps_everything: bool,
    /// Whether mods that are switched during the match stay so for the launcher.
    pub remembers_mods: bool,
    /// It is given the match when that is left, however the window ends.
    pub on_leaving: Option<Farewell>,
}

impl Plan {
    /// Makes it go on from a save. A person's match gets today's profile from the data folder.
    ///
    /// It returns a warning if the rules have changed since, and fails as [`Save::open`] does.
    pub fn load_save(
        &mut self,
        path: &Path,
        rules: Arc<Rules>,
        data: &DataFolder,
    ) -> Result<Option<Fault>, Fault> {
        let mut profile = None;
        if self.driver == Driver::People {
            // A profile that cannot be read is never written either, and a write says why.
            profile = data.profile(rules.sources.game()).ok();
        }
        let (session, warning) = Save::open(path, &rules.sources, |snapshot| {
            Session::new(
                rules.clone(),
                saved_start(snapshot, profile),
                VmOptions::default(),
            )
        })?;
        self.session = Some(session);
        Ok(warning)
    }
}

/// Returns the start of a saved match, with another profile if one is given.
pub fn saved_start(snapshot: Snapshot, profile: Option<Profile>) -> Start {
    match profile {
        Some(profile) => Start::SavedWithProfile { snapshot, profile },
        None => Start::Saved(snapshot),
    }
}
