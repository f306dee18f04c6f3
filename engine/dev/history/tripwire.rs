//! Noticing, as a match is played, that a condition has become true.

use super::condition::{Condition, Truth};
use crate::{
    Fault,
    runtime::Session,
    script::{Match, VmOptions},
};
use std::sync::Arc;

/// A condition that is asked after each tick. It gets a fresh copy of the match each time, in a VM
/// of its own.
pub struct Tripwire {
    condition: Condition,
    copy: Match,
    truth: Truth,
}

impl Tripwire {
    /// Asks a condition for the first time. Fails if it tries to change the match, or passes a
    /// limit.
    pub fn new(condition: Condition, session: &Session) -> Result<Self, Fault> {
        let mut tripwire = Self {
            copy: Match::new(session.rules().clone(), VmOptions::default())?,
            condition,
            truth: Truth::Fails,
        };
        tripwire.check(session)?;
        Ok(tripwire)
    }

    /// Returns its condition.
    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    /// Returns whether the condition held when it was last asked.
    pub fn holds(&self) -> bool {
        self.truth == Truth::Holds
    }

    /// Returns the error that the condition last raised, which counts as false.
    pub fn error(&self) -> Option<&str> {
        match &self.truth {
            Truth::Unknown(cause) => Some(cause),
            Truth::Holds | Truth::Fails => None,
        }
    }

    /// Returns whether the condition holds now, and did not when it was last asked. Fails as
    /// [`Self::new`] does, and is then of no more use.
    pub fn check(&mut self, session: &Session) -> Result<bool, Fault> {
        self.copy_match(session.current())?;
        let has_held = self.holds();
        self.truth = self.condition.ask_carefully(&self.copy)?;
        Ok(self.holds() && !has_held)
    }

    fn copy_match(&mut self, game: &Match) -> Result<(), Fault> {
        if !Arc::ptr_eq(self.copy.rules(), game.rules()) {
            self.copy = Match::new(game.rules().clone(), VmOptions::default())?;
        }
        self.copy.restore(&game.snapshot()?)?;
        self.copy.take_effects();
        // A snapshot has no presses, and `input.pressed` makes a good condition.
        let mut status = self.copy.host().status.borrow_mut();
        status.input.clone_from(&game.status().input);
        status.previous_input = game.status().previous_input.clone();
        Ok(())
    }
}
