//! The panels that edit levels, sprites and sounds, and the one for the user's own mod.

mod board_picture;
mod easel;
mod entries;
mod fields;
mod levels;
mod mod_panel;
mod pixels;
mod sounds;
mod sprites;

pub use levels::LevelEditor;
pub use mod_panel::ModPanel;
pub use sounds::SoundEditor;
pub use sprites::SpriteEditor;
