//! An engine for grid games whose rules are hot-reloaded Lua and RON.
//!
//! This is what a program needs to play a game without a window. The `gridwright` command does the
//! rest, and the README tells how games are written.
//!
//! ```
//! use gridwright::{Game, Project, Selection};
//!
//! let project = Project::from_files([
//!     ("content/count/game.ron", r#"Game(title: "Count", actions: { "add": ["Space"] })"#.as_bytes()),
//!     ("scripts/count/main.lua", br#"
//!         on("start", function() state.total = 0 end)
//!         on("tick", function() if input.held("add") then state.total = state.total + 1 end end)
//!     "#),
//! ]);
//! let mut game = Game::start(&project, &Selection::new("count"), 1)?;
//! game.hold(1, "add", true)?;
//! for _ in 0..5 {
//!     game.tick()?;
//! }
//! game.rewind(2)?;
//! assert_eq!(game.evaluate("state.total")?, "3");
//! # Ok::<(), gridwright::Fault>(())
//! ```
#![deny(unsafe_code)]
// These macros panic when the output is closed or full.
#![deny(clippy::print_stdout, clippy::print_stderr)]
// The core has items that only a feature's part uses. The full build finds those that none does.
#![cfg_attr(
    not(all(feature = "workbench", feature = "network")),
    allow(dead_code, unused_imports)
)]

mod content;
#[cfg(feature = "dev")]
mod dev;
mod embed;
mod fault;
mod format;
#[cfg(feature = "graphics")]
mod graphics;
mod limits;
mod luau;
#[cfg(feature = "network")]
mod net;
mod packs;
mod runtime;
mod script;
#[cfg(feature = "window")]
mod shell;
mod sim;
mod view;

pub use embed::{Game, Project, Selection};
pub use fault::Fault;

/// What the `gridwright` binary and its tests use. It is no part of the API, and any release may
/// change it.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "dev")]
    pub use crate::dev::history::{
        Condition, FieldPath, Finding, PostMortem, Question, Reach, Search, Tripwire,
    };
    #[cfg(feature = "dev")]
    pub use crate::dev::{
        BotStatistics, CheckPlan, CheckProgress, CheckReport, PackPlan, PackTarget, PackedGame,
        Reloader, RunPlan, SeedResult, Suite, SuiteFinder, SuiteReport, Summary, System, Tally,
        Verdict, Watcher, attach_replay, check, export, load_match, new_game, new_match, new_mod,
        pack, pack_site, play_seeds, player_mark, why, write_junit, write_test,
    };
    #[cfg(feature = "dev")]
    pub use crate::dev::{CoverageReport, PictureStore, ScriptCoverage, write_lcov};
    #[cfg(feature = "graphics")]
    pub use crate::graphics::{PictureStyle, save_gif, save_screenshot};
    #[cfg(feature = "network")]
    pub use crate::net::{
        GuestLobby, HostLobby, Lobby, MOST_DELAY, MOST_PEOPLE, Occupant, PORT, Peer, Terms,
    };
    pub use crate::packs::{Files, Project, Selection, Sources, zip};
    pub use crate::runtime::{
        DataFolder, Driver, InterruptedMatch, OnDifference, Recovery, Replay, Save, Session, Start,
        fresh_seed, write_atomically,
    };
    pub use crate::script::{Effect, MachineCode, Rules, VmOptions};
    #[cfg(feature = "cli")]
    pub use crate::shell::show_failure;
    #[cfg(feature = "window")]
    pub use crate::shell::{Opening, Places, Plan, Presence, open as open_window};
    pub use crate::view::{Figure, Frame, GlyphSource, Stamp};
    #[cfg(feature = "workbench")]
    pub use crate::{
        content::{EngineVersion, Key, Node, NodeValue},
        dev::editing,
    };
}

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
