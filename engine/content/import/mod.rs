//! Other programs' maps: Tiled's and LDtk's.
//!
//! A map becomes two things. Its size, properties and objects are content, which scripts read and
//! mods change. Its layers of tiles stay in Rust, where they are drawn from.

mod art;
mod importer;
mod ldtk;
mod objects;
mod references;
mod tiled;
mod values;

pub use importer::{ImportedMaps, Importer};
