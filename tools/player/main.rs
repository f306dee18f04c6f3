//! The program that `pack` puts a finished game into. It has none of our games and no commands.

// These macros panic when the output is closed or full.
#![deny(clippy::print_stdout, clippy::print_stderr)]

#[allow(dead_code, reason = "the rest of it serves the commands")]
#[path = "../ending.rs"]
mod ending;
#[path = "../finished.rs"]
mod finished;

use anyhow::{Result, bail};
use clap::Parser;
use ending::Status;
use finished::PlayerWishes;
use gridwright::Fault;
use gridwright::internal::{PackedGame, player_mark, show_failure};
use std::path::PathBuf;
use std::process::ExitCode;

/// Plays the game that is in this file.
#[derive(Parser)]
#[command(version = player_mark())]
struct PlayerArgs {
    /// Switch on a mod from the folder `mods` in the data folder; repeat it for more
    #[arg(long = "mod", value_name = "NAME")]
    mods: Vec<String>,
    /// The match's seed [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where settings and saves are kept [default: the system's data folder]
    #[arg(long, value_name = "DIR", env = "GRIDWRIGHT_DATA")]
    data: Option<PathBuf>,
}

fn play(arguments: PlayerArgs) -> Result<Status> {
    let Some(packed) = PackedGame::in_this_program()? else {
        bail!("this program holds no game; `gridwright pack GAME` makes a copy of it that does");
    };
    let Some(selection) = &packed.selection else {
        bail!("the game in this file is damaged");
    };
    let wishes = PlayerWishes {
        mods: arguments.mods,
        values: Vec::new(),
        seed: arguments.seed,
        data: arguments.data,
    };
    finished::play(&packed, selection, wishes)
}

fn main() -> ExitCode {
    let status = play(PlayerArgs::parse()).unwrap_or_else(|error| {
        let as_fault = |error| Fault::new(format!("{error:#}"));
        show_failure(&error.downcast().unwrap_or_else(as_fault).to_string());
        Status::Failure
    });
    ending::exit_code(status)
}
