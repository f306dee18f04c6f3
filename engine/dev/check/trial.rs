//! What `check` finds by playing one seed.

use super::causes::{changed_variables, likely_causes};
use super::letters::missing_letters;
use super::playthrough::{INSTRUMENTED, Playthrough};
use super::statistics::BotStatistics;
use crate::Fault;
use crate::dev::headless::attach_replay;
use crate::dev::inspect::Coverage;
use crate::runtime::{DataFolder, Driver, Session};
use crate::script::{Rules, VmOptions};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The findings of one match.
#[derive(Default)]
pub struct Trial {
    /// Its errors and warnings.
    pub faults: Vec<Fault>,
    /// The lines that it ran.
    pub coverage: Coverage,
    /// The events that it delivered.
    pub emitted: BTreeSet<String>,
    /// How it went, if bots played it and nothing failed.
    pub bots: BotStatistics,
    /// How the same seed then went without the mods.
    pub bots_without_mods: BotStatistics,
}

impl Trial {
    /// Plays a match straight through, and then again with reloads and rewinds. `unmodded` is the
    /// game without its mods, if it has any. The replays of errors are written into `failures`.
    pub fn run(play: &Playthrough, unmodded: Option<&Arc<Rules>>, failures: &DataFolder) -> Self {
        let mut trial = Self::default();
        if let Err(fault) = trial.vet(play, failures) {
            trial.faults.push(fault);
        } else if play.driver == Driver::Bots {
            trial.bots = measure(play, play.rules);
            if let Some(unmodded) = unmodded {
                trial.bots_without_mods = measure(play, unmodded);
            }
        }
        trial
    }

    /// Fails if a script does. A match that goes differently is added to the faults.
    fn vet(&mut self, play: &Playthrough, failures: &DataFolder) -> Result<(), Fault> {
        let with_replay = |fault: Fault, session: &mut Session| {
            attach_replay(fault.note(flags_of(play)), session, failures)
        };
        let mut straight = play.start(INSTRUMENTED)?;
        let hashes = play
            .play_and_draw(&mut straight)
            .map_err(|fault| with_replay(fault, &mut straight))?;
        self.emitted = straight.current().emitted();
        self.faults.extend(straight.current().advice());
        self.faults.extend(missing_letters(straight.current()));
        let variables = changed_variables(straight.current())?;
        straight
            .announce_closing()
            .map_err(|fault| fault.note("as the window closes").note(flags_of(play)))?;
        self.coverage = straight.current().coverage();

        let mut disturbed = play.start(VmOptions::default())?;
        match play.play_disturbed(&mut disturbed, &hashes) {
            Ok(true) => {
                for fault in variables {
                    let fault = fault.note("no match went differently for it");
                    self.faults.push(fault.warning());
                }
            }
            Ok(false) => {
                let difference = describe_difference(play, &mut disturbed)?;
                let mut causes = likely_causes(play, disturbed.position(), variables)?;
                if causes.is_empty() {
                    let message = "the match goes differently after a reload or a rewind";
                    causes.push(Fault::new(message));
                }
                for cause in causes {
                    let fault = with_replay(cause.note(&difference), &mut disturbed);
                    self.faults.push(fault);
                }
            }
            Err(failure) => {
                let causes = likely_causes(play, disturbed.position(), variables)?;
                if causes.is_empty() {
                    let fault = failure.note("this happens only with reloads and rewinds");
                    return Err(with_replay(fault, &mut disturbed));
                }
                let difference = format!("with reloads and rewinds: {}", failure.message());
                for cause in causes {
                    let fault = with_replay(cause.note(&difference), &mut disturbed);
                    self.faults.push(fault);
                }
            }
        }
        Ok(())
    }
}

/// A match that fails is left out. With the mods it has been vetted already, and the game without
/// them is not what is being checked.
fn measure(play: &Playthrough, rules: &Arc<Rules>) -> BotStatistics {
    BotStatistics::measure(rules, play.seed, play.ticks).unwrap_or_default()
}

/// The flags of `run` that play the same match.
fn flags_of(play: &Playthrough) -> String {
    let players = match play.driver {
        Driver::Bots => "--bots",
        _ => "--random-input",
    };
    format!("with --seed {} {players}", play.seed)
}

/// The straight match is played anew, since a rewind of it would be a disturbance itself.
fn describe_difference(play: &Playthrough, disturbed: &mut Session) -> Result<String, Fault> {
    let tick = disturbed.position();
    let mut straight = play.start(INSTRUMENTED)?;
    let up_to_difference = Playthrough {
        ticks: tick,
        ..*play
    };
    up_to_difference.play_and_draw(&mut straight)?;
    let expected = straight.snapshot()?.listing();
    let differences = disturbed.snapshot()?.listing().differences(&expected);
    let differences = differences.join("; ");
    Ok(format!(
        "with reloads and rewinds, by tick {tick}: {differences}"
    ))
}
