//! Playing many seeds on all cores.

use super::headless::{RunPlan, attach_replay, new_match};
use super::summary::Summary;
use crate::Fault;
use crate::runtime::{DataFolder, Session};
use crate::script::{Effect, Rules, VmOptions};
use rayon::prelude::*;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// A batch has this many seeds for each thread, so that few threads idle at its end.
const SEEDS_PER_THREAD: usize = 16;

/// How the match of one seed went.
pub struct SeedResult {
    /// The match's seed.
    pub seed: u64,
    /// What its scripts printed, and its warnings, in order.
    pub output: Vec<Effect>,
    /// How it ended.
    pub summary: Result<Summary, Fault>,
}

/// Plays a match for each seed, and yields the results in the seeds' order.
///
/// Matches are played a batch at a time as the results are asked for. The replay of one that
/// fails is written into `failures`.
pub fn play_seeds(
    rules: &Arc<Rules>,
    mut seeds: RangeInclusive<u64>,
    plan: RunPlan,
    options: VmOptions,
    failures: &DataFolder,
) -> impl Iterator<Item = SeedResult> {
    let play_seed = move |seed| {
        let mut output = Vec::new();
        let summary = new_match(rules, seed, plan.driver, options).and_then(|mut session| {
            play(&mut session, plan, &mut output)
                .map_err(|fault| attach_replay(fault, &mut session, failures))
        });
        SeedResult {
            seed,
            output,
            summary,
        }
    };
    let next_batch = move || {
        if seeds.is_empty() {
            return None;
        }
        let size = SEEDS_PER_THREAD * rayon::current_num_threads();
        let batch: Vec<u64> = seeds.by_ref().take(size).collect();
        let results = batch.into_par_iter().with_max_len(1).map(play_seed);
        Some(results.collect::<Vec<_>>())
    };
    std::iter::from_fn(next_batch).flatten()
}

fn play(session: &mut Session, plan: RunPlan, output: &mut Vec<Effect>) -> Result<Summary, Fault> {
    while !plan.is_done(session) {
        let result = session.step(plan.driver);
        for effect in session.take_effects() {
            if matches!(effect, Effect::Print(_) | Effect::Warning(_)) {
                output.push(effect);
            }
        }
        result?;
    }
    Summary::of(session)
}
