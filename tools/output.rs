//! Printing, which never panics and never ends the process.
//!
//! A closed pipe means that the reader has seen enough, so it asks the command to stop. After any
//! other failure, such as a full disk, the command goes on and ends with status 1.

use crate::ending;
use gridwright::Fault;
use gridwright::internal::{Effect, Summary};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

/// Prints a line of results on the standard output.
pub fn print(line: impl Display) {
    let Err(error) = writeln!(io::stdout(), "{line}") else {
        return;
    };
    if error.kind() == ErrorKind::BrokenPipe {
        ending::ask_to_stop();
    } else if ending::note_lost_output() {
        let message = format!("cannot write to the standard output: {error}");
        tell(Fault::new(message));
    }
}

/// Prints a message or a fault on the standard error.
pub fn tell(message: impl Display) {
    let Err(error) = writeln!(io::stderr(), "{message}") else {
        return;
    };
    if error.kind() == ErrorKind::BrokenPipe {
        ending::ask_to_stop();
    } else {
        ending::note_lost_output();
    }
}

/// Prints a command's error. One that is not the engine's is made to look like those that are.
pub fn report_error(error: &anyhow::Error) {
    match error.downcast_ref::<Fault>() {
        Some(fault) => tell(fault),
        None => tell(Fault::new(format!("{error:#}"))),
    }
}

/// Prints what scripts have printed, and their warnings.
pub fn print_effects(effects: Vec<Effect>) {
    for effect in effects {
        match effect {
            Effect::Print(line) => print(line),
            Effect::Warning(fault) => tell(fault),
            _ => {}
        }
    }
}

/// Prints the line that ends a match.
pub fn print_summary(summary: &Summary, as_json: bool) {
    if as_json {
        print(summary.to_json());
    } else {
        print(summary);
    }
}
