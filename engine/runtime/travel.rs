//! Moving through a session's history.

use super::{
    Session,
    history::{Cause, Edition},
    session::apply,
};
use crate::{
    Fault,
    script::{Match, Rules},
    sim::Input,
};
use std::{ops::RangeInclusive, sync::Arc};

impl Session {
    /// Ticks played, through restarts and loads.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The positions that can be sought.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.history.start()..=self.history.end()
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.history.end() && self.segment + 1 == self.history.0.len()
    }

    /// The positions of reloads, restarts, loads and console edits.
    pub fn landmarks(&self) -> impl Iterator<Item = u64> {
        self.history
            .0
            .iter()
            .filter(|segment| !matches!(segment.cause, Cause::Time))
            .map(|segment| segment.position)
    }

    /// The recorded input of the next tick.
    pub fn next_input(&self) -> Option<Input> {
        let segment = &self.history.0[self.history.segment_at(self.position)];
        segment.tape.get(self.position - segment.position)
    }

    /// Runs the next recorded tick, such as one that is waiting to run again, or else a new one.
    pub fn step(&mut self, driver: super::Driver) -> Result<(), Fault> {
        if self.is_at_end() {
            self.tick(&driver.input(&self.game))
        } else {
            self.advance()
        }
    }

    /// Plays the next recorded tick under its own sources, if there is one.
    pub fn advance(&mut self) -> Result<(), Fault> {
        self.failure = None;
        self.cross_borders()?;
        if let Some(input) = self.next_input() {
            self.play(&input)?;
        }
        self.cross_borders()
    }

    /// Enters the segments that begin at this position.
    fn cross_borders(&mut self) -> Result<(), Fault> {
        while let Some(next) = self
            .history
            .0
            .get(self.segment + 1)
            .filter(|next| next.position == self.position)
        {
            match (&next.keyframe, &next.cause) {
                (Some(_), Cause::Time) => {}
                (Some(_), _) => self.enter(self.segment + 1)?,
                (None, _) => self.work_out_keyframe()?,
            }
            self.segment += 1;
        }
        Ok(())
    }

    fn work_out_keyframe(&mut self) -> Result<(), Fault> {
        let next = &self.history.0[self.segment + 1];
        let (cause, recorded) = (next.cause.clone(), next.hash);
        let keyframe = match cause {
            Cause::Time => self.snapshot()?,
            _ => {
                apply(&self.game, &cause)
                    .map_err(|fault| self.fail(fault))?
                    .0
            }
        };
        self.game.take_effects();
        if recorded.is_some_and(|hash| hash != keyframe.hash()) {
            let message = format!(
                "by tick {}, the match has not played as it was recorded",
                keyframe.tick
            );
            let fault = Fault::new(message).note(
                "a script keeps state in a local, which check can name, or the engine differs",
            );
            return Err(self.failure.insert(fault).clone());
        }
        let next = &mut self.history.0[self.segment + 1];
        (next.hash, next.keyframe) = (Some(keyframe.hash()), Some(keyframe));
        Ok(())
    }

    /// Puts the match at a segment's keyframe, under its sources.
    fn enter(&mut self, index: usize) -> Result<(), Fault> {
        self.switch_to(self.history.0[index].edition.clone())?;
        let segment = &self.history.0[index];
        self.position = segment.position;
        self.game.restore(
            segment
                .keyframe
                .as_ref()
                .ok_or_else(|| Fault::new("the history is damaged"))?,
        )
    }

    fn switch_to(&mut self, edition: Arc<Edition>) -> Result<(), Fault> {
        if !Arc::ptr_eq(&edition, &self.edition) {
            let game = match self
                .spares
                .iter()
                .position(|spare| Arc::ptr_eq(&spare.0, &edition))
            {
                Some(index) => self.spares.remove(index).1,
                None => Match::new(Rules::new(edition.sources.clone())?, self.build)?,
            };
            game.take_effects();
            self.swap_in(edition, game);
        }
        Ok(())
    }

    /// Goes to the last keyframe at or before a segment.
    fn back_to_keyframe(&mut self, index: usize) -> Result<(), Fault> {
        self.segment = (0..=index)
            .rfind(|&index| self.history.0[index].keyframe.is_some())
            .unwrap_or(0);
        self.enter(self.segment)
    }

    /// Goes to a position, or as near as the history reaches. It stops early at a tick that fails.
    pub fn seek(&mut self, position: u64) -> Result<(), Fault> {
        let position = position.clamp(self.history.start(), self.history.end());
        let index = self.history.segment_at(position);
        let is_nearer = |index: usize| self.history.0[index].keyframe.is_some();
        self.failure = None;
        if position < self.position || (self.segment + 1..=index).any(is_nearer) {
            self.back_to_keyframe(index)?;
        }
        self.quietly(|session| {
            session.cross_borders()?;
            (session.position..position).try_for_each(|_| session.advance())
        })
    }

    /// Works this moment out again from the last keyframe, in a fresh VM.
    pub fn rebuild(&mut self) -> Result<(), Fault> {
        self.replay_to(self.position, |_| true).map(drop)
    }

    /// Replays from the last keyframe while `is_good` holds after each tick, and stops before `end`
    /// or at the tick for which it did not. Returns whether it got to `end`.
    fn replay_to(&mut self, end: u64, is_good: impl Fn(&Match) -> bool) -> Result<bool, Fault> {
        let last = self.segment;
        self.replace_vm()?;
        self.back_to_keyframe(last)?;
        self.game.set_replaying(true);
        let mut is_whole = true;
        while is_whole && self.position < end {
            self.segment = self.history.segment_at(self.position).min(last);
            is_whole = self
                .next_input()
                .is_some_and(|input| self.game.tick(&input).is_ok())
                && is_good(&self.game);
            self.game.take_effects();
            self.position += u64::from(is_whole);
        }
        self.segment = self.history.segment_at(self.position).min(last);
        self.game.set_replaying(false);
        Ok(is_whole)
    }

    /// Takes back whatever has happened since `position`, and waits there.
    pub(super) fn fail(&mut self, fault: Fault) -> Fault {
        // With state hidden in a local, an earlier tick can fail this time round.
        while matches!(self.replay_to(self.position, |_| true), Ok(false)) {}
        self.failure.insert(fault).clone()
    }

    pub(super) fn find_unstorable(&mut self, fault: Fault) -> Fault {
        let found = self.replay_to(self.position, |game| game.snapshot().is_ok());
        let fault = match (found, self.game.snapshot()) {
            (Ok(false), Err(first)) => self
                .game
                .place_by_name(&first)
                .note(format!("in tick {}", self.tick_count())),
            _ => fault,
        };
        self.fail(fault)
    }
}
