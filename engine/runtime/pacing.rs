//! When to take a keyframe, and when to hash one.

use crate::format::Snapshot;
use std::time::Duration;

/// The usual number of ticks between keyframes.
pub(super) const KEYFRAME_TICKS: u64 = 120;
/// A large match keeps keyframes further apart, so that they add only this much for each tick.
const KEYFRAME_BYTES_PER_TICK: u64 = 400;
/// At the usual spacing, ticks run for this many times as long as the keyframes among them take.
const PLAY_PER_KEYFRAME_TIME: f64 = 10.0;

/// The longest that restoring a keyframe and playing on from it should take. What is left of half
/// a second is for a fresh VM, and for a machine that is slower than it was.
const WAY_BACK: Duration = Duration::from_millis(300);
/// A restore takes up to this many times as long as a snapshot.
const RESTORE_PER_KEYFRAME_TIME: u32 = 2;
/// Even to keep the way back short, ticks run for this many times as long as keyframes take.
const LEAST_PLAY_PER_KEYFRAME_TIME: u32 = 3;

/// A match of this size is hashed in a millisecond or two, and so at every keyframe.
const ALWAYS_HASHED_BYTES: u64 = 256 << 10;
/// Up to this size, it is hashed before each reload and edit. That covers the largest board.
const HASHED_BEFORE_CHANGE_BYTES: usize = 16 << 20;

/// What the last keyframe cost, and what has been played since.
#[derive(Default)]
pub(super) struct Pacing {
    /// How long the ticks since the last keyframe have taken.
    played: Duration,
    keyframe_time: Duration,
    /// The memory that the last keyframe did not share with earlier ones.
    keyframe_bytes: usize,
    /// The position of the last keyframe that was hashed.
    hashed_at: u64,
}

impl Pacing {
    /// Notes how long a tick has taken.
    pub fn add_tick(&mut self, time: Duration) {
        self.played += time;
    }

    /// Notes that the match is at a keyframe.
    pub fn reach_keyframe(&mut self) {
        self.played = Duration::ZERO;
    }

    /// Notes what taking a keyframe has cost.
    pub fn add_keyframe(&mut self, time: Duration, bytes: usize) {
        self.keyframe_time = time;
        self.keyframe_bytes = bytes;
    }

    /// Returns whether it is time for a keyframe, so many ticks after the last. `usual_ticks` is
    /// the spacing for a small match.
    pub fn is_keyframe_due(&self, ticks: u64, usual_ticks: u64) -> bool {
        let is_way_back_long = self.played + self.keyframe_time * RESTORE_PER_KEYFRAME_TIME
            >= WAY_BACK
            && self.played >= self.keyframe_time * LEAST_PLAY_PER_KEYFRAME_TIME;
        if is_way_back_long || ticks < usual_ticks {
            return is_way_back_long;
        }
        let spacing = usual_ticks as f64 / KEYFRAME_TICKS as f64;
        let ticks_for_memory = self.keyframe_bytes as u64 / KEYFRAME_BYTES_PER_TICK;
        ticks as f64 >= ticks_for_memory as f64 * spacing
            && self.played >= self.keyframe_time.mul_f64(PLAY_PER_KEYFRAME_TIME * spacing)
    }

    /// Returns a keyframe's hash, unless the match is large and the last hash is recent.
    pub fn hash_if_due(&mut self, keyframe: &Snapshot, position: u64) -> Option<u64> {
        let earned = position.abs_diff(self.hashed_at) * KEYFRAME_BYTES_PER_TICK;
        if keyframe.unhashed_bytes() as u64 > earned.max(ALWAYS_HASHED_BYTES) {
            return None;
        }
        self.hashed_at = position;
        Some(keyframe.hash())
    }
}

/// Returns the hash of a match that is about to be changed, unless many checkpoints of a large
/// board would have to be hashed first.
pub(super) fn hash_before_change(snapshot: &Snapshot) -> Option<u64> {
    (snapshot.unhashed_bytes() <= HASHED_BEFORE_CHANGE_BYTES).then(|| snapshot.hash())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns after how many ticks a keyframe is due, given what one and a tick take.
    fn spacing(keyframe_micros: u64, tick_micros: u64) -> u64 {
        let mut pacing = Pacing::default();
        pacing.add_keyframe(Duration::from_micros(keyframe_micros), 0);
        let mut ticks = 0;
        while !pacing.is_keyframe_due(ticks, KEYFRAME_TICKS) {
            pacing.add_tick(Duration::from_micros(tick_micros));
            ticks += 1;
        }
        ticks
    }

    #[test]
    fn a_small_match_has_the_usual_spacing() {
        assert_eq!(spacing(200, 100), KEYFRAME_TICKS);
    }

    #[test]
    fn slow_ticks_bring_keyframes_so_close_that_the_way_back_is_short() {
        // 40 ms for the restore leave 260 ms for ticks.
        assert_eq!(spacing(20_000, 10_000), 26);
    }

    #[test]
    fn slow_keyframes_take_at_most_a_quarter_of_the_time() {
        assert_eq!(spacing(1_000_000, 10_000), 300);
    }
}
