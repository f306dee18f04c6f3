//! Playing a history again in a VM of its own, one step at a time, to look into it.

use super::cause::Cause;
use super::history::{History, Segment};
use super::revision::Revision;
use super::session::Session;
use super::verifier::Verifier;
use crate::fault::Fault;
use crate::format::{DAMAGED, Snapshot};
use crate::script::{Match, Rules, VmOptions};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// A copy of a session's history. It can go to another thread.
#[derive(Clone)]
pub struct Past(Arc<History>);

/// What happens in one step of a history.
#[derive(Clone, PartialEq)]
pub enum Occasion {
    Tick,
    Start,
    /// The history begins with a match that is already under way.
    Beginning,
    Load,
    Reload,
    Console(String),
    Profile,
    SaveSlot(String),
    Closing,
}

/// A match that goes through a [`Past`]. Nothing that is done to it reaches the session.
pub struct Retrace {
    past: Past,
    options: VmOptions,
    game: Match,
    /// The sources of `game`, or `None` once an error has spoiled it.
    revision: Option<Arc<Revision>>,
    /// How many segments have begun. It is 0 before there is a match.
    segments_begun: usize,
    position: u64,
    verifier: Verifier,
}

impl Past {
    /// Copies the history as it is now.
    pub fn of(session: &Session) -> Self {
        Self(Arc::new(session.history.clone()))
    }

    /// Returns the positions that it reaches.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.0.start()..=self.0.end()
    }

    /// Returns whether any of its rules have a kind or tag. It loads each, and so may be slow.
    pub fn has_selector(&self, name: &str) -> bool {
        let mut revisions: Vec<_> = self.0.segments.iter().map(|it| &it.revision).collect();
        revisions.dedup_by(|a, b| Arc::ptr_eq(a, b));
        revisions.iter().rev().any(|revision| {
            let rules = Rules::new(revision.sources.clone());
            rules.is_ok_and(|it| it.content.kinds.selectors.find(name.as_bytes()).is_some())
        })
    }

    /// Returns the last position, up to this one, that [`Retrace::go_before`] reaches at once.
    pub fn landing_for(&self, position: u64) -> u64 {
        if position <= self.0.start() {
            return self.0.start();
        }
        self.0.segments[self.keyframe_for(position)].position + 1
    }

    /// Returns the segment to play from, to get to the tick that leads to a position.
    fn keyframe_for(&self, position: u64) -> usize {
        let index = self.0.segment_at(position - 1);
        self.0.keyframe_at_or_before(index)
    }
}

impl Retrace {
    /// Makes one that is before the first step. Fails if the scripts do not load.
    pub fn new(past: Past, options: VmOptions) -> Result<Self, Fault> {
        let revision = past.0.segments[0].revision.clone();
        Ok(Self {
            game: new_vm(&revision, options)?,
            revision: Some(revision),
            segments_begun: 0,
            position: past.0.start(),
            verifier: Verifier::default(),
            options,
            past,
        })
    }

    /// Makes another of the same past, which is before the first step. Fails as `new` does.
    pub fn another(&self) -> Result<Self, Fault> {
        Self::new(self.past.clone(), self.options)
    }

    /// Returns the match as it is after the last step.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// Returns the position that the last step has led to.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Returns whether there is a match: it has begun, and its last step has not failed.
    pub fn has_match(&self) -> bool {
        self.segments_begun > 0 && self.revision.is_some()
    }

    /// Returns the segment that begins here, if one has yet to.
    fn due_segment(&self) -> Option<&Segment> {
        let next = self.past.0.segments.get(self.segments_begun)?;
        (next.position == self.position).then_some(next)
    }

    /// Returns the position that the next step leads to, if there is a next step.
    pub fn next_position(&self) -> Option<u64> {
        if self.due_segment().is_some() {
            return Some(self.position);
        }
        (self.position < self.past.0.end()).then_some(self.position + 1)
    }

    /// Returns what the next step is.
    pub fn next_occasion(&self) -> Occasion {
        let Some(segment) = self.due_segment() else {
            return Occasion::Tick;
        };
        match &segment.cause {
            Cause::Start { .. } => Occasion::Start,
            Cause::Load(_) => Occasion::Load,
            _ if self.segments_begun == 0 => Occasion::Beginning,
            Cause::Time | Cause::Reload => Occasion::Reload,
            Cause::Console(code) => Occasion::Console(code.clone()),
            Cause::Profile(_) => Occasion::Profile,
            Cause::SaveSlot { slot, .. } => Occasion::SaveSlot(slot.clone()),
            Cause::Closing => Occasion::Closing,
        }
    }

