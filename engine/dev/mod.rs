//! The developer's tools. They return data, and leave printing to their callers.

mod branching;
mod check;
mod coverage;
mod discovery;
#[cfg(feature = "workbench")]
pub mod editing;
mod header;
mod headless;
pub mod history;
mod inspect;
mod junit;
mod packing;
mod recorded;
mod scaffold;
mod seeds;
mod suites;
mod summary;
mod testing;
mod watch;
mod why;

pub use check::{BotStatistics, CheckPlan, CheckProgress, CheckReport, check};
pub use coverage::{CoverageReport, ScriptCoverage, write_lcov};
pub use discovery::SuiteFinder;
pub use headless::{RunPlan, attach_replay, load_match, new_match};
pub use inspect::HandlerInfo;
#[cfg(feature = "workbench")]
pub use inspect::{
    ApiHelp, Completion, Interpreter, LineResult, MatchTree, RowSort, TappedEvent, TreeView,
    ValueRow, path_code,
};
pub use junit::write_junit;
pub use packing::{PackPlan, PackTarget, PackedGame, System, pack, pack_site, player_mark};
pub use recorded::write_test;
pub use scaffold::{export, new_game, new_mod};
pub use seeds::{SeedResult, play_seeds};
pub use suites::{Suite, SuiteReport, Tally};
pub use summary::Summary;
pub use testing::{PictureStore, Verdict};
pub use watch::{Reloader, Watcher};
pub use why::why;
