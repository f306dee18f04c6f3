//! Editing content, and writing it back into the RON files that it came from.

mod art;
mod boards;
mod brushes;
mod copying;
mod disk;
mod draft;
mod edit;
mod keeper;
mod layers;
mod outline;
mod own_mod;
mod placing;
mod rewrite;
mod splices;
mod text_grid;
mod values;
mod writer;

pub use art::{ArtFrame, CLEAR_PIXEL, NamedEntry, SpriteArt, find_sounds, find_text_sprites};
pub use boards::{BoardEntry, find_boards};
pub use brushes::{BoardBrush, BoardBrushes, BrushLook, blank_of, board_brushes, keep_singles};
pub use copying::{EntryCopy, removal_of};
pub use draft::Draft;
pub use edit::{ContentEdit, read_ron};
pub use keeper::{ContentKeeper, KeptEdits};
pub use own_mod::{OwnMod, plain_name};
pub use placing::check_format;
pub use rewrite::rewritten;
pub use text_grid::{PaintTool, TextGrid};
pub use values::{item_key, path_to, put, text_node, value_at};
pub use writer::to_ron;
