//! The calls that `types/gridwright.lua` describes.

mod draw;
mod effects;
pub mod entity;
mod events;
mod input;
pub mod maps;
mod profile;
pub mod random;
pub mod world;

pub use input::{action, player};

use super::raw::Lua;

/// Adds the API to the table on top.
pub fn install(lua: Lua) {
    events::install(lua);
    effects::install(lua);
    lua.define_table(c"world", |lua| {
        world::install(lua);
        maps::install(lua);
    });
    lua.define_table(c"input", input::install);
    lua.define_table(c"profile", profile::install);
    lua.define_table(c"draw", draw::install);
    entity::push_metatable(lua);
    maps::push_metatable(lua);
    lua.set_class_metatables();
}
