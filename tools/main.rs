//! The `gridwright` command. It parses arguments and prints, and the library does the rest.

// These macros panic when the output is closed or full. The module `output` does not.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod bundled;
mod check;
mod coverage;
mod ending;
mod finished;
mod list;
mod network;
mod new;
mod options;
mod output;
mod pack;
mod play;
mod questions;
mod replay;
mod run;
mod test;
mod why;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use ending::Status;
use gridwright::internal::Suite;
use options::SharedArgs;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  gridwright                                     open the launcher
  gridwright play bomberman --mod diseases       play, with hot reload
  gridwright new mod short_fuses --game bomberman
  gridwright test short_fuses --watch
  gridwright check bomberman --mod short_fuses
  gridwright run pacman --bots --ticks 20000 --seeds 1..100 --json

The exit status is 0 for success, 1 for a fault in a game, mod, file or test, \
and 2 for wrong usage.";

const COMPLETIONS_EXAMPLE: &str = "\
Example:
  gridwright completions bash > ~/.local/share/bash-completion/completions/gridwright";

/// Plays, tests and vets grid games whose rules are Lua and RON. With no command, opens the
/// launcher.
#[derive(Parser)]
#[command(name = "gridwright", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Subcommand)]
enum Command {
    Play(play::PlayCommand),
    Run(run::RunCommand),
    Test(test::TestCommand),
    Check(check::CheckCommand),
    Replay(replay::ReplayCommand),
    Host(network::HostCommand),
    Join(network::JoinCommand),
    List(list::ListCommand),
    #[command(subcommand)]
    New(new::NewCommand),
    Why(why::WhyCommand),
    Export(new::ExportCommand),
    Pack(pack::PackCommand),
    /// Print completions for a shell
    #[command(after_help = COMPLETIONS_EXAMPLE)]
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self, shared: &SharedArgs) -> Result<Status> {
        match self {
            Self::Play(command) => command.run(shared),
            Self::Run(command) => command.run(shared),
            Self::Test(command) => command.run(shared),
            Self::Check(command) => command.run(shared),
            Self::Replay(command) => command.run(shared),
            Self::Host(command) => command.run(shared),
            Self::Join(command) => command.run(shared),
            Self::List(command) => command.run(shared),
            Self::New(command) => command.run(shared),
            Self::Why(command) => command.run(shared),
            Self::Export(command) => command.run(shared),
            Self::Pack(command) => command.run(shared),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "gridwright", &mut script);
                output::print(String::from_utf8_lossy(&script));
                Ok(Status::Success)
            }
        }
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    Suite::show_solver_progress(|progress| output::tell(progress));
    let result = match cli.command {
        Some(command) => command.run(&cli.shared),
        None => play::launch(cli.shared),
    };
    let status = match result {
        Ok(status) => status,
        Err(error) => {
            output::report_error(&error);
            Status::Failure
        }
    };
    ending::exit_code(status)
}
