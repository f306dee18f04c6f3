//! Vetting a game and its mods: content, tests, and play with reloads and rewinds.

mod causes;
mod coverage;
mod holes;
mod letters;
mod lints;
mod paths;
mod playthrough;
mod run;
mod sharing;
mod statistics;
mod translations;
mod trial;

pub use coverage::UnrunLines;
pub use run::{CheckPlan, CheckProgress, CheckReport, check};
pub use statistics::BotStatistics;
