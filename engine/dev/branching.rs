//! A match that can go back to a moment and play on from there, in the same VM.

use crate::Fault;
use crate::script::{Effect, Match, SaveSlotTask, Snapshot};
use crate::sim::Input;
use std::collections::BTreeMap;

/// The slots that a game has saved itself in, by name.
pub type SavedSlots = BTreeMap<String, Snapshot>;

/// A match between two ticks, with its slots.
#[derive(Clone)]
pub struct BranchPoint {
    pub snapshot: Snapshot,
    pub slots: SavedSlots,
}

/// A match with its slots. Unlike a session, it keeps no history and never replaces its VM, so
/// after an error it is of no use until it goes to a moment.
pub struct BranchingMatch {
    pub game: Match,
    slots: SavedSlots,
}

impl BranchingMatch {
    /// Takes a match that has no slots.
    pub fn new(game: Match) -> Self {
        Self {
            game,
            slots: SavedSlots::new(),
        }
    }

    /// Runs a tick, and drops its effects. Fails if a script does.
    pub fn tick(&mut self, input: &Input) -> Result<(), Fault> {
        self.game.tick(input)?;
        self.serve_slots()
    }

    /// Does what the game has asked of its slots, and drops its other effects. Fails if a script
    /// does.
    pub fn serve_slots(&mut self) -> Result<(), Fault> {
        for effect in self.game.take_effects() {
            match effect {
                Effect::SaveSlot(SaveSlotTask::Write { slot, snapshot }) => {
                    self.slots.insert(slot, snapshot);
                }
                Effect::SaveSlot(SaveSlotTask::Remove { slot }) => {
                    self.slots.remove(&slot);
                }
                Effect::SaveSlot(SaveSlotTask::Load { slot }) => {
                    if let Some(saved) = self.slots.get(&slot) {
                        self.game.load_slot(&slot, saved)?;
                    }
                    // The handlers of `loaded` may write and remove slots, but load none.
                    self.serve_slots()?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Returns this moment. Fails if the match holds what cannot be stored.
    pub fn branch_point(&self) -> Result<BranchPoint, Fault> {
        Ok(BranchPoint {
            snapshot: self.game.snapshot()?,
            slots: self.slots.clone(),
        })
    }

    /// Puts the match at a moment. Fails if the engine has failed in this VM.
    pub fn go_to(&mut self, moment: &BranchPoint) -> Result<(), Fault> {
        self.game.take_effects();
        self.slots.clone_from(&moment.slots);
        self.game.restore(&moment.snapshot)
    }
}
