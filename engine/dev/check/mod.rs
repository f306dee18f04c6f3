//! Vetting a game and its mods: content, tests, and play with reloads and rewinds.

mod causes;
mod findings;
mod holes;
mod invariants;
mod letters;
mod lints;
mod paths;
mod playthrough;
mod run;
mod search;
mod sharing;
mod shrink;
mod statistics;
mod steps;
mod translations;
mod trial;

pub use run::{CheckPlan, CheckProgress, CheckReport, check};
pub use statistics::BotStatistics;
