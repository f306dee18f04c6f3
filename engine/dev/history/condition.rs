//! A Lua expression that is asked of a match, and finding where it becomes true.

use super::finding::{Finding, Probe};
use crate::{
    Fault,
    content::Source,
    luau::Bytecode,
    runtime::Retrace,
    script::{
        Effect, Match, compile,
        convert::Read,
        host::{GAME, Lua, Phase},
    },
};

const CHUNK: &str = "condition";

/// Scripts get these words when they use the API to change a match that they may only read.
const REFUSAL: &str = "may not change the match";

/// An expression such as `state.lives < 2`. It is only ever asked of a copy of the match.
#[derive(Clone)]
pub struct Condition {
    text: String,
    bytecode: Bytecode,
}

/// What a condition makes of a match.
#[derive(Clone, PartialEq)]
pub(super) enum Truth {
    Holds,
    Fails,
    /// It has raised this error, as `state.boss.health < 3` does until there is a boss.
    Unknown(String),
}

impl Condition {
    /// Compiles it. Fails unless it is one expression.
    pub fn new(text: &str) -> Result<Self, Fault> {
        let source = Source {
            path: CHUNK.into(),
            pack: String::new(),
            text: format!("return {text}"),
        };
        let advice = "a condition is a Lua expression, such as state.lives == 0";
        let refuse =
            |cause: &str| Fault::new(format!("{text:?} is not a condition: {cause}")).note(advice);
        if text.trim().is_empty() {
            return Err(refuse("it is empty"));
        }
        Ok(Self {
            text: text.trim().into(),
            bytecode: compile(&source, false).map_err(|fault| refuse(fault.message()))?,
        })
    }

    /// Returns it as it was typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Asks it of a match. Fails if it passes a limit, or calls what would change the match. A
    /// write to a table goes unnoticed.
    pub(super) fn ask(&self, game: &Match) -> Result<Truth, Fault> {
        // Only a fresh tick may take as long as the history's do.
        let budget = game.host().budget.get();
        game.set_replaying(false);
        let answer = game.run_scripts(|lua| lua.preserving_identities(|lua| self.run(lua)));
        game.host().budget.set(budget);

        let answer = answer.map_err(|fault| self.failure(fault.message()))?;
        let is_refused = matches!(&answer, Truth::Unknown(cause) if cause.contains(REFUSAL));
        let effects = game.take_effects();
        if is_refused || effects.iter().any(is_undone_write) {
            return Err(self.meddling());
        }
        Ok(answer)
    }

    /// As [`Self::ask`], but it also fails if the match is not as it was afterwards.
    pub(super) fn ask_carefully(&self, game: &Match) -> Result<Truth, Fault> {
        let before = game.snapshot()?.hash();
        let answer = self.ask(game)?;
        if !game.snapshot().is_ok_and(|after| after.hash() == before) {
            return Err(self.meddling());
        }
        Ok(answer)
    }

    fn run(&self, lua: &mut Lua) -> Read<Truth> {
        let host = lua.host();
        let _phase = host.enter(Phase::Drawing);
        let globals = lua.fetch_table(&host.modules.borrow().globals[GAME]);
        let function = lua.load(CHUNK, &self.bytecode, globals)?;
        let [has_run, result] = lua.call(lua.get(globals, "pcall"), &[function.into()]);
        if !has_run.is_truthy() {
            let cause = result.as_str().unwrap_or("it raised a value as an error");
            let cause = cause.trim_start_matches(&format!("{CHUNK}:1: "));
            return Ok(Truth::Unknown(cause.into()));
        }
        Ok(if result.is_truthy() {
            Truth::Holds
        } else {
            Truth::Fails
        })
    }

    pub(super) fn failure(&self, cause: &str) -> Fault {
        Fault::new(format!("the condition {} fails: {cause}", self.text))
    }

    fn meddling(&self) -> Fault {
        let message = format!("the condition {} tries to change the match", self.text);
        Fault::new(message).note("a condition may only read; the match is as it was")
    }
}

fn is_undone_write(effect: &Effect) -> bool {
    matches!(effect, Effect::Warning(fault) if fault.message().ends_with("which is undone"))
}

/// The probe for the steps after which a condition holds, and before which it did not.
pub struct ConditionProbe {
    condition: Condition,
    last: Option<Truth>,
    has_run: bool,
}

impl ConditionProbe {
    pub fn new(condition: Condition) -> Self {
        Self {
            condition,
            last: None,
            has_run: false,
        }
    }

    /// Returns whether it has become true.
    fn ask(&mut self, game: &Match) -> Result<bool, Fault> {
        let truth = if self.has_run {
            self.condition.ask(game)?
        } else {
            self.condition.ask_carefully(game)?
        };
        self.has_run |= !matches!(truth, Truth::Unknown(_));
        let is_news = truth == Truth::Holds && self.last != Some(Truth::Holds);
        self.last = Some(truth);
        Ok(is_news)
    }

    /// Fails if the match is not the one that the history gives with no condition asked of it.
    fn check_untouched(&self, retrace: &Retrace, position: u64) -> Result<(), Fault> {
        let mut clean = retrace.another()?;
        clean.go_before(position + 1)?;
        let expected = clean.game().snapshot()?.hash();
        let now = retrace.game().snapshot();
        if !now.is_ok_and(|now| now.hash() == expected) {
            return Err(self.condition.meddling());
        }
        Ok(())
    }
}

impl Probe for ConditionProbe {
    fn begin(&mut self, retrace: &Retrace) -> Result<(), Fault> {
        self.last = None;
        if retrace.has_match() {
            self.ask(retrace.game())?;
        }
        Ok(())
    }

    fn step(&mut self, retrace: &mut Retrace, found: &mut Vec<Finding>) -> Result<(), Fault> {
        let position = retrace.next_position().unwrap_or_default();
        if let Err(fault) = retrace.step(|_| {}) {
            // If the step is good with no condition asked, then the condition has spoiled it.
            let is_good = retrace.another()?.go_before(position + 1).is_ok();
            return Err(if is_good {
                self.condition.meddling()
            } else {
                fault
            });
        }
        if self.ask(retrace.game())? {
            found.push(Finding {
                tick: retrace.game().world().tick,
                summary: format!("{} becomes true", self.condition.text),
                ..Finding::default()
            });
        }
        Ok(())
    }

    fn end(&mut self, retrace: &Retrace) -> Result<(), Fault> {
        let is_between_ticks = retrace.next_position() != Some(retrace.position());
        if retrace.has_match() && is_between_ticks {
            self.check_untouched(retrace, retrace.position())?;
        }
        Ok(())
    }

    fn explain_nothing(&mut self, _: &Retrace) -> Result<(), Fault> {
        match &self.last {
            Some(Truth::Unknown(cause)) if !self.has_run => Err(self.condition.failure(cause)),
            _ => Ok(()),
        }
    }
}
