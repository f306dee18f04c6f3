//! Format 2, which release 0.2 writes. It shares the types that have not changed with format 1.
//! Nothing here may ever change.

mod boards;
mod files;
mod names;
mod record;
mod text_files;

pub use super::v1::{Outcome, Pack, Removed, Revision};
pub use boards::{Away, Board, BoardContents, MapWays, Stashes};
pub use files::{
    Cause, Packed, Page, PagedEntity, Records, Recovery, Replay, Run, Save, Segment, Snapshot,
    TickInput,
};
pub use names::{Name, NameRoot, NameStep};
pub use record::{Graph, Item, Metatable, Objects, Record, SettingsTable, Table};
pub use text_files::Settings;
