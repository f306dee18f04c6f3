//! `gridwright replay`.

use crate::ending::Status;
use crate::options::{SharedArgs, check_ending};
use crate::questions::QuestionArgs;
use crate::{output, play};
use anyhow::Result;
use clap::Args;
use gridwright::Fault;
use gridwright::internal::{
    OnDifference, Opening, PictureStyle, Plan, PostMortem, Replay, Rules, Selection, Session,
    Summary, save_gif, write_test,
};
use std::path::{Path, PathBuf};

/// Watch a replay, verify it, question it, or turn it into a test or a GIF
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright replay match.gwreplay
  gridwright replay match.gwreplay --headless --current
  gridwright replay match.gwreplay --who state.score
  gridwright replay match.gwreplay --gif match.gif --scale 2
  gridwright replay match.gwreplay --to-test --seconds 5")]
pub struct ReplayCommand {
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
    /// Write its last stretch as an animated GIF, with no window
    #[arg(long, value_name = "FILE", conflicts_with_all = ["headless", "to_test", "QuestionArgs"])]
    gif: Option<PathBuf>,
    /// Make the GIF so many times as large as the game's screen, from 1 to 16
    #[arg(long, value_name = "N", default_value_t = 1, requires = "gif")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: u32,
    /// Show the game's texts in the GIF in this one of its languages
    #[arg(long, value_name = "CODE", requires = "gif")]
    language: Option<String>,
    /// How long a stretch --to-test or --gif takes
    #[arg(long, default_value_t = 10, value_name = "N")]
    seconds: u64,
    #[command(flatten)]
    question: QuestionArgs,
    /// With --headless, end with a line of JSON; with a question, answer in lines of JSON
    #[arg(long)]
    json: bool,
}

impl ReplayCommand {
    /// Does what the flags ask. Fails if the replay is unreadable or does not verify.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        let replay = Replay::read(&self.file)?;
        let mut selection = replay.selection()?;
        selection.mods.extend(shared.mods.iter().cloned());
        selection.overrides.extend(shared.values.iter().cloned());
        let mut session = self.open(shared, &replay, &selection)?;
        if let Some(file) = &self.to_test {
            self.write_test(shared, &mut session, file.as_deref())
        } else if let Some(file) = &self.gif {
            self.write_gif(&mut session, file)
        } else if self.question.is_given() {
            self.question.answer(&session, self.json)
        } else if self.headless {
            self.verify(&mut session)
        } else {
            let plan = Plan {
                selection,
                session: Some(session),
                ..Plan::default()
            };
            play::show_window(shared, Opening::Play(plan.into()))
        }
    }

    fn open(&self, shared: &SharedArgs, replay: &Replay, selection: &Selection) -> Result<Session> {
        if !self.current {
            let is_watched = !self.headless && self.to_test.is_none() && !self.question.is_given();
            let on_difference = if is_watched {
                OnDifference::GoOn
            } else {
                OnDifference::Fail
            };
            return Ok(replay.open_with(on_difference)?);
        }
        let rules = Rules::new(shared.project()?.load(selection)?)?;
        if self.headless {
            return Ok(replay.compare(rules)?);
        }
        if let Err(difference) = replay.compare(rules.clone()) {
            output::tell(difference.warning());
        }
        Ok(replay.open_under(rules)?)
    }

    fn write_test(
        &self,
        shared: &SharedArgs,
        session: &mut Session,
        file: Option<&Path>,
    ) -> Result<Status> {
        let ticks_per_second = session.rules().content.game.ticks_per_second;
        let ticks = self.seconds.saturating_mul(ticks_per_second.into());
        let end = *session.span().end();
        let stretch = end.saturating_sub(ticks)..end;
        let path = write_test(session, stretch, &shared.root()?, file)?;
        output::print(path.display());
        Ok(Status::Success)
    }

    fn write_gif(&self, session: &mut Session, file: &Path) -> Result<Status> {
        check_ending(file, "gif")?;
        if let Some(code) = &self.language {
            let languages = &session.rules().content.languages;
            languages.find(code).map_err(Fault::new)?;
        }
        let style = PictureStyle::new(self.scale, self.language.clone());
        let end = *session.span().end();
        for warning in save_gif(session, end, self.seconds, &style, file)? {
            output::tell(warning);
        }
        output::print(file.display());
        Ok(Status::Success)
    }

    /// It goes on to the end after a pipe has closed, since the exit status is its verdict.
    fn verify(&self, session: &mut Session) -> Result<Status> {
        while !session.is_at_end() {
            let result = session.advance();
            output::print_effects(session.take_effects());
            if let Err(fault) = result {
                let fault = PostMortem::of(session, fault).examine_quickly();
                let note = format!("while playing {}", self.file.display());
                return Err(fault.note(note).into());
            }
        }
        // A failure while drawing ends its replay.
        session.draw(0.0)?;
        output::print_summary(&Summary::of(session)?, self.json);
        Ok(Status::Success)
    }
}
