//! Replays: a history with its sources, so that it plays on any later day.

use super::cause::Cause;
use super::history::{History, Segment};
use super::revision::Revision;
use super::save::note_changes;
use super::session::Session;
use super::verifier::OnDifference;
use super::{disk, replay_file};
use crate::fault::Fault;
use crate::format::{ENGINE_VERSION, FileKind, Snapshot};
use crate::packs::Selection;
use crate::script::{Match, Rules, VmOptions};
use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

/// The fewest ticks between the keyframes that a replay keeps only to go on from.
const KEYFRAME_SPACING: u64 = 1800;
/// Those of a large match are further apart, so that they add only this much for each tick.
const KEYFRAME_BYTES_PER_TICK: u64 = 50;

/// A recorded history, with the sources that it was played under.
pub struct Replay {
    /// The file that it was read from, for messages.
    file: String,
    /// The version of the engine that played it.
    engine: String,
    history: History,
}

impl Replay {
    /// Takes a session's whole history, or that up to and including the tick that has failed.
    pub fn of(session: &mut Session) -> Self {
        let mut history = session.history.clone();
        let position = session.position;
        if session.failure.is_some() {
            if position < history.end() {
                history.split_off(history.segment_at(position), position + 1);
            }
        } else if session.is_at_end()
            && let Ok(now) = session.snapshot_in_place()
        {
            let mut last = Segment::new(position, Cause::Time, session.revision.clone());
            last.set_keyframe(now);
            history.segments.push_back(last);
        }
        keep_sparse_keyframes(&mut history);
        Self {
            file: String::new(),
            engine: ENGINE_VERSION.into(),
            history,
        }
    }

    /// Fails if a file is there that is not a readable replay, since that is never overwritten.
    pub fn check_replaceable(path: &Path) -> Result<(), Fault> {
        disk::check_replaceable(FileKind::Replay, path)
    }

    /// Writes it. On any error, such as a replay that is too large to be read, the old file stays.
    pub fn write(&self, path: &Path) -> Result<(), Fault> {
        Self::check_replaceable(path)?;
        let file = path.display().to_string();
        let seal = |history: &History| {
            FileKind::Replay.seal(&file, &replay_file::store(history, &self.engine))
        };
        let bytes = seal(&self.history).or_else(|_| seal(&with_fewest_keyframes(&self.history)))?;
        disk::write_atomically(path, &bytes)
    }

