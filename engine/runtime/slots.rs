//! Carrying out what a game asks of its slots.
//!
//! A tick only asks. Loading is a cause of its own that holds the slot's match, so a replay needs
//! no slot, and a tick that is played again asks nothing.

use super::cause::Cause;
use super::data::DataFolder;
use super::session::{SaveSlotStore, Session};
use crate::fault::Fault;
use crate::format::Snapshot;
use crate::script::{Effect, Profile, SaveSlotTask, list_slots, listed_slots};
use std::mem;

impl Session {
    /// Keeps the game's slots in a data folder from now on. Until then they are in memory. Fails
    /// if the match cannot be told which slots there are.
    pub fn keep_slots_in(&mut self, data: DataFolder) -> Result<(), Fault> {
        self.slots = SaveSlotStore::Disk(data.0);
        self.serve_slots();
        self.update_slot_list()
    }

    /// Emits `closing`, so that the game can save itself. The match can go on afterwards. On an
    /// error nothing changes.
    ///
    /// A match that waits on a failure is not told, since its slot would hold the same failure. Nor
    /// is one that is in the past, which would put an older match in the place of a newer.
    pub fn announce_closing(&mut self) -> Result<(), Fault> {
        if self.failure.is_none() && self.is_at_end() && self.current.handles_closing() {
            self.edit(Cause::Closing)?;
            self.serve_slots();
        }
        Ok(())
    }

    /// Makes a profile list the slots that there are now.
    pub(super) fn list_slots_in(&self, profile: &mut Profile) {
        list_slots(profile, self.slots.names(self.rules().sources.game()));
    }

    /// Tells the match which slots there are now, if it believes otherwise.
    pub(super) fn update_slot_list(&mut self) -> Result<(), Fault> {
        let listed = listed_slots(&self.current.status().profile);
        if listed == self.slots.names(self.rules().sources.game()) {
            return Ok(());
        }
        let profile = self.current.status().profile.clone();
        self.set_profile(profile)
    }

    /// Does the tasks that are due. What goes wrong is reported, and the match goes on.
    #[inline]
    pub(super) fn serve_slots(&mut self) {
        if !self.slot_tasks.is_empty() {
            self.do_slot_tasks();
        }
    }

    #[cold]
    fn do_slot_tasks(&mut self) {
        let mut has_failed = false;
        let mut unloaded = Vec::new();
        // The handlers of `loaded` may write and remove slots in their turn, but load none.
        while !self.slot_tasks.is_empty() {
            for task in mem::take(&mut self.slot_tasks) {
                match task {
                    SaveSlotTask::Write { slot, snapshot } => {
                        has_failed |= !self.set_slot(&slot, Some(snapshot));
                    }
                    // The game meant to use the slot up, and it has not been used.
                    SaveSlotTask::Remove { slot } if unloaded.contains(&slot) => has_failed = true,
                    SaveSlotTask::Remove { slot } => has_failed |= !self.set_slot(&slot, None),
                    SaveSlotTask::Load { slot } => {
                        if !self.load_slot(&slot) {
                            has_failed = true;
                            unloaded.push(slot);
                        }
                    }
                }
            }
        }
        if has_failed && let Err(fault) = self.update_slot_list() {
            self.effects.push(Effect::Warning(fault));
        }
    }

    /// Returns whether it has worked.
    fn load_slot(&mut self, slot: &str) -> bool {
        let result = self
            .slots
            .read(slot, &self.rules().sources)
            .and_then(|snapshot| {
                let slot = slot.into();
                self.edit(Cause::SaveSlot { slot, snapshot })
            });
        let Err(fault) = result else {
            return true;
        };
        let fault = fault.note(format!("the slot {slot:?} was not loaded"));
        self.effects.push(Effect::Warning(fault));
        false
    }

    /// Returns whether it has worked.
    fn set_slot(&mut self, slot: &str, snapshot: Option<Snapshot>) -> bool {
        let rules = self.rules().clone();
        match self.slots.set(slot, snapshot, &rules.sources) {
            Ok(warning) => {
                self.effects.extend(warning.map(Effect::Warning));
                true
            }
            Err(fault) => {
                let fault = fault.note(format!("the slot {slot:?} is as it was"));
                self.effects.push(Effect::Warning(fault));
                false
            }
        }
    }
}
