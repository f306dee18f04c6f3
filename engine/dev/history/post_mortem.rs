//! Making a failure happen again, to learn what the first time could not tell.
//!
//! Scripts usually run without their variables' names, and as machine code, which has no locals to
//! read. So they pay nothing for this until they fail.

use super::{
    examiner::Examiner,
    search::{Question, Reach, Search},
    suspects::{Suspect, SuspectOrigin},
};
use crate::{
    Fault,
    runtime::{Driver, Past, Retrace, Session, Start},
    script::{MachineCode, Profile, Rules, VmOptions},
};
use std::{rc::Rc, sync::Arc};

/// A mod's write to a field that the failing line reads is looked for this far back.
const TICKS_SEARCHED: u64 = 600;
const MOST_SUSPECTS: usize = 3;

const INSTRUMENTED: VmOptions = VmOptions {
    instrumented: true,
    machine_code: MachineCode::Never,
    observer: None,
};

/// What was being done when a script failed.
enum Attempt {
    /// Playing the tick that leads to a position.
    Tick { past: Past, position: u64 },
    /// Drawing the match as it is at a position.
    Draw { past: Past, position: u64 },
    /// Loading the scripts, and starting a match or moving one to them.
    Start { rules: Arc<Rules>, start: Start },
}

/// A fault, with all that is needed to make it happen again. It can go to another thread.
pub struct PostMortem {
    fault: Fault,
    attempt: Attempt,
}

impl PostMortem {
    /// For the fault that a session waits on, or else for one from drawing its match.
    pub fn of(session: &Session, fault: Fault) -> Self {
        let (past, position) = (Past::of(session), session.position());
        let attempt = if session.failure().is_some() {
            let position = position + 1;
            Attempt::Tick { past, position }
        } else {
            Attempt::Draw { past, position }
        };
        Self { fault, attempt }
    }

    /// For a fault from loading scripts, or from beginning a match under them.
    pub fn of_start(rules: Arc<Rules>, start: Start, fault: Fault) -> Self {
        let attempt = Attempt::Start { rules, start };
        Self { fault, attempt }
    }

    /// For a fault from starting a match with an empty profile.
    pub fn of_new_match(rules: &Arc<Rules>, seed: u64, driver: Driver, fault: Fault) -> Self {
        let start = Start::New {
            seed,
            profile: Profile::new(),
            input: driver.seating().input(&rules.content.game),
        };
        Self::of_start(rules.clone(), start, fault)
    }

    /// As [`Self::examine`], for someone who is waiting. A limit is not run into a second time.
    pub fn examine_quickly(self) -> Fault {
        if self.fault.is_past_limit() {
            return self.fault;
        }
        self.examine()
    }

    /// Returns the fault with each call's locals, and led by the line of a mod that has caused it
    /// from afar. If it does not happen again, it is returned as it was.
    pub fn examine(self) -> Fault {
        let again = match &self.attempt {
            _ if self.fault.file().is_none() => None,
            Attempt::Tick { past, position } => self.play_again(past, *position),
            Attempt::Draw { past, position } => draw_again(past, *position),
            Attempt::Start { rules, start } => {
                let options = VmOptions {
                    observer: Some(Examiner::observer),
                    ..INSTRUMENTED
                };
                Session::new(rules.clone(), start.clone(), options).err()
            }
        };
        match again {
            Some(again) => self.fault.with_details_of(again),
            None => self.fault,
        }
    }

    fn play_again(&self, past: &Past, position: u64) -> Option<Fault> {
        let mut retrace = retrace_before(past, position)?;
        let examiner = Rc::new(Examiner::default());
        let is_past_limit = self.fault.is_past_limit();
        examiner.is_hurried.set(is_past_limit);
        let result = retrace.step(|game| {
            game.set_replaying(!is_past_limit);
            game.host().observer.replace(Some(examiner.clone()));
        });
        let rules = retrace.game().rules();
        Some(lead_with_writer(
            result.err()?,
            &examiner,
            rules,
            past,
            position,
        ))
    }
}

fn retrace_before(past: &Past, position: u64) -> Option<Retrace> {
    let mut retrace = Retrace::new(past.clone(), INSTRUMENTED).ok()?;
    retrace.go_before(position).ok()?;
    Some(retrace)
}

fn draw_again(past: &Past, position: u64) -> Option<Fault> {
    let retrace = retrace_before(past, position + 1)?;
    let game = retrace.game();
    let examiner = Rc::new(Examiner::default());
    game.set_replaying(false);
    game.host().observer.replace(Some(examiner.clone()));
    let fault = game.draw(0.0).err()?;
    Some(lead_with_writer(
        fault,
        &examiner,
        game.rules(),
        past,
        position,
    ))
}

fn lead_with_writer(
    fault: Fault,
    examiner: &Examiner,
    rules: &Rules,
    past: &Past,
    position: u64,
) -> Fault {
    if fault.is_past_limit() {
        return fault;
    }
    let suspects = examiner.suspects.take();
    let mut suspects = suspects.iter().take(MOST_SUSPECTS);
    match suspects.find_map(|suspect| find_mods_write(suspect, rules, past, position)) {
        Some(lead) => fault.led_by(lead),
        None => fault,
    }
}

/// Returns the line that last wrote a field, if that is a mod's.
fn find_mods_write(suspect: &Suspect, rules: &Rules, past: &Past, position: u64) -> Option<Fault> {
    let SuspectOrigin::Field(path) = &suspect.origin else {
        return None;
    };
    let earliest = position.saturating_sub(TICKS_SEARCHED);
    let search = Search {
        past: past.clone(),
        question: Question::Field(path.clone()),
        reach: Reach::Latest,
        position,
        earliest: earliest.max(*past.span().start()),
    };
    let mut last = None;
    let result = search.run(&mut |change| last = Some(change), &mut |_| true);
    let change = result.ok().and(last)?;
    let line = change.lines.iter().rfind(|line| line.is_in_mod)?;
    let Suspect { name, value, .. } = suspect;
    let label = format!(
        "this made {name} {value} in tick {}, and the failing code reads that",
        change.tick
    );
    Some(rules.sources.fault_at(&line.file, line.line, &label))
}
