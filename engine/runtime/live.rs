//! Running ticks, and taking keyframes as the history grows.

use super::cause::Cause;
use super::driver::Driver;
use super::session::Session;
use super::tape::LONGEST_TAPE;
use crate::fault::Fault;
use crate::script::{Effect, Rules};
use crate::sim::Input;
use std::sync::Arc;
use std::time::Instant;

/// Old history is looked at once in so many segments.
const AGEING_PERIOD: usize = 64;
const KEPT_MINUTES: u64 = 60;
/// This far back, every keyframe is kept if memory allows, so that seeking is quick.
const RECENT_MINUTES: u64 = 11;

impl Session {
    /// Runs the next recorded tick, such as one that is waiting to run again, or else a new one.
    /// If the tick fails, it is taken back.
    pub fn step(&mut self, driver: Driver) -> Result<(), Fault> {
        if !self.is_at_end() {
            self.advance()?;
            self.serve_slots();
            return Ok(());
        }
        self.rebuild_if_needed()?;
        self.serve_slots();
        self.tick(&driver.input(&self.current))
    }

    /// Runs a live tick, and forgets whatever was recorded after this moment. If the tick fails,
    /// it is taken back.
    pub fn tick(&mut self, input: &Input) -> Result<(), Fault> {
        self.rebuild_if_needed()?;
        self.serve_slots();
        if !self.is_at_end() || !Arc::ptr_eq(&self.revision, &self.latest) {
            self.take_over()?;
        }
        if self.history.last().tape.len() >= LONGEST_TAPE {
            self.add_keyframe()?;
        }
        self.history.segments[self.segment].tape.push(input.clone());
        self.play(input)?;

        let ticks = self.history.last().tape.len();
        if self.pacing.is_keyframe_due(ticks, self.keyframe_ticks)
            && let Err(fault) = self.add_keyframe()
        {
            if self.failure.is_some() {
                return Err(fault);
            }
            // No script is to blame, and the match can do without this keyframe.
            self.effects.push(Effect::Warning(fault.warning()));
        }
        self.serve_slots();
        Ok(())
    }

    /// Forgets what was recorded after this moment, and moves the match to the newest sources. If
    /// they do not suit it, it fails and nothing changes.
    pub fn take_over(&mut self) -> Result<(), Fault> {
        self.update_slot_list()?;
        if !Arc::ptr_eq(&self.revision, &self.latest) {
            self.reload(Rules::new(self.latest.sources.clone())?)?;
        }
        self.history.split_off(self.segment, self.position);
        self.committed_until = self.position;
        self.reported_until = self.position;
        self.failure = None;
        Ok(())
    }

    /// Runs the tick after `position`, and keeps the effects that are due.
    pub(super) fn play(&mut self, input: &Input) -> Result<(), Fault> {
        let is_reported = self.position < self.reported_until;
        let is_committed = self.position < self.committed_until;
        self.current.set_replaying(is_reported || is_committed);
        let time_before = self.current.time_in_ticks();
        let result = self.current.tick(input);
        self.pacing
            .add_tick(self.current.time_in_ticks() - time_before);
        self.current.set_replaying(false);

        for effect in self.current.take_effects() {
            let is_due = match effect {
                Effect::Print(_) | Effect::Warning(_) => !is_reported,
                Effect::Profile(_) | Effect::SaveSlot(_) | Effect::Quit => {
                    result.is_ok() && !is_committed
                }
                _ => result.is_ok(),
            };
            if is_due {
                self.keep_effect(effect);
            }
        }
        if let Err(fault) = result {
            let fault = fault.note(format!("in tick {}", self.tick_count()));
            return Err(self.fail(fault));
        }

        self.position += 1;
        self.reported_until = self.reported_until.max(self.position);
        self.committed_until = self.committed_until.max(self.position);
        Ok(())
    }

    fn add_keyframe(&mut self) -> Result<(), Fault> {
        let began = Instant::now();
        let keyframe = self.snapshot();
        if self.failure.is_none() {
            let bytes = keyframe
                .as_ref()
                .map_or(0, |taken| taken.now.share_of_bytes());
            self.pacing.add_keyframe(began.elapsed(), bytes);
            self.pacing.reach_keyframe();
        }
        self.begin_segment(Cause::Time, None, keyframe?);
        if self.history.segments.len().is_multiple_of(AGEING_PERIOD) {
            self.age_history();
        }
        Ok(())
    }

    fn age_history(&mut self) {
        if !self.keeps_everything {
            let oldest = self.history.segment_at(self.minutes_ago(KEPT_MINUTES));
            self.segment -= self.history.forget_before(oldest);
        }
        self.history.thin_before(self.minutes_ago(RECENT_MINUTES));
    }

    fn minutes_ago(&self, minutes: u64) -> u64 {
        let ticks_per_minute = 60 * u64::from(self.rules().content.game.ticks_per_second);
        self.position.saturating_sub(minutes * ticks_per_minute)
    }
}
