//! Tiled's maps, tilesets and templates, in XML or in JSON.
//!
//! XML is first put into the shape that Tiled's JSON has, so that one reader serves both.

mod cells;
mod documents;
mod layers;
mod map;
mod objects;
mod properties;
mod tiles;
mod tileset;
mod xml;
