//! A match with its history: the data that the session's other files share.

use super::cause::{Cause, Start};
use super::history::{History, Segment};
use super::pacing::{KEYFRAME_TICKS, Pacing};
use super::revision::Revision;
use super::thinning::HISTORY_BYTES;
use super::verifier::Verifier;
use crate::fault::Fault;
use crate::format::Snapshot;
use crate::script::{Effect, Match, Rules, SaveSlotTask, VmOptions};
use crate::sim::Input;
use std::collections::BTreeMap;
use std::mem;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

/// How many VMs of other revisions are kept.
const SPARE_VMS: usize = 3;

/// A VM that is kept so that rewinding across a reload need not load the scripts again.
pub(super) struct SpareVm {
    pub revision: Arc<Revision>,
    pub game: Match,
}

/// Where the game's slots are. Only a person's match in the window has them on disk.
pub(super) enum SaveSlotStore {
    Memory(BTreeMap<String, Snapshot>),
    /// In the data folder at this path.
    Disk(PathBuf),
}

/// A match with its history. No error leaves it without a match to go on with.
pub struct Session {
    /// The match at `position`.
    pub(super) current: Match,
    /// An error has spoiled `current`, and no fresh VM could be made yet.
    pub(super) needs_rebuild: bool,
    /// The sources of `current`.
    pub(super) revision: Arc<Revision>,
    /// The newest sources that the match has accepted. Live play goes on under them.
    pub(super) latest: Arc<Revision>,
    /// The most recently used comes last.
    pub(super) spares: Vec<SpareVm>,
    pub(super) options: VmOptions,

    pub(super) history: History,
    /// The index of the segment that the match is in. That segment always has its keyframe.
    pub(super) segment: usize,
    pub(super) position: u64,
    pub(super) failure: Option<Fault>,
    pub(super) verifier: Verifier,

    pub(super) effects: Vec<Effect>,
    /// What the game has asked of its slots, and has not been done yet.
    pub(super) slot_tasks: Vec<SaveSlotTask>,
    pub(super) slots: SaveSlotStore,
    /// Ticks before this position have written to the profile, used slots, or asked to quit. That
    /// must happen once only, even if a reload in the past makes the ticks play differently.
    pub(super) committed_until: u64,
    /// Ticks before this position have printed and warned, and would only repeat themselves. A
    /// reload or a console edit moves it back, since the ticks after that may have news.
    pub(super) reported_until: u64,

    pub(super) pacing: Pacing,
    /// At most this much memory has been added to the history since it was last measured.
    pub(super) unmeasured_bytes: usize,

    /// The usual ticks between keyframes. Slow ticks bring them closer, and a large match apart.
    pub keyframe_ticks: u64,
    /// Whether the whole history is kept for a recording. Otherwise it reaches back an hour.
    pub keeps_everything: bool,
    /// The memory for keyframes that can be worked out again, and as much for those that cannot.
    /// A large match gets more.
    pub history_budget: usize,
}

impl Session {
    /// Begins a match. Fails if its scripts do, or if a saved match does not suit the rules.
    pub fn new(rules: Arc<Rules>, start: Start, options: VmOptions) -> Result<Self, Fault> {
        let revision = Revision::of(&rules);
        let game = Match::new(rules, options)?;
        let mut first = Segment::new(0, Cause::of(start)?, revision);
        first.set_keyframe(first.cause.apply(&game)?.keyframe);

        let segments = [first].into();
        let mut session = Self::resume(game, History { segments }, options);
        for effect in session.current.take_effects() {
            session.keep_effect(effect);
        }
        Ok(session)
    }

    /// Makes a session from a history, and a match that is at its first keyframe.
    pub(super) fn resume(current: Match, history: History, options: VmOptions) -> Self {
        let mut verifier = Verifier::default();
        verifier.agreed_tick = current.world().tick;
        Self {
            current,
            needs_rebuild: false,
            revision: history.segments[0].revision.clone(),
            latest: history.last().revision.clone(),
            spares: Vec::new(),
            options,
            segment: 0,
            position: history.start(),
            failure: None,
            verifier,
            effects: Vec::new(),
            slot_tasks: Vec::new(),
            slots: SaveSlotStore::Memory(BTreeMap::new()),
            committed_until: history.end(),
            reported_until: history.start(),
            history,
            pacing: Pacing::default(),
            unmeasured_bytes: 0,
            keyframe_ticks: KEYFRAME_TICKS,
            keeps_everything: false,
            history_budget: HISTORY_BYTES,
        }
    }

    /// Returns the match as it is at this position.
    pub fn current(&self) -> &Match {
        &self.current
    }

