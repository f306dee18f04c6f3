//! How matches of bots go: their outcomes, and the time that their scripts take.

use crate::Fault;
use crate::dev::headless::{RunPlan, new_match};
use crate::runtime::Driver;
use crate::script::{Rules, VmOptions};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// Totals over some matches of bots.
#[derive(Default)]
pub struct BotStatistics {
    /// How many matches had each outcome, or were "unfinished".
    pub outcomes: BTreeMap<String, usize>,
    /// The ticks that were played.
    pub ticks: u64,
    /// The time spent in the handlers of the game and of each mod.
    pub script_time: BTreeMap<String, Duration>,
}

impl BotStatistics {
    /// Plays one match of at most so many ticks. Fails if a script does.
    pub(super) fn measure(rules: &Arc<Rules>, seed: u64, ticks: u64) -> Result<Self, Fault> {
        let plan = RunPlan {
            driver: Driver::Bots,
            ticks: Some(ticks),
            plays_on: false,
        };
        let mut session = new_match(rules, seed, plan.driver, VmOptions::default())?;
        session.current().set_timing(true);
        while !plan.is_done(&session) {
            session.step(plan.driver)?;
            session.take_effects();
        }
        let mut script_time = BTreeMap::new();
        for handler in session.current().handlers() {
            *script_time.entry(handler.pack).or_default() += handler.spent;
        }
        let outcome = match &session.current().status().outcome {
            Some(outcome) => outcome.name.clone(),
            None => "unfinished".into(),
        };
        Ok(Self {
            outcomes: BTreeMap::from([(outcome, 1)]),
            ticks: session.position(),
            script_time,
        })
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (outcome, count) in &other.outcomes {
            *self.outcomes.entry(outcome.clone()).or_default() += count;
        }
        self.ticks += other.ticks;
        for (pack, time) in &other.script_time {
            *self.script_time.entry(pack.clone()).or_default() += *time;
        }
    }

    /// Returns whether no match is counted.
    pub fn is_empty(&self) -> bool {
        self.outcomes.is_empty()
    }
}
