//! The ways in which `check` plays one match.

use super::findings::{Breakdown, Finding, Symptom};
use super::invariants::{InvariantFile, Referee};
use super::steps::{Hands, TestStep};
use crate::Fault;
use crate::dev::headless::{RunPlan, attach_replay, new_match};
use crate::dev::inspect::Inspector;
use crate::runtime::{DataFolder, Driver, Session};
use crate::script::{Effect, MachineCode, Rules, VmOptions};
use crate::sim::Input;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The interpreter, with line counts and the names of variables.
pub const INSTRUMENTED: VmOptions = VmOptions {
    instrumented: true,
    machine_code: MachineCode::Never,
    observer: Some(Inspector::observer),
};
/// Ticks between the frames that are drawn, and between the hashes that are compared.
pub const STRIDE: u64 = 13;
/// On average, so many ticks have one reload and two rewinds among them.
const DISTURBANCE_TICKS: u64 = 400;
const REWIND_TICKS_LIMIT: u64 = 150;

/// One match: it goes the same way every time, if the scripts are sound.
#[derive(Clone, Copy)]
pub struct Playthrough<'a> {
    /// The game and its mods.
    pub rules: &'a Arc<Rules>,
    /// The match's seed, which also chooses the reloads and rewinds.
    pub seed: u64,
    /// Bots, or random input.
    pub driver: Driver,
    /// The random input, which the search has chosen. After its end, nobody does anything new.
    pub recording: &'a InputRecording,
    /// Its length, unless bots finish it sooner.
    pub ticks: u64,
    /// The codes of the languages that its frames are drawn in, by turns.
    pub languages: &'a [String],
    /// The files whose invariants must hold.
    pub invariants: &'a [InvariantFile],
    /// Where the replays of errors are written.
    pub failures: &'a DataFolder,
}

/// Some steps, and the input that they give in each tick.
#[derive(Default)]
pub struct InputRecording {
    steps: Vec<TestStep>,
    /// The last is that of every later tick too.
    tape: Vec<Input>,
}

impl InputRecording {
    pub fn new(steps: Vec<TestStep>, rules: &Rules) -> Self {
        let mut hands = Hands::new(Driver::Random, &rules.content.game);
        let mut tape = Vec::new();
        for &step in steps.iter().chain(&[TestStep::Wait(2)]) {
            hands.take(step, &mut tape);
        }
        Self { steps, tape }
    }

    fn input_after(&self, position: u64) -> Option<&Input> {
        self.tape.get(position as usize).or(self.tape.last())
    }
}

impl Playthrough<'_> {
    /// Starts the match. Fails if a script does.
    pub fn start(&self, options: VmOptions) -> Result<Session, Fault> {
        new_match(self.rules, self.seed, self.driver, options)
    }

    /// Plays up to a position, and drops the effects. Fails if a script does.
    pub fn play_to(&self, session: &mut Session, position: u64) -> Result<(), Fault> {
        while session.position() < position {
            match self.recording.input_after(session.position()) {
                Some(input) if session.is_at_end() => session.tick(input)?,
                _ => session.step(self.driver)?,
            }
            session.take_effects();
        }
        Ok(())
    }

    /// Plays up to a position, and tries the invariants after each tick. Fails if a script does, or
    /// if an invariant is broken.
    pub fn play_judged(
        &self,
        session: &mut Session,
        referee: &mut Referee,
        position: u64,
    ) -> Result<(), Breakdown> {
        for next in session.position() + 1..=position {
            self.play_to(session, next)?;
            referee.judge(session.current())?;
            session.current().take_effects();
        }
        Ok(())
    }

    /// Makes a finding of what has gone wrong in a session, and writes its replay.
    pub fn finding(&self, faults: Vec<Fault>, symptom: Symptom, session: &mut Session) -> Finding {
        let with_replay = |fault| attach_replay(self.note_on(fault), session, self.failures);
        Finding {
            faults: faults.into_iter().map(with_replay).collect(),
            symptom,
            seed: self.seed,
            driver: self.driver,
            steps: self.recording.steps.clone(),
            position: session.position(),
        }
    }

    /// Notes on a fault which match it is of.
    pub fn note_on(&self, fault: Fault) -> Fault {
        fault.note(match self.driver {
            Driver::Bots => format!("with --seed {} --bots", self.seed),
            _ => format!("with the random play of --seeds {}", self.seed),
        })
    }

    /// Plays straight through, and returns the hash after each stride.
    ///
    /// Fails if a script does, if an invariant is broken, or if drawing changes the match or gives
    /// a warning.
    pub fn play_and_draw(
        &self,
        session: &mut Session,
        referee: &mut Referee,
    ) -> Result<Vec<u64>, Breakdown> {
        let plan = RunPlan {
            driver: self.driver,
            ticks: Some(self.ticks),
            // Random input goes on to try the menus that follow an outcome.
            plays_on: self.driver != Driver::Bots,
        };
        let mut hashes = Vec::new();
        while !plan.is_done(session) {
            self.play_judged(session, referee, session.position() + STRIDE)?;
            hashes.push(session.hash()?);
            let turn = self.languages.iter().cycle().nth(hashes.len());
            session.current().host().viewer.borrow_mut().languages = Vec::from_iter(turn.cloned());
            if let (_, Some(change)) = session.draw_checked(0.5)? {
                let (fault, symptom) = (change.error(), Symptom::DrawingChanges);
                return Err(Breakdown { fault, symptom });
            }
            for effect in session.take_effects() {
                if let Effect::Warning(fault) = effect
                    && !session.current().advice().contains(&fault)
                {
                    return Err(fault.error().into());
                }
            }
        }
        Ok(hashes)
    }

    /// Plays with reloads and rewinds, and stops after the first stride whose hash is not among
    /// `hashes` at its place. Returns whether all were. Fails if a script does.
    pub fn play_disturbed(&self, session: &mut Session, hashes: &[u64]) -> Result<bool, Fault> {
        for &hash in hashes {
            let start = session.position();
            for position in start..start + STRIDE {
                match self.disturbance_at(position) {
                    Some(Disturbance::Reload) => session.reload(self.rules.clone())?,
                    Some(Disturbance::Rewind { to }) => session.seek(to)?,
                    None => {}
                }
                self.play_to(session, position + 1)?;
            }
            if session.hash()? != hash {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns the positions of the reloads up to a position, and those that its rewinds go to.
    pub fn disturbances_until(&self, end: u64) -> Vec<u64> {
        let place = |position| match self.disturbance_at(position)? {
            Disturbance::Reload => Some(position),
            Disturbance::Rewind { to } => Some(to),
        };
        (0..=end).filter_map(place).collect()
    }

    fn disturbance_at(&self, position: u64) -> Option<Disturbance> {
        // The second stride always has a reload, for the sake of short matches.
        if position == STRIDE + self.seed % STRIDE {
            return Some(Disturbance::Reload);
        }
        let roll = xxh3_64_with_seed(&position.to_le_bytes(), self.seed);
        match roll % DISTURBANCE_TICKS {
            0 => Some(Disturbance::Reload),
            1 | 2 => {
                let to = position.saturating_sub((roll >> 32) % REWIND_TICKS_LIMIT);
                Some(Disturbance::Rewind { to })
            }
            _ => None,
        }
    }
}

enum Disturbance {
    Reload,
    Rewind { to: u64 },
}