    /// Returns the rules that are in force at this position.
    pub fn rules(&self) -> &Arc<Rules> {
        self.current.rules()
    }

    /// Returns the match's own count of ticks.
    pub fn tick_count(&self) -> u64 {
        self.current.world().tick
    }

    /// Returns the error of the next tick, which has been taken back. It waits for a reload or a
    /// seek.
    pub fn failure(&self) -> Option<&Fault> {
        self.failure.as_ref()
    }

    /// Returns the ticks played, through restarts and loads.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Returns the positions that can be sought.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.history.start()..=self.history.end()
    }

    /// Returns whether nothing is recorded after this moment.
    pub fn is_at_end(&self) -> bool {
        self.position == self.history.end() && self.segment + 1 == self.history.segments.len()
    }

    /// Returns the positions of reloads, restarts, loads, console edits and changes of profile.
    pub fn landmarks(&self) -> impl Iterator<Item = u64> {
        let segments = self.history.segments.iter();
        segments
            .filter(|segment| !segment.cause.is_time())
            .map(|segment| segment.position)
    }

    /// Returns the recorded input of the next tick.
    pub fn next_input(&self) -> Option<Input> {
        let segment = &self.history.segments[self.history.segment_at(self.position)];
        segment.tape.get(self.position - segment.position)
    }

    /// If a new match began at this very moment with an empty profile, returns its seed and seats.
    pub fn fresh_start(&self) -> Option<(u64, &Input)> {
        let segment = &self.history.segments[self.segment];
        let Cause::Start {
            seed,
            profile,
            input,
        } = &segment.cause
        else {
            return None;
        };
        (segment.position == self.position && profile == "{}").then_some((*seed, input))
    }

    /// Returns the memory of the history's keyframes, checkpoints, loaded saves and sources.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Keeps an effect that is due.
    pub(super) fn keep_effect(&mut self, effect: Effect) {
        match effect {
            Effect::SaveSlot(task) => self.slot_tasks.push(task),
            other => self.effects.push(other),
        }
    }

    /// Hands out the effects that are due, each once.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        let mut effects = mem::take(&mut self.effects);
        if let Some(warning) = self.verifier.take_warning() {
            effects.push(Effect::Warning(warning));
        }
        effects
    }

    /// Runs `act`, and drops the effects that it has.
    pub fn quietly<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let effects = mem::take(&mut self.effects);
        let result = act(self);
        self.effects = effects;
        result
    }

    /// Makes a VM of some revision the current one, and keeps the old one as a spare.
    pub(super) fn swap_in(&mut self, revision: Arc<Revision>, game: Match) {
        let old = SpareVm {
            revision: mem::replace(&mut self.revision, revision),
            game: mem::replace(&mut self.current, game),
        };
        if !self.needs_rebuild {
            self.spares.push(old);
        }
        self.needs_rebuild = false;
        self.spares
            .retain(|spare| !Arc::ptr_eq(&spare.revision, &self.revision));
        if self.spares.len() > SPARE_VMS {
            self.spares.remove(0);
        }
    }

    /// Begins a segment at this moment, which must be the end of the history.
    pub(super) fn begin_segment(&mut self, cause: Cause, hash_before: Option<u64>, now: Snapshot) {
        self.history.segments.push_back(Segment {
            hash_before,
            ..Segment::new(self.position, cause, self.revision.clone())
        });
        self.reach_next_segment(now);
    }

    /// Moves into the next segment, and gives it the match as its keyframe.
    pub(super) fn reach_next_segment(&mut self, keyframe: Snapshot) {
        self.segment += 1;
        let segment = &mut self.history.segments[self.segment];
        self.unmeasured_bytes += keyframe
            .records()
            .map(|record| record.share_of_bytes())
            .sum::<usize>();
        let hash = self.pacing.hash_if_due(&keyframe, segment.position);
        segment.hash = hash;
        segment.keyframe = Some(keyframe);
        self.pacing.reach_keyframe();

        // Measuring visits every keyframe, so it waits until it may find something to do.
        if !segment.cause.is_time() || self.unmeasured_bytes > self.history_budget / 8 {
            self.unmeasured_bytes = 0;
            self.keep_to_budget();
        }
    }

    fn keep_to_budget(&mut self) {
        let budget = self.history.budget(self.history_budget);
        let oldest = self
            .history
            .oldest_affordable(budget, self.keeps_everything);
        let forgotten = self.history.forget_before(oldest.min(self.segment));
        self.segment -= forgotten;
        if forgotten > 0 && self.keeps_everything {
            let message = "the recording is too large for one file, so its beginning is forgotten";
            self.effects
                .push(Effect::Warning(Fault::new(message).warning()));
        }
        self.history.thin_to(budget, self.segment);
    }
}
