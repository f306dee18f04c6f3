//! The `gridwright` command.

mod bundled;
mod check;
mod list;
mod network;
mod new;
mod options;
mod pack;
mod play;
mod replay;
mod run;
mod test;
mod why;

use clap::{CommandFactory, Parser, Subcommand};
use gridwright::Fault;
use std::{io::Write, process::ExitCode};

const EXAMPLES: &str = "\
Examples:
  gridwright                                     open the launcher
  gridwright play bomberman --mod diseases       play, with hot reload
  gridwright new mod short_fuses --game bomberman
  gridwright test short_fuses --watch
  gridwright check bomberman --mod short_fuses
  gridwright run pacman --bots --ticks 20000 --seeds 1..100 --json

The exit status is 0 for success, 1 for a fault in a game, mod, file or test, and 2 for wrong usage.";

/// Plays, tests and vets grid games whose rules are Lua and RON. With no command, opens the launcher.
#[derive(Parser)]
#[command(name = "gridwright", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: options::Shared,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Run(run::Run),
    Test(test::Test),
    Check(check::Check),
    Replay(replay::Replay),
    Host(network::Host),
    Join(network::Join),
    List(list::List),
    #[command(subcommand)]
    New(new::New),
    Why(why::Why),
    Export(new::Export),
    Pack(pack::Pack),
    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  gridwright completions bash > ~/.local/share/bash-completion/completions/gridwright"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Prints a line. A closed pipe, as under `head`, ends the program quietly.
fn say(line: impl std::fmt::Display) {
    if writeln!(std::io::stdout(), "{line}").is_err() {
        std::process::exit(0);
    }
}

fn warn(fault: &Fault) {
    writeln!(std::io::stderr(), "{fault}").ok();
}

/// Whether the command found everything in order.
type Outcome = Result<bool, Fault>;

fn main() -> ExitCode {
    let Cli { command, shared } = Cli::parse();
    let outcome = match command {
        None => play::launch(shared),
        Some(Command::Play(command)) => command.run(&shared),
        Some(Command::Run(command)) => command.run(&shared),
        Some(Command::Test(command)) => command.run(&shared),
        Some(Command::Replay(command)) => command.run(&shared),
        Some(Command::Check(command)) => command.run(&shared),
        Some(Command::New(command)) => command.run(&shared),
        Some(Command::Why(command)) => command.run(&shared),
        Some(Command::Export(command)) => command.run(&shared),
        Some(Command::Pack(command)) => command.run(&shared),
        Some(Command::Host(command)) => command.run(&shared),
        Some(Command::Join(command)) => command.run(&shared),
        Some(Command::List(command)) => command.run(&shared),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridwright", &mut script);
            say(String::from_utf8_lossy(&script));
            Ok(true)
        }
    };
    ExitCode::from(u8::from(!outcome.inspect_err(warn).unwrap_or(false)))
}
