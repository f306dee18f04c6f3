//! What `check` finds by playing one seed.

use super::INSTRUMENTED;
use crate::{
    options::Shared,
    run::{begin, is_over, with_replay},
};
use gridwright::{
    Fault,
    internal::{Coverage, Driver, Effect, Match, Rules, Session, VmOptions},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Ticks between the frames that are drawn, and between the hashes that are compared.
const STRIDE: u64 = 13;

/// How a match of bots went.
pub struct Measure {
    pub outcome: String,
    pub ticks: u64,
    /// In the handlers of the game and of each mod.
    pub spent: BTreeMap<String, Duration>,
}

#[derive(Default)]
pub struct Trial {
    pub faults: Vec<Fault>,
    pub coverage: Coverage,
    pub emitted: BTreeSet<String>,
    pub with_mods: Option<Measure>,
    pub without_mods: Option<Measure>,
}

struct Plan<'a> {
    shared: &'a Shared,
    rules: &'a Arc<Rules>,
    seed: u64,
    driver: Driver,
    ticks: u64,
}

impl Plan<'_> {
    fn explain(&self, session: &mut Session, fault: Fault) -> Fault {
        let who = if self.driver == Driver::Bots {
            "--bots"
        } else {
            "--random-input"
        };
        with_replay(
            self.shared,
            session,
            fault.note(format!("with --seed {} {who}", self.seed)),
        )
    }

    /// Plays straight through, drawing now and then, and returns the hashes along the way.
    fn play_watched(&self, session: &mut Session, trial: &mut Trial) -> Result<Vec<u64>, Fault> {
        let mut hashes = Vec::new();
        while session.position() < self.ticks && !(self.driver == Driver::Bots && is_over(session))
        {
            (0..STRIDE).try_for_each(|_| {
                session
                    .step(self.driver)
                    .map(|()| drop(session.take_effects()))
            })?;
            hashes.push(session.hash()?);
            let change = session.draw_checked(0.5)?.1;
            let warnings = session.take_effects().into_iter().filter_map(|effect| {
                if let Effect::Warning(fault) = effect {
                    Some(fault)
                } else {
                    None
                }
            });
            if let Some(fault) = change.into_iter().chain(warnings).next() {
                return Err(fault.error());
            }
        }
        trial.coverage = session.current().coverage();
        trial.emitted = session.current().emitted();
        Ok(hashes)
    }

    /// Plays again with reloads and rewinds, and returns the first tick whose hash is another.
    fn play_disturbed(&self, session: &mut Session, hashes: &[u64]) -> Result<Option<u64>, Fault> {
        for (stretch, &hash) in (0..).zip(hashes) {
            for _ in 0..STRIDE {
                let (here, roll) = (
                    session.position(),
                    xxh3_64_with_seed(&session.position().to_le_bytes(), self.seed),
                );
                // The second stretch always has a reload, for the sake of short matches.
                match roll % 400 {
                    _ if here == STRIDE + self.seed % STRIDE => {
                        session.reload(self.rules.clone())?
                    }
                    0 => session.reload(self.rules.clone())?,
                    1 | 2 => session.seek(here.saturating_sub((roll >> 32) % 150))?,
                    _ => {}
                }
                while session.position() <= here {
                    session.step(self.driver)?;
                    session.take_effects();
                }
            }
            if session.hash()? != hash {
                return Ok(Some((stretch + 1) * STRIDE));
            }
        }
        Ok(None)
    }

    fn vet(&self, trial: &mut Trial) -> Result<(), Fault> {
        let at_load = Match::new(self.rules.clone(), INSTRUMENTED)?.variables();
        let mut watched = begin(self.rules, self.seed, self.driver, INSTRUMENTED)?;
        let hashes = self
            .play_watched(&mut watched, trial)
            .map_err(|fault| self.explain(&mut watched, fault))?;
        let changed = watched
            .current()
            .variables()
            .into_iter()
            .filter(|(name, hash)| at_load.get(name).is_some_and(|old| old != hash));
        let name = |((file, line, name), _): ((String, usize, String), u64)| {
            let message =
                format!("the variable {name} changes during play, but is no part of the match");
            self.rules
                .sources
                .fault_at(&file, line, &message)
                .note("a reload, save or rewind loses it; keep it in state")
        };
        let hidden: Vec<_> = changed.map(name).collect();

        let mut disturbed = begin(self.rules, self.seed, self.driver, VmOptions::default())?;
        let difference = match self.play_disturbed(&mut disturbed, &hashes) {
            Ok(None) => {
                trial.faults.extend(
                    hidden
                        .into_iter()
                        .map(|fault| fault.note("no match went differently for it").warning()),
                );
                return Ok(());
            }
            Ok(Some(tick)) => {
                watched.seek(tick)?;
                let differences = disturbed
                    .snapshot()?
                    .listing()
                    .differences(&watched.snapshot()?.listing());
                format!(
                    "with reloads and rewinds, by tick {tick}: {}",
                    differences.join("; ")
                )
            }
            Err(fault) if hidden.is_empty() => {
                return Err(self.explain(
                    &mut disturbed,
                    fault.note("this happens only with reloads and rewinds"),
                ));
            }
            Err(fault) => format!("with reloads and rewinds: {}", fault.message()),
        };
        let unknown = hidden
            .is_empty()
            .then(|| Fault::new("the match goes differently after a reload or a rewind"));
        trial.faults.extend(
            hidden
                .into_iter()
                .chain(unknown)
                .map(|fault| self.explain(&mut disturbed, fault.note(&difference))),
        );
        Ok(())
    }

    fn measure(&self, rules: &Arc<Rules>) -> Option<Measure> {
        let mut session = begin(rules, self.seed, Driver::Bots, VmOptions::default()).ok()?;
        session.current().set_timing(true);
        while session.position() < self.ticks && !is_over(&session) {
            session.step(Driver::Bots).ok()?;
            session.take_effects();
        }
        let mut spent = BTreeMap::<_, Duration>::new();
        session
            .current()
            .handlers()
            .into_iter()
            .for_each(|handler| *spent.entry(handler.pack).or_default() += handler.spent);
        let outcome = session
            .current()
            .status()
            .outcome
            .as_ref()
            .map_or("unfinished".into(), |outcome| outcome.name.clone());
        Some(Measure {
            outcome,
            ticks: session.position(),
            spent,
        })
    }
}

impl Trial {
    /// `plain` is the game without its mods, if it has any.
    pub fn run(
        shared: &Shared,
        rules: &Arc<Rules>,
        plain: Option<&Arc<Rules>>,
        seed: u64,
        driver: Driver,
        ticks: u64,
    ) -> Self {
        let (plan, mut trial) = (
            Plan {
                shared,
                rules,
                seed,
                driver,
                ticks,
            },
            Self::default(),
        );
        if let Err(fault) = plan.vet(&mut trial) {
            trial.faults.push(fault);
        } else if driver == Driver::Bots {
            (trial.with_mods, trial.without_mods) = (
                plan.measure(rules),
                plain.and_then(|plain| plan.measure(plain)),
            );
        }
        trial
    }
}
