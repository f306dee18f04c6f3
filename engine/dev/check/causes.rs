//! Finding out why a match went differently.

use super::holes::{ListWithHoles, lists_with_holes};
use super::playthrough::{INSTRUMENTED, Playthrough, STRIDE};
use super::sharing::table_shared_with_a_module;
use crate::Fault;
use crate::script::{Match, VmOptions};

/// So many lists with holes are named at most.
const MOST_LISTS: usize = 3;

/// Names the modules' variables that are not as they were when the scripts had just loaded. The
/// match must be instrumented. Fails if the scripts do not load again.
pub fn changed_variables(game: &Match) -> Result<Vec<Fault>, Fault> {
    let rules = game.rules();
    let at_load = Match::new(rules.clone(), INSTRUMENTED)?.variables();
    let mut faults = Vec::new();
    for (variable, hash) in game.variables() {
        if at_load.get(&variable).is_none_or(|&old| old == hash) {
            continue;
        }
        let (file, line, name) = variable;
        let message =
            format!("the variable {name} changes during play, but is no part of the match");
        let fault = rules.sources.fault_at(&file, line, &message);
        faults.push(fault.note("a reload, save or rewind loses it; keep it in state"));
    }
    Ok(faults)
}

/// Returns the likely reasons why a match had gone differently by a tick, if any can be found.
/// `variables` is from [`changed_variables`]. Fails if the match cannot be played to that tick.
pub fn likely_causes(
    play: &Playthrough,
    tick: u64,
    variables: Vec<Fault>,
) -> Result<Vec<Fault>, Fault> {
    let hash_with = |options| {
        let mut session = play.start(options)?;
        play.play_to(&mut session, tick)?;
        session.hash()
    };
    if let Some(cause) = compare_undisturbed(hash_with)? {
        return Ok(vec![cause]);
    }

    // The last hashes that agreed are at most a stride back.
    let suspect_ticks = tick.saturating_sub(STRIDE)..=tick;
    let mut causes = variables;
    if causes.is_empty()
        && let Some(cause) = table_shared_with_a_module(play, suspect_ticks.clone())?
    {
        causes.push(cause);
    }
    let mut lists = lists_with_holes(play, suspect_ticks)?;
    // A table with sparse keys does no harm unless something takes its length.
    if !causes.is_empty() || lists.iter().any(ListWithHoles::is_measured) {
        lists.retain(ListWithHoles::is_measured);
    }
    for list in lists.iter().take(MOST_LISTS) {
        causes.push(list.fault(&play.rules.sources));
    }
    Ok(causes)
}

/// Finds the differences that need no reload or rewind. `hash_with` plays the match straight.
fn compare_undisturbed(
    hash_with: impl Fn(VmOptions) -> Result<u64, Fault>,
) -> Result<Option<Fault>, Fault> {
    let interpreted = Ok(hash_with(INSTRUMENTED)?);
    if hash_with(VmOptions::default()) == interpreted {
        return Ok(None);
    }
    let cause = if hash_with(INSTRUMENTED) == interpreted {
        Fault::new("the match goes differently as machine code than in the interpreter")
            .note("this is a fault of the engine; GRIDWRIGHT_INTERPRET=1 keeps `run` from it")
    } else {
        Fault::new("the match goes differently each time, even with no reload or rewind")
            .note("a script may rely on the order of keys that are tables or functions")
    };
    Ok(Some(cause))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::MachineCode;
    use std::cell::Cell;

    fn verdict(hash_with: impl Fn(VmOptions) -> Result<u64, Fault>) -> String {
        match compare_undisturbed(hash_with).unwrap() {
            Some(cause) => cause.message().into(),
            None => "the same".into(),
        }
    }

    #[test]
    fn machine_code_is_blamed_only_when_the_interpreter_agrees_with_itself() {
        assert_eq!(verdict(|_| Ok(7)), "the same");

        let by_mode =
            |options: VmOptions| Ok(u64::from(options.machine_code == MachineCode::Never));
        assert!(verdict(by_mode).contains("as machine code"));

        let runs = Cell::new(0);
        let by_run = |_| Ok(runs.replace(runs.get() + 1));
        assert!(verdict(by_run).contains("each time"));
    }

    #[test]
    fn machine_code_is_blamed_for_a_failure_that_the_interpreter_does_not_have() {
        let fails_natively = |options: VmOptions| {
            if options.machine_code == MachineCode::Never {
                Ok(7)
            } else {
                Err(Fault::new("a script failed"))
            }
        };
        assert!(verdict(fails_natively).contains("as machine code"));
    }
}
