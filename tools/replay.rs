//! `gridwright replay`.

use crate::{
    Outcome,
    options::Shared,
    run::{closing_line, print_effects, summary},
    say, warn,
};
use clap::Args;
use gridwright::internal::{self, Opening, Plan, Rules, write_test};
use std::path::PathBuf;

/// Watch a replay, verify it, or turn it into a test
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright replay match.gwreplay
  gridwright replay match.gwreplay --headless --current
  gridwright replay match.gwreplay --to-test --seconds 5")]
pub struct Replay {
    file: PathBuf,
    /// Play it without a window, and check its hashes
    #[arg(long)]
    headless: bool,
    /// Play it under today's files instead of its own, and name the first tick that differs
    #[arg(long)]
    current: bool,
    /// Write its last stretch as a script test [default: among the game's tests]
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    to_test: Option<Option<PathBuf>>,
    /// How long a stretch --to-test takes
    #[arg(long, default_value_t = 10, value_name = "N")]
    seconds: u64,
    /// With --headless, end with a line of JSON
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn run(self, shared: &Shared) -> Outcome {
        let replay = internal::Replay::read(&self.file)?;
        let mut selection = replay.selection()?;
        selection.mods.extend(shared.mods.iter().cloned());
        selection.overrides.extend(shared.values.iter().cloned());
        let today = self
            .current
            .then(|| Rules::new(shared.project()?.load(&selection)?))
            .transpose()?;
        let mut session = match today {
            Some(rules) if self.headless => replay.compare(rules)?,
            Some(rules) => {
                replay
                    .compare(rules.clone())
                    .inspect_err(|difference| warn(&difference.clone().warning()))
                    .ok();
                replay.open_under(rules)?
            }
            None => replay.open()?,
        };
        if let Some(file) = &self.to_test {
            let end = *session.span().end();
            let ticks = self
                .seconds
                .saturating_mul(session.rules().content.game.ticks_per_second.into());
            let path = write_test(
                &mut session,
                end.saturating_sub(ticks)..end,
                &shared.root()?,
                file.as_deref(),
            )?;
            say(path.display());
            return Ok(true);
        }
        if !self.headless {
            let plan = Plan {
                selection,
                session: Some(session),
                ..Plan::default()
            };
            return crate::play::open(shared, Opening::Play(plan.into()));
        }
        while !session.is_at_end() {
            let result = session.advance();
            print_effects(&mut session, say);
            result.map_err(|fault| fault.note(format!("while playing {}", self.file.display())))?;
        }
        // A failure while drawing ends its replay.
        session.draw(0.0)?;
        say(closing_line(&summary(&mut session)?, self.json));
        Ok(true)
    }
}
