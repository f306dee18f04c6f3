//! The ways in which `check` plays one match.

use crate::Fault;
use crate::dev::headless::{RunPlan, new_match};
use crate::dev::inspect::Inspector;
use crate::runtime::{Driver, Session};
use crate::script::{Effect, MachineCode, Rules, VmOptions};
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
pub struct Playthrough<'a> {
    /// The game and its mods.
    pub rules: &'a Arc<Rules>,
    /// The match's seed, which also chooses the reloads and rewinds.
    pub seed: u64,
    /// Bots or random input.
    pub driver: Driver,
    /// Its length, unless bots finish it sooner.
    pub ticks: u64,
    /// The codes of the languages that its frames are drawn in, by turns.
    pub languages: &'a [String],
}

impl Playthrough<'_> {
    /// Starts the match. Fails if a script does.
    pub fn start(&self, options: VmOptions) -> Result<Session, Fault> {
        new_match(self.rules, self.seed, self.driver, options)
    }

    /// Plays up to a position, and drops the effects. Fails if a script does.
    pub fn play_to(&self, session: &mut Session, position: u64) -> Result<(), Fault> {
        while session.position() < position {
            session.step(self.driver)?;
            session.take_effects();
        }
        Ok(())
    }

    /// Plays straight through, and returns the hash after each stride.
    ///
    /// Fails if a script does, or if drawing changes the match or gives a warning.
    pub fn play_and_draw(&self, session: &mut Session) -> Result<Vec<u64>, Fault> {
        let plan = RunPlan {
            driver: self.driver,
            ticks: Some(self.ticks),
            // Random input goes on to try the menus that follow an outcome.
            plays_on: self.driver != Driver::Bots,
        };
        let mut hashes = Vec::new();
        while !plan.is_done(session) {
            self.play_to(session, session.position() + STRIDE)?;
            hashes.push(session.hash()?);
            let turn = self.languages.iter().cycle().nth(hashes.len());
            session.current().host().viewer.borrow_mut().languages = Vec::from_iter(turn.cloned());
            if let (_, Some(change)) = session.draw_checked(0.5)? {
                return Err(change.error());
            }
            for effect in session.take_effects() {
                if let Effect::Warning(fault) = effect
                    && !session.current().advice().contains(&fault)
                {
                    return Err(fault.error());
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
                self.disturb(session)?;
                self.play_to(session, position + 1)?;
            }
            if session.hash()? != hash {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn disturb(&self, session: &mut Session) -> Result<(), Fault> {
        let position = session.position();
        let roll = xxh3_64_with_seed(&position.to_le_bytes(), self.seed);
        // The second stride always has a reload, for the sake of short matches.
        if position == STRIDE + self.seed % STRIDE {
            return session.reload(self.rules.clone());
        }
        match roll % DISTURBANCE_TICKS {
            0 => session.reload(self.rules.clone()),
            1 | 2 => {
                let distance = (roll >> 32) % REWIND_TICKS_LIMIT;
                session.seek(position.saturating_sub(distance))
            }
            _ => Ok(()),
        }
    }
}
