//! Playing a match through time: history, reload, saves, replays and tests.

mod data;
mod driver;
mod history;
mod recorded_test;
mod replay;
mod save;
mod session;
mod stored;
mod suites;
mod travel;
mod watch;

pub use data::{Choices, DataFolder, Settings};
pub use driver::{Driver, Seating, fresh_seed};
pub use recorded_test::write_test;
pub use replay::Replay;
pub use save::Save;
pub use session::{Session, Start};
pub use stored::write_atomically;
pub use suites::{Report, Suite};
pub use watch::{Reloader, Watcher};
