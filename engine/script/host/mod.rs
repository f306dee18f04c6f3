//! Everything on the Rust side of one VM. It is data for the later folders to act on.

pub mod atoms;
mod boards;
mod caches;
mod chain;
mod content_index;
mod drawing;
mod effects;
mod entities;
mod exports;
mod handlers;
mod modules;
mod observer;
mod rules;
mod slots;
mod state;
mod status;

pub use boards::{BoardContents, StashedBoard};
pub use caches::{KeptKeys, Traversal, VisitList};
pub use chain::Chain;
pub use content_index::{ContentIndex, Root};
pub use drawing::{Drawing, FogRequest};
pub use effects::{Burst, Effect};
pub use entities::{Away, EntityHandle, HandleKind, Whereabouts};
pub use exports::{Export, ExportId, ExportLink, ExportRoot, ExportStep, Exports};
pub use handlers::{Handler, Handlers};
pub use modules::{Chunk, Override, Prelude, TestModules, VendorGlobals};
pub use observer::Observer;
pub use rules::{GAME, LIBRARY, PackInfo, Rules};
pub use slots::{
    SaveSlotNames, SaveSlotRequest, SaveSlotTask, SaveSlotVerb, list_slots, listed_slots,
};
pub use state::{BUDGET, Host, Lua, NO_MATCH, Phase};
pub use status::{MatchStatus, Profile, ProfileEdit};
