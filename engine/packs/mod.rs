//! Finding games and mods, and putting them in order.

mod archive;
mod changes;
mod files;
mod installed;
mod manifest;
mod order;
mod pack;
mod project;
mod selection;
mod setting;
mod shelf;
mod sources;
mod unchanged;
mod unshelve;
mod unused;

pub use archive::{unzip, zip};
pub use files::{Files, is_litter};
pub use manifest::Manifest;
pub use pack::{Pack, Role, VENDOR_FOLDER};
#[cfg(feature = "workbench")]
pub use project::PackHome;
pub use project::Project;
pub use selection::Selection;
pub use setting::Setting;
pub use sources::Sources;
