//! A match's past, as segments.
//!
//! A position counts the ticks played, and goes on counting through restarts and loads.

use super::cause::Cause;
use super::revision::Revision;
use super::tape::Tape;
use crate::format::Snapshot;
use std::collections::VecDeque;
use std::sync::Arc;

/// A stretch of play: what began it, and its input.
#[derive(Clone)]
pub struct Segment {
    pub position: u64,
    pub cause: Cause,
    pub revision: Arc<Revision>,
    /// The match at `position`, after the cause. It is missing until the segment has been reached,
    /// and once it has been dropped to save memory.
    pub keyframe: Option<Snapshot>,
    /// The hash of the match before a cause that changes it.
    pub hash_before: Option<u64>,
    /// The hash of the keyframe, which outlasts it. A large match has one only now and then.
    pub hash: Option<u64>,
    /// It was read from a replay, so this engine may not play the way to it as it was recorded.
    pub is_from_file: bool,
    pub tape: Tape,
}

impl Segment {
    /// Makes a segment that has no input, and that the match has not reached.
    pub fn new(position: u64, cause: Cause, revision: Arc<Revision>) -> Self {
        Self {
            position,
            cause,
            revision,
            keyframe: None,
            hash_before: None,
            hash: None,
            is_from_file: false,
            tape: Tape::default(),
        }
    }

    /// Gives it its keyframe and that keyframe's hash.
    pub fn set_keyframe(&mut self, keyframe: Snapshot) {
        self.hash = Some(keyframe.hash());
        self.keyframe = Some(keyframe);
    }

    /// Returns the position after its last tick.
    pub fn end(&self) -> u64 {
        self.position + self.tape.len()
    }
}

/// Segments that follow each other. There is always one, and the first has a keyframe.
#[derive(Clone)]
pub struct History {
    pub segments: VecDeque<Segment>,
}

impl History {
    /// Returns the first position that it reaches.
    pub fn start(&self) -> u64 {
        self.segments[0].position
    }

    /// Returns the position after its last tick.
    pub fn end(&self) -> u64 {
        self.last().end()
    }

    /// Returns the last segment.
    pub fn last(&self) -> &Segment {
        &self.segments[self.segments.len() - 1]
    }

    /// Returns the index of the last segment that has begun at a position.
    pub fn segment_at(&self, position: u64) -> usize {
        let begun = self
            .segments
            .partition_point(|segment| segment.position <= position);
        begun.saturating_sub(1)
    }

    /// Returns the index of the last segment, up to and including `index`, that has a keyframe.
    pub fn keyframe_at_or_before(&self, index: usize) -> usize {
        let has_keyframe = |&index: &usize| self.segments[index].keyframe.is_some();
        (0..=index).rfind(has_keyframe).unwrap_or(0)
    }

    /// Returns the index of the first segment after `index` that has a keyframe.
    pub fn keyframe_after(&self, index: usize) -> Option<usize> {
        (index + 1..self.segments.len()).find(|&index| self.segments[index].keyframe.is_some())
    }

    /// Returns the index of the last segment that has a keyframe.
    pub fn last_keyframe(&self) -> usize {
        self.keyframe_at_or_before(self.segments.len() - 1)
    }

    /// Cuts a segment at a position, and returns all that came after.
    pub fn split_off(&mut self, index: usize, position: u64) -> VecDeque<Segment> {
        let mut rest = self.segments.split_off(index + 1);
        let segment = &mut self.segments[index];
        if position < segment.end() {
            rest.push_front(Segment {
                tape: segment.tape.split_off(position - segment.position),
                ..Segment::new(position, Cause::Time, segment.revision.clone())
            });
        }
        rest
    }

    /// Adds segments as they would be under other sources: their input, with nothing yet played.
    pub fn append_under(&mut self, segments: VecDeque<Segment>, revision: &Arc<Revision>) {
        for old in segments {
            let cause = match old.cause {
                Cause::Reload => Cause::Time,
                other => other,
            };
            self.segments.push_back(Segment {
                tape: old
                    .tape
                    .translated(&old.revision.actions, &revision.actions),
                ..Segment::new(old.position, cause, revision.clone())
            });
        }
    }
}
