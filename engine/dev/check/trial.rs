//! What `check` finds by playing one seed.

use super::causes::{changed_variables, likely_causes};
use super::findings::{Breakdown, Finding, Symptom};
use super::invariants::Referee;
use super::letters::missing_letters;
use super::playthrough::{INSTRUMENTED, InputRecording, Playthrough, STRIDE};
use super::search::search;
use super::statistics::BotStatistics;
use crate::Fault;
use crate::dev::inspect::Coverage;
use crate::runtime::{Driver, Session};
use crate::script::{Rules, VmOptions};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The findings of one match.
#[derive(Default)]
pub struct Trial {
    /// The error that ended it, where a test may be able to show that.
    pub finding: Option<Finding>,
    /// Its other errors, and its warnings.
    pub faults: Vec<Fault>,
    /// The lines that each of its VMs ran.
    pub coverages: Vec<Coverage>,
    /// The events that it delivered.
    pub emitted: BTreeSet<String>,
    /// How it went, if bots played it and nothing failed.
    pub bots: BotStatistics,
    /// How the same seed then went without the mods.
    pub bots_without_mods: BotStatistics,
}

impl Trial {
    /// Plays a match straight through, and then again with reloads and rewinds. Random input is
    /// chosen by a search first. `unmodded` is the game without its mods, if it has any.
    pub fn run(play: &Playthrough, unmodded: Option<&Arc<Rules>>) -> Self {
        let mut trial = Self::default();
        let result = match play.driver {
            Driver::Bots => trial.vet(play),
            _ => trial.search_and_vet(play),
        };
        match result {
            Err(fault) => match failure_to_start(play) {
                Some(finding) => trial.finding = Some(finding),
                None => trial.faults.push(play.note_on(fault)),
            },
            Ok(Some(finding)) => trial.finding = Some(finding),
            Ok(None) if play.driver == Driver::Bots => {
                trial.bots = measure(play, play.rules);
                if let Some(unmodded) = unmodded {
                    trial.bots_without_mods = measure(play, unmodded);
                }
            }
            Ok(None) => {}
        }
        trial
    }

    fn search_and_vet(&mut self, play: &Playthrough) -> Result<Option<Finding>, Fault> {
        let searched = search(play)?;
        self.coverages.push(searched.coverage);
        self.emitted = searched.emitted;
        if searched.finding.is_some() {
            return Ok(searched.finding);
        }
        let recording = &InputRecording::new(searched.tour, play.rules);
        self.vet(&Playthrough { recording, ..*play })
    }

    /// Fails if the match does not start, or if an invariant changes it.
    fn vet(&mut self, play: &Playthrough) -> Result<Option<Finding>, Fault> {
        let mut straight = play.start(INSTRUMENTED)?;
        let mut referee = Referee::new(play.invariants);
        let played = play.play_and_draw(&mut straight, &mut referee);
        self.faults.append(&mut referee.warnings);
        self.emitted.extend(straight.current().emitted());
        let hashes = match played {
            Ok(hashes) => hashes,
            Err(Breakdown { fault, symptom }) => {
                return Ok(Some(play.finding(vec![fault], symptom, &mut straight)));
            }
        };
        self.faults.extend(straight.current().advice());
        self.faults.extend(missing_letters(straight.current()));
        let variables = changed_variables(straight.current())?;
        if let Err(fault) = straight.announce_closing() {
            let faults = vec![fault.note("as the window closes")];
            let finding = play.finding(faults, Symptom::ScriptError, &mut straight);
            return Ok(Some(finding));
        }
        self.coverages.push(straight.current().coverage());

        let mut disturbed = play.start(VmOptions::default())?;
        let failure = match play.play_disturbed(&mut disturbed, &hashes) {
            Ok(true) => {
                for fault in variables {
                    let fault = fault.note("no match went differently for it");
                    self.faults.push(fault.warning());
                }
                return Ok(None);
            }
            Ok(false) => None,
            Err(failure) => Some(failure),
        };
        refuse_meddling_invariants(play, disturbed.position())?;
        let faults = explain_difference(play, &mut disturbed, failure, variables)?;
        let disturbances = play.disturbances_until(disturbed.position());
        let symptom = Symptom::Difference { disturbances };
        Ok(Some(play.finding(faults, symptom, &mut disturbed)))
    }
}

/// Such a match has no replay, but a test can still show that its seed fails.
fn failure_to_start(play: &Playthrough) -> Option<Finding> {
    let fault = play.start(VmOptions::default()).err()?;
    Some(Finding {
        faults: vec![play.note_on(fault)],
        symptom: Symptom::ScriptError,
        seed: play.seed,
        driver: play.driver,
        steps: Vec::new(),
        position: 0,
    })
}

/// A match that fails is left out. With the mods it has been vetted already, and the game without
/// them is not what is being checked.
fn measure(play: &Playthrough, rules: &Arc<Rules>) -> BotStatistics {
    BotStatistics::measure(rules, play.seed, play.ticks).unwrap_or_default()
}

/// Invariants are tried only in the straight match, so one that writes to `state` shows as a
/// difference by this tick. Fails with the first that does so.
fn refuse_meddling_invariants(play: &Playthrough, tick: u64) -> Result<(), Fault> {
    if play.invariants.is_empty() {
        return Ok(());
    }
    let mut session = play.start(INSTRUMENTED)?;
    let mut referee = Referee::new(play.invariants);
    for position in tick.saturating_sub(STRIDE).max(1)..=tick {
        play.play_to(&mut session, position)?;
        if let Some(fault) = referee.find_meddler(session.current())? {
            return Err(fault.note("an invariant may only look at the match"));
        }
    }
    Ok(())
}

/// Returns at least one fault. `failure` is the error that the disturbed match ended with, if any.
fn explain_difference(
    play: &Playthrough,
    disturbed: &mut Session,
    failure: Option<Fault>,
    variables: Vec<Fault>,
) -> Result<Vec<Fault>, Fault> {
    let mut causes = likely_causes(play, disturbed.position(), variables)?;
    let difference = match failure {
        Some(failure) if causes.is_empty() => {
            let note = "this happens only with reloads and rewinds";
            return Ok(vec![failure.note(note)]);
        }
        Some(failure) => format!("with reloads and rewinds: {}", failure.message()),
        None => describe_difference(play, disturbed)?,
    };
    if causes.is_empty() {
        let message = "the match goes differently after a reload or a rewind";
        causes.push(Fault::new(message));
    }
    let explained = causes.into_iter().map(|cause| cause.note(&difference));
    Ok(explained.collect())
}

/// The straight match is played anew, since a rewind of it would be a disturbance itself.
fn describe_difference(play: &Playthrough, disturbed: &mut Session) -> Result<String, Fault> {
    let tick = disturbed.position();
    let mut straight = play.start(INSTRUMENTED)?;
    let up_to_difference = Playthrough {
        ticks: tick,
        ..*play
    };
    up_to_difference
        .play_and_draw(&mut straight, &mut Referee::new(&[]))
        .map_err(|breakdown| breakdown.fault)?;
    let expected = straight.snapshot()?.listing();
    let differences = disturbed.snapshot()?.listing().differences(&expected);
    let differences = differences.join("; ");
    Ok(format!(
        "with reloads and rewinds, by tick {tick}: {differences}"
    ))
}
