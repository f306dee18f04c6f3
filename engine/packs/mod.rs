//! Finding games and mods, and putting them in order.

mod archive;
mod manifest;
mod order;
mod project;
mod shelf;
mod sources;

pub use archive::{unzip, zip};
pub use manifest::{Manifest, Setting};
pub use project::{Project, Selection};
pub use shelf::{Files, is_litter};
pub use sources::{Pack, Role, Sources};
