//! Tiled's maps and LDtk's projects, as boards, as scenery and as content.

mod boards;
mod ldtk;
mod project;
mod tiled;