    /// Reads a replay of any format. Fails if the file is not one, or is damaged or too new.
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let file = path.display().to_string();
        let body = FileKind::Replay.open(&file, &disk::read(path)?)?;
        let stored = body.replay()?;
        Ok(Self {
            file: file.clone(),
            engine: stored.engine.clone(),
            history: replay_file::load(stored).ok_or_else(|| FileKind::Replay.damaged(&file))?,
        })
    }

    /// Returns the game, mods and values that it ended with.
    pub fn selection(&self) -> Result<Selection, Fault> {
        Ok(self.history.last().revision.sources.selection())
    }

    /// Opens it as [`Self::open_with`] does, so that any difference is an error.
    pub fn open(&self) -> Result<Session, Fault> {
        self.open_with(OnDifference::Fail)
    }

    /// Returns a session at its start, under its own sources. Fails if those do not load, or if
    /// its first keyframe is damaged.
    pub fn open_with(&self, on_difference: OnDifference) -> Result<Session, Fault> {
        let rules = Rules::new(self.history.segments[0].revision.sources.clone())?;
        let game = Match::new(rules, VmOptions::default())?;
        let mut session = self.resume(game, self.history.clone())?;
        session.verifier.on_difference = on_difference;
        session.verifier.recorded_by = Some(self.engine.clone());
        session.seek(0)?;
        Ok(session)
    }

    /// Returns a session at its start, which plays the same input under other rules. Fails if the
    /// match cannot begin under those.
    pub fn open_under(&self, rules: Arc<Rules>) -> Result<Session, Fault> {
        let beginning = match &self.history.segments[0].cause {
            start @ Cause::Start { .. } => start.clone(),
            _ => Cause::Load(self.first_keyframe(&self.history)?.clone()),
        };
        let mut history = History {
            segments: VecDeque::new(),
        };
        history.append_under(self.history.segments.clone(), &Revision::of(&rules));
        let game = Match::new(rules, VmOptions::default())?;
        history.segments[0].set_keyframe(beginning.apply(&game)?.keyframe);

        let mut session = self.resume(game, history)?;
        session.seek(0)?;
        Ok(session)
    }

    fn first_keyframe<'a>(&self, history: &'a History) -> Result<&'a Snapshot, Fault> {
        let keyframe = history.segments[0].keyframe.as_ref();
        keyframe.ok_or_else(|| FileKind::Replay.damaged(&self.file))
    }

    fn resume(&self, game: Match, history: History) -> Result<Session, Fault> {
        game.restore(self.first_keyframe(&history)?)
            .map_err(|fault| Fault::in_file(&self.file, fault.message()))?;
        game.take_effects();
        let mut session = Session::resume(game, history, VmOptions::default());
        session.keeps_everything = true;
        Ok(session)
    }

    /// Plays it under its own sources and under others, side by side. Returns the session under
    /// the others at its end, or a fault that names the first tick that differs.
    pub fn compare(&self, rules: Arc<Rules>) -> Result<Session, Fault> {
        let mut recorded = self.open()?;
        self.play_beside(&mut recorded, rules.clone())
            .map_err(|fault| {
                let changes = rules
                    .sources
                    .changes_since(&recorded.rules().sources.fingerprints());
                let fault = note_changes(fault, &changes);
                if Arc::ptr_eq(
                    &self.history.segments[0].revision,
                    &self.history.last().revision,
                ) {
                    return fault;
                }
                fault.note(
                "the rules or mods changed during the recording, and today's stand for all of them",
            )
            })
    }

    fn play_beside(&self, recorded: &mut Session, rules: Arc<Rules>) -> Result<Session, Fault> {
        let mut today = self.open_under(rules)?;
        loop {
            self.check_alike(&recorded.snapshot()?, &today.snapshot()?)?;
            if today.is_at_end() {
                return Ok(today);
            }
            today.quietly(Session::advance)?;
            if let Err(fault) = recorded.quietly(Session::advance) {
                // The recording may end in a failure that today's files have mended.
                let is_mended = today.is_at_end() && recorded.position() < today.position();
                return if is_mended { Ok(today) } else { Err(fault) };
            }
        }
    }

    fn check_alike(&self, then: &Snapshot, now: &Snapshot) -> Result<(), Fault> {
        if then.hash() == now.hash() {
            return Ok(());
        }
        let message = format!(
            "under today's files, the match first differs at tick {}",
            then.tick
        );
        let mut fault = Fault::in_file(&self.file, message);
        for difference in now.listing().differences(&then.listing()) {
            fault = fault.note(difference);
        }
        Err(fault)
    }
}

/// Drops most of the keyframes that can be worked out again. The first and the last stay.
fn keep_sparse_keyframes(history: &mut History) {
    let last = history.last_keyframe();
    let mut last_kept = history.start();
    for segment in history.segments.iter_mut().take(last).skip(1) {
        let Some(keyframe) = &segment.keyframe else {
            continue;
        };
        let spacing = KEYFRAME_SPACING.max(keyframe.bytes() as u64 / KEYFRAME_BYTES_PER_TICK);
        if segment.cause.is_time() && segment.position < last_kept + spacing {
            segment.keyframe = None;
        } else {
            last_kept = segment.position;
        }
    }
}

/// Returns a history with only the keyframes that it cannot be played without.
fn with_fewest_keyframes(history: &History) -> History {
    let mut history = history.clone();
    for segment in history.segments.iter_mut().skip(1) {
        if segment.cause.is_time() {
            segment.keyframe = None;
        }
    }
    history
}