    /// Goes to just before the first step that leads to a position. Fails as [`Self::step`] does.
    pub fn go_before(&mut self, position: u64) -> Result<(), Fault> {
        if position <= self.past.0.start() {
            if self.segments_begun > 0 || self.revision.is_none() {
                *self = self.another()?;
            }
            return Ok(());
        }
        let index = self.past.keyframe_for(position);
        if !self.has_match() || self.position >= position || index >= self.segments_begun {
            self.enter(index)?;
            self.pass_keyframes()?;
        }
        while self.next_position().is_some_and(|next| next < position) {
            self.step(|_| {})?;
        }
        Ok(())
    }

    /// Plays the next tick, reload, edit or the like. `prepare` first gets the VM that is to do it.
    /// Fails if a script does, or if the match turns out not to be the recorded one.
    pub fn step(&mut self, prepare: impl FnOnce(&Match)) -> Result<(), Fault> {
        let result = match self.next_occasion() {
            Occasion::Tick => self.tick(prepare),
            Occasion::Beginning => self.enter(0),
            occasion => self.begin_segment(&occasion, prepare),
        };
        self.game.take_effects();
        if result.is_err() {
            self.revision = None;
        }
        result?;
        self.pass_keyframes()
    }

    fn tick(&mut self, prepare: impl FnOnce(&Match)) -> Result<(), Fault> {
        let segment = &self.past.0.segments[self.segments_begun - 1];
        let Some(input) = segment.tape.get(self.position - segment.position) else {
            return Ok(());
        };
        prepare(&self.game);
        if let Err(fault) = self.game.tick(&input) {
            return Err(fault.note(format!("in tick {}", self.game.world().tick)));
        }
        self.position += 1;
        Ok(())
    }

    fn begin_segment(
        &mut self,
        occasion: &Occasion,
        prepare: impl FnOnce(&Match),
    ) -> Result<(), Fault> {
        let (past, index) = (self.past.clone(), self.segments_begun);
        let segment = &past.0.segments[index];
        if matches!(occasion, Occasion::Start | Occasion::Load) {
            self.load(&segment.revision)?;
        } else if !self.is_under(&segment.revision) {
            let before = self.game.snapshot()?;
            self.load(&segment.revision)?;
            self.game.restore(&before)?;
        }
        prepare(&self.game);
        let result = segment.cause.apply(&self.game);
        self.segments_begun += 1;

        // One segment may stand for several reloads, so its keyframe has the last word.
        let Some(keyframe) = &segment.keyframe else {
            return result.map(drop);
        };
        if result.is_ok_and(|applied| applied.keyframe.hash() == keyframe.hash()) {
            return Ok(());
        }
        self.revision = None;
        self.enter(index)
    }

    /// Goes into the segments here that begin only for the sake of a keyframe.
    fn pass_keyframes(&mut self) -> Result<(), Fault> {
        while let Some(segment) = self.due_segment()
            && segment.cause.is_time()
            && self.is_under(&segment.revision)
        {
            if let Some(recorded) = segment.hash {
                let now = self.game.snapshot()?;
                self.verify(&now, recorded)?;
            }
            self.segments_begun += 1;
        }
        Ok(())
    }

    fn verify(&mut self, now: &Snapshot, recorded: u64) -> Result<(), Fault> {
        if now.hash() != recorded {
            return Err(self.verifier.difference(now.tick));
        }
        self.verifier.agreed_tick = now.tick;
        Ok(())
    }

    /// Puts the match at a segment's keyframe.
    fn enter(&mut self, index: usize) -> Result<(), Fault> {
        let past = self.past.clone();
        let segment = &past.0.segments[index];
        let keyframe = segment.keyframe.as_ref();
        let keyframe = keyframe.ok_or_else(|| Fault::new(DAMAGED))?;
        if !self.is_under(&segment.revision) {
            self.load(&segment.revision)?;
        }
        self.game.restore(keyframe)?;
        self.segments_begun = index + 1;
        self.position = segment.position;
        self.verifier.agreed_tick = keyframe.tick;
        Ok(())
    }

    fn is_under(&self, revision: &Arc<Revision>) -> bool {
        let own = self.revision.as_ref();
        own.is_some_and(|own| Arc::ptr_eq(own, revision))
    }

    fn load(&mut self, revision: &Arc<Revision>) -> Result<(), Fault> {
        self.game = new_vm(revision, self.options)?;
        self.revision = Some(revision.clone());
        Ok(())
    }
}

fn new_vm(revision: &Revision, options: VmOptions) -> Result<Match, Fault> {
    let game = Match::new(Rules::new(revision.sources.clone())?, options)?;
    game.set_replaying(true);
    Ok(game)
}
