//! `gridwright why`.

use crate::ending::Status;
use crate::options::SharedArgs;
use crate::output;
use anyhow::Result;
use clap::Args;
use gridwright::internal::why;

/// Show who set a value, who handles an event, or who overrides a function
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright why bomberman kinds.bomb.fuse_ticks --mod diseases
  gridwright why bomberman caught
  gridwright why pacman pacman.targeting.blinky")]
pub struct WhyCommand {
    game: String,
    /// A path in the content, an event, or a module's function
    name: String,
}

impl WhyCommand {
    /// Prints a table for each meaning that the name has. Fails if it has none.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        let name = &self.name;
        let explanation = why(&shared.rules(&self.game)?, name)?;
        if explanation.is_empty() {
            output::print(format!("nothing handles {name}"));
        }
        let tables = [
            ("is set, in order, by", explanation.values),
            ("is handled, in order, by", explanation.handlers),
            ("runs, outermost first,", explanation.functions),
        ];
        for (heading, rows) in tables {
            let Some(width) = rows.iter().map(|row| row.place.chars().count()).max() else {
                continue;
            };
            output::print(format!("{name} {heading}"));
            for row in rows {
                output::print(format!("  {:width$}  {}", row.place, row.what));
            }
        }
        Ok(Status::Success)
    }
}
