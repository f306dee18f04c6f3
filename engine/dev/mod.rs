//! The developer's tools.

mod recorded_test;
mod suites;
mod watch;

pub use recorded_test::write_test;
pub use suites::{Report, Suite};
pub use watch::{Reloader, Watcher};
