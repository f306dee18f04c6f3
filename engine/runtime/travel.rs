//! Moving through a session's history.

use super::revision::Revision;
use super::session::Session;
use super::verifier::OnDifference;
use crate::fault::Fault;
use crate::format::{DAMAGED, Snapshot};
use crate::script::{Match, Rules};
use std::mem;
use std::sync::Arc;

impl Session {
    /// Plays the next recorded tick under its own sources, if there is one. Fails if the tick
    /// does, or if the match turns out not to be the recorded one.
    pub fn advance(&mut self) -> Result<(), Fault> {
        let result = self.advance_one_tick();
        if self.verifier.on_difference == OnDifference::Fail {
            return result;
        }
        let is_astray = mem::take(&mut self.verifier.is_astray);
        if result.is_ok() && !is_astray {
            return result;
        }
        let Some(next) = self.next_recorded_keyframe() else {
            return result;
        };
        // The recording got past this tick, so its failing is a difference too.
        if let Err(fault) = result {
            self.verifier.warn(self.verifier.name_engines(fault));
            self.failure = None;
        }
        self.enter(next)?;
        self.cross_borders()
    }

    fn next_recorded_keyframe(&self) -> Option<usize> {
        let index = self.history.keyframe_after(self.segment)?;
        self.history.segments[index].is_from_file.then_some(index)
    }

    fn advance_one_tick(&mut self) -> Result<(), Fault> {
        self.play_recorded_tick()?;
        self.cross_borders()
    }

    /// Plays the next recorded tick, if there is one, and stops short of any reload, load or edit
    /// that follows it. Fails as [`Self::advance`] does.
    pub fn play_recorded_tick(&mut self) -> Result<(), Fault> {
        self.failure = None;
        self.rebuild_if_needed()?;
        self.cross_borders()?;
        if let Some(input) = self.next_input() {
            self.play(&input)?;
        }
        Ok(())
    }

    /// Goes to a position, or as near as the history reaches. It stops early at a tick that fails.
    pub fn seek(&mut self, position: u64) -> Result<(), Fault> {
        let position = position.clamp(self.history.start(), self.history.end());
        let nearest = self
            .history
            .keyframe_at_or_before(self.history.segment_at(position));
        self.failure = None;
        if position < self.position || nearest > self.segment {
            self.enter(nearest)?;
        }
        let result = self.quietly(|session| {
            session.rebuild_if_needed()?;
            session.cross_borders()?;
            for _ in session.position..position {
                session.advance_one_tick()?;
            }
            Ok(())
        });
        // Skipping to the next keyframe here would make a stretch impossible to rewind through.
        self.verifier.is_astray = false;
        result
    }

    /// Runs `visit`, which may move through the history, and drops its effects. Then it comes back
    /// to this moment, with any failure that was waiting. Fails if it cannot come back.
    pub fn excursion<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> Result<T, Fault> {
        let home = self.position;
        let failure = self.failure.clone();
        let result = self.quietly(visit);
        self.seek(home)?;
        self.failure = failure;
        Ok(result)
    }

    /// Enters the segments that begin at this position.
    fn cross_borders(&mut self) -> Result<(), Fault> {
        while let Some(next) = self.history.segments.get(self.segment + 1)
            && next.position == self.position
        {
            if next.keyframe.is_some() {
                self.cross_to_keyframe()?;
            } else {
                self.work_out_keyframe()?;
            }
        }
        Ok(())
    }

    /// Enters the next segment, which has its keyframe.
    fn cross_to_keyframe(&mut self) -> Result<(), Fault> {
        let next = &self.history.segments[self.segment + 1];
        let goes_straight_on = next.cause.is_time();
        let recorded = if goes_straight_on {
            next.hash
        } else {
            next.hash_before
        };
        let mut agrees = true;
        if next.is_from_file && recorded.is_some() {
            let now = self.snapshot()?;
            agrees = self.verify(&now, recorded)?;
        }
        if goes_straight_on && agrees {
            self.segment += 1;
            self.pacing.reach_keyframe();
            return Ok(());
        }
        self.verifier.is_astray = false;
        self.enter(self.segment + 1)
    }

    /// Enters the next segment, which lacks its keyframe, by making its cause happen.
    fn work_out_keyframe(&mut self) -> Result<(), Fault> {
        let next = &self.history.segments[self.segment + 1];
        let recorded = next.hash;
        let keyframe = if next.cause.is_time() {
            self.snapshot()?
        } else {
            match next.cause.apply(&self.current) {
                Ok(applied) => applied.keyframe,
                Err(fault) => return Err(self.fail(fault)),
            }
        };
        self.current.take_effects();
        if !self.verify(&keyframe, recorded)? {
            self.give_up_on_hashes();
        }
        self.reach_next_segment(keyframe);
        Ok(())
    }

    /// Returns whether the match has the recorded hash, if there is one. A difference is an error
    /// unless the session is to go on.
    fn verify(&mut self, now: &Snapshot, recorded: Option<u64>) -> Result<bool, Fault> {
        let Some(recorded) = recorded else {
            return Ok(true);
        };
        if now.hash() == recorded {
            self.verifier.agreed_tick = now.tick;
            return Ok(true);
        }
        let difference = self.verifier.difference(now.tick);
        if self.verifier.on_difference == OnDifference::Fail {
            self.failure = Some(difference.clone());
            return Err(difference);
        }
        self.verifier.warn(difference);
        self.verifier.is_astray = true;
        Ok(false)
    }

    /// Lets this engine's own result stand for the stretch up to the next keyframe.
    fn give_up_on_hashes(&mut self) {
        for segment in self.history.segments.range_mut(self.segment + 1..) {
            if segment.keyframe.is_some() {
                break;
            }
            segment.hash = None;
            segment.is_from_file = false;
        }
    }

    /// Puts the match at a segment's keyframe, under its sources. On an error it stays in place.
    fn enter(&mut self, index: usize) -> Result<(), Fault> {
        let segment = &self.history.segments[index];
        let position = segment.position;
        let revision = segment.revision.clone();
        let keyframe = segment
            .keyframe
            .clone()
            .ok_or_else(|| Fault::new(DAMAGED))?;

        if Arc::ptr_eq(&revision, &self.revision) && !self.needs_rebuild {
            if let Err(fault) = self.current.restore(&keyframe) {
                return Err(self.rebuild_after(fault));
            }
        } else {
            let game = self.vm_for(&revision)?;
            game.restore(&keyframe)?;
            game.take_effects();
            self.swap_in(revision, game);
        }
        self.segment = index;
        self.position = position;
        self.pacing.reach_keyframe();
        self.verifier.agreed_tick = keyframe.tick;
        Ok(())
    }

    /// Takes the spare VM of a revision, or makes one.
    fn vm_for(&mut self, revision: &Arc<Revision>) -> Result<Match, Fault> {
        let mut spares = self.spares.iter();
        match spares.position(|spare| Arc::ptr_eq(&spare.revision, revision)) {
            Some(index) => Ok(self.spares.remove(index).game),
            None => Match::new(Rules::new(revision.sources.clone())?, self.options),
        }
    }
}
