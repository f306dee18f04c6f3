//! A match with the scripts that run it. Each folder imports only from those before it.
//!
//! | Folder | Job |
//! | --- | --- |
//! | [`host`] | The data that the bindings share |
//! | [`convert`] | Arguments, entities and content, between Lua and Rust |
//! | [`store`] | A match to and from plain data |
//! | [`run`] | Delivering events, the tick and the frame |
//! | [`api`] | The calls that scripts can make |
//! | [`load`] | Rules, modules and the sandbox |
//!
//! Tests and inspection are in `dev`, and attach through an [`Observer`](host::Observer).

pub mod api;
mod console;
pub mod convert;
mod culprits;
pub mod host;
pub mod load;
mod options;
pub mod run;
mod running;
pub mod store;

pub use crate::format::Snapshot;
pub use host::{
    Burst, Effect, Profile, ProfileEdit, Rules, SaveSlotNames, SaveSlotTask, list_slots,
    listed_slots,
};
pub use load::compile;
pub use options::{MachineCode, VmOptions};
pub use running::Match;
pub use store::{Listing, quote};
