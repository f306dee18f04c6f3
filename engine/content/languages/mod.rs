//! Texts by key in several languages: a game's own, and those of the window's menus.

mod collection;
mod language;
mod phrase;

pub use collection::{Languages, MENU_PREFIX};
pub use language::Language;
pub use phrase::Filling;
