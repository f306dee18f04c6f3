//! Seeded choices for fuzzers and property tests.

use super::assertions::roll;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub struct Dice {
    seed: u64,
    rolls: u64,
}

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.rolls += 1;
        (roll(self.seed, self.rolls) % count.max(1) as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// Runs seeded cases, or as many as `FUZZ_CASES` says. A case returns whether the engine accepted
/// it. At least one in `rarest` must be accepted, to show that they get past the first check.
#[track_caller]
pub fn fuzz(usual_count: u64, rarest: u64, case: impl Fn(&mut Dice) -> bool) {
    let count = std::env::var("FUZZ_CASES").map_or(usual_count, |text| text.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..count {
        let outcome = catch_unwind(AssertUnwindSafe(|| case(&mut Dice { seed, rolls: 0 })));
        if outcome.unwrap_or_else(|_| panic!("in case {seed}")) {
            accepted += 1;
        }
    }
    assert!(
        accepted >= count / rarest,
        "only {accepted} of {count} cases were accepted"
    );
}
