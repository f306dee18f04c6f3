//! The flags of `gridwright replay` that ask about a match's past.

use crate::ending::{self, Status};
use crate::output;
use anyhow::Result;
use clap::Args;
use gridwright::internal::{Condition, FieldPath, Finding, Question, Reach, Search, Session};

#[derive(Args)]
#[group(multiple = false)]
pub struct QuestionArgs {
    /// List each change of a value, such as state.score or hero.x, with the line that made it
    #[arg(long, value_name = "FIELD", conflicts_with = "to_test")]
    who: Option<String>,
    /// List each tick in which a Lua expression becomes true
    #[arg(long, value_name = "CONDITION", conflicts_with = "to_test")]
    when: Option<String>,
    /// List each event of a name
    #[arg(long, value_name = "NAME", conflicts_with = "to_test")]
    event: Option<String>,
}

impl QuestionArgs {
    /// Returns whether a flag asks something.
    pub fn is_given(&self) -> bool {
        self.who.is_some() || self.when.is_some() || self.event.is_some()
    }

    /// Prints a line for each finding. Fails if the question is mistaken, or if the history does
    /// not play as it was recorded.
    pub fn answer(&self, session: &Session, as_json: bool) -> Result<Status> {
        let question = if let Some(path) = &self.who {
            Question::Field(FieldPath::parse(path, session)?)
        } else if let Some(condition) = &self.when {
            Question::Condition(Condition::new(condition)?)
        } else {
            Question::Event(self.event.clone().unwrap_or_default())
        };
        let mut has_found = false;
        let mut print = |finding: Finding| {
            has_found = true;
            if as_json {
                output::print(finding.to_json());
            } else {
                output::print(finding);
            }
        };
        let search = Search::new(session, question, Reach::All);
        let failure = search.run(&mut print, &mut |_| !ending::is_stopping())?;
        if !has_found {
            output::tell("that never happens in this replay");
        }
        if let Some(fault) = failure {
            output::tell(fault.note("the replay ends in this failure").warning());
        }
        Ok(Status::Success)
    }
}
