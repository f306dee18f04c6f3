//! Playing a match through time: history, reload, saves, replays and tests.

mod data;
mod driver;
pub mod history;
mod replay;
mod save;
mod session;
mod stored;
mod travel;

pub use data::{Choices, DataFolder, Settings};
pub use driver::{Driver, Seating, fresh_seed};
pub use replay::Replay;
pub use save::Save;
pub use session::{Session, Start};
pub use stored::write_atomically;
