//! Playing a match through time: its history, reloads, saves, replays and the data folder.
//!
//! [`Session`] is the centre. Its data is in `session`, and what it does is in `live`, `travel`,
//! `editing`, `slots`, `drawing` and `repair`.
#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "each feature uses only some of the runtime"
    )
)]

mod background;
mod cause;
mod data;
mod disk;
mod drawing;
mod driver;
mod editing;
mod history;
mod live;
mod pacing;
mod recovery;
mod repair;
mod replay;
mod replay_file;
mod retrace;
mod revision;
mod save;
mod session;
mod settings;
mod slot_store;
mod slots;
mod tape;
mod thinning;
mod travel;
mod verifier;

pub use cause::Start;
pub use data::DataFolder;
pub use disk::write_atomically;
pub use driver::{Driver, Seating, fresh_seed};
pub use recovery::{InterruptedMatch, Recovery};
pub use replay::Replay;
pub use retrace::{Occasion, Past, Retrace};
pub use save::Save;
pub use session::Session;
pub use settings::{Choices, Settings};
pub use verifier::OnDifference;
