//! Fonts: `fonts.ron`, the files that it names, and the bundled pixel font.

mod bmfont;
mod face;
mod ink;
mod letter_grid;
mod pixel;
mod reader;

pub use face::{BitmapFace, BitmapGlyph, Face, FaceGlyphs};
pub use reader::{Font, Fonts};
