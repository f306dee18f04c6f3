//! Keeping a history's memory within bounds.
//!
//! A keyframe that was taken only because it was time can be worked out again from an earlier one,
//! so those are thinned. What a reload, a load or a console edit left cannot be. When there is too
//! much of that, the oldest history is forgotten.

use super::cause::Cause;
use super::history::{History, Segment};
use crate::format::{PackedRecord, Snapshot};
use crate::limits;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The memory for each of the two sorts of keyframe, unless the match is large.
pub const HISTORY_BYTES: usize = 64 << 20;
/// However large a match is, there is room for this many of its keyframes.
const FEWEST_KEYFRAMES: usize = 4;
/// A recording forgets nothing until it would be in danger of not fitting in a file.
const RECORDING_BYTES: usize = limits::STORED_BYTES / 2;
/// The ticks between the keyframes of play that is no longer recent.
const OLD_SPACING: u64 = 1200;

/// A block's size as it was counted, since a record's share of its pages changes as others go.
struct Counted {
    holders: usize,
    bytes: usize,
}

/// Adds up blocks, and counts each once however many hold it.
#[derive(Default)]
struct Tally {
    blocks: FxHashMap<*const (), Counted>,
    bytes: usize,
}

impl Tally {
    /// Returns whether the block is new. Only then is it measured.
    fn add<T: ?Sized>(&mut self, block: &Arc<T>, measure: impl FnOnce(&T) -> usize) -> bool {
        let counted = self.blocks.entry(Arc::as_ptr(block).cast());
        let counted = counted.or_insert_with(|| Counted {
            holders: 0,
            bytes: measure(block),
        });
        counted.holders += 1;
        if counted.holders == 1 {
            self.bytes += counted.bytes;
        }
        counted.holders == 1
    }

    fn add_snapshot(&mut self, snapshot: &Snapshot) {
        self.bytes += size_of_val(&snapshot.checkpoints[..]);
        for record in snapshot.records() {
            self.add(record, PackedRecord::share_of_bytes);
        }
    }

    fn remove_snapshot(&mut self, snapshot: &Snapshot) {
        self.bytes -= size_of_val(&snapshot.checkpoints[..]);
        for record in snapshot.records() {
            if let Some(counted) = self.blocks.get_mut(&Arc::as_ptr(record).cast()) {
                counted.holders -= 1;
                if counted.holders == 0 {
                    self.bytes -= counted.bytes;
                }
            }
        }
    }

    /// Adds what a segment holds that cannot be worked out again, but for its input.
    fn add_lasting(&mut self, segment: &Segment) {
        if self.add(&segment.revision, |_| 0) {
            for (path, file) in segment
                .revision
                .sources
                .packs
                .iter()
                .flat_map(|pack| &pack.files)
            {
                self.bytes += size_of::<(String, Arc<[u8]>)>() + path.len();
                self.add(file, <[u8]>::len);
            }
        }
        match &segment.cause {
            Cause::Time => return,
            Cause::Reload | Cause::Closing => {}
            Cause::Load(snapshot) | Cause::SaveSlot { snapshot, .. } => self.add_snapshot(snapshot),
            Cause::Start { profile: text, .. } | Cause::Profile(text) | Cause::Console(text) => {
                self.bytes += text.len();
            }
        }
        self.bytes += size_of::<Segment>();
        if let Some(keyframe) = &segment.keyframe {
            self.add_snapshot(keyframe);
        }
    }
}

impl History {
    /// Returns the memory of its keyframes, checkpoints, loaded saves and sources.
    pub fn bytes(&self) -> usize {
        let mut tally = self.lasting_tally();
        self.add_time_keyframes(&mut tally);
        tally.bytes
    }

    fn lasting_tally(&self) -> Tally {
        let mut tally = Tally::default();
        for segment in &self.segments {
            tally.add_lasting(segment);
        }
        tally
    }

    fn add_time_keyframes(&self, tally: &mut Tally) {
        for segment in self
            .segments
            .iter()
            .filter(|segment| segment.cause.is_time())
        {
            if let Some(keyframe) = &segment.keyframe {
                tally.add_snapshot(keyframe);
            }
        }
    }

    /// Returns the memory for each sort of keyframe, which is `least` unless the match is large.
    pub fn budget(&self, least: usize) -> usize {
        let keyframes = self
            .segments
            .iter()
            .filter_map(|segment| segment.keyframe.as_ref());
        let largest = keyframes.map(Snapshot::bytes).max().unwrap_or(0);
        least.max(largest.saturating_mul(FEWEST_KEYFRAMES))
    }

    /// Returns the index of the oldest segment to keep, if what cannot be worked out again is to
    /// fit in a budget.
    pub fn oldest_affordable(&self, budget: usize, is_recording: bool) -> usize {
        let budget = if is_recording {
            RECORDING_BYTES
        } else {
            budget
        };
        let mut tally = Tally::default();
        for (index, segment) in self.segments.iter().enumerate().rev() {
            tally.add_lasting(segment);
            if index + 1 == self.segments.len() {
                // Today's sources are in memory whatever is forgotten.
                tally.bytes = 0;
            }
            if tally.bytes > budget {
                return self.keyframe_after(index).unwrap_or(index);
            }
        }
        0
    }

    /// Forgets the segments before the last keyframe at or before an index. Returns how many went.
    pub fn forget_before(&mut self, index: usize) -> usize {
        let count = self.keyframe_at_or_before(index);
        self.segments.drain(..count);
        count
    }

    /// Drops most of the keyframes from before a position.
    pub fn thin_before(&mut self, position: u64) {
        let mut last_kept = self.start();
        for segment in self.segments.iter_mut().skip(1) {
            if segment.position >= position {
                break;
            }
            if segment.cause.is_time() && segment.position < last_kept + OLD_SPACING {
                segment.keyframe = None;
            } else if segment.keyframe.is_some() {
                last_kept = segment.position;
            }
        }
    }

    /// Drops keyframes that can be worked out again until they fit in a budget. Those that remain
    /// are closest together near the segment `current`. Its own, the first and the last all stay.
    pub fn thin_to(&mut self, budget: usize, current: usize) {
        let mut tally = self.lasting_tally();
        let most_bytes = tally.bytes.saturating_add(budget);
        self.add_time_keyframes(&mut tally);

        let has_keyframe = |&index: &usize| self.segments[index].keyframe.is_some();
        let mut kept: Vec<usize> = (0..self.segments.len()).filter(has_keyframe).collect();
        while tally.bytes > most_bytes
            && let Some(place) = self.least_missed(&kept, current)
        {
            if let Some(keyframe) = self.segments[kept.remove(place)].keyframe.take() {
                tally.remove_snapshot(&keyframe);
            }
        }
    }

    /// Returns the place in `kept` of the keyframe that would leave the smallest gap, for how far
    /// it is from the segment `current`.
    fn least_missed(&self, kept: &[usize], current: usize) -> Option<usize> {
        let position = |place: usize| self.segments[kept[place]].position;
        let here = self.segments[current].position;
        let cost = |place: usize| {
            let gap = position(place + 1) - position(place - 1);
            gap as f64 / (position(place).abs_diff(here) + 1) as f64
        };
        (1..kept.len().saturating_sub(1))
            .filter(|&place| kept[place] != current && self.segments[kept[place]].cause.is_time())
            .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }
}
