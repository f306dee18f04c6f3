//! Standard output and error. The window plays on if they are closed, and keeps a log of its own.

use std::io::Write;

/// Writes a line to standard output, if that is still open.
pub fn print(line: &str) {
    writeln!(std::io::stdout(), "{line}").ok();
}

/// Writes a line to standard error, if that is still open.
pub fn print_error(line: &str) {
    writeln!(std::io::stderr(), "{line}").ok();
}
