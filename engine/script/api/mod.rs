//! The calls that `types/gridwright.lua` describes.
//!
//! A binding reads its arguments, acts and returns. Its errors get its name and the caller's line.

mod arity;
pub mod board;
mod camera;
mod draw;
mod effects;
mod entity;
mod events;
mod glides;
mod handlers;
pub mod input;
pub mod iteration;
mod language;
pub mod maps;
mod methods;
mod namespace;
pub mod number_sort;
mod print;
mod profile;
mod progress;
pub mod random;
mod rows;
mod saves;
mod searches;
mod stashing;
mod timers;
mod unread_fields;
mod world;

pub use namespace::{Namespace, suggestion};

use super::host::Lua;

/// Adds the API that all packs share to the globals.
pub fn install(globals: Namespace) {
    handlers::install(globals);
    events::install(globals);
    timers::install(globals);
    effects::install(globals);
    iteration::install(globals);
    print::install(globals);
    globals.add_table("world", |world| {
        board::install(world);
        world::install(world);
        searches::install(world);
        progress::install(world);
        rows::install(world);
        stashing::install(world);
    });
    globals.add_table("input", input::install);
    globals.add_table("language", language::install);
    globals.add_table("profile", profile::install);
    globals.add_table("saves", saves::install);
    globals.add_table("draw", |draw| {
        camera::install(draw);
        draw::install(draw);
    });
}

/// Gives entities, maps and stashed boards their fields and methods.
pub fn register_classes(lua: &Lua) {
    entity::register_class(lua);
    maps::register_class(lua);
    stashing::register_class(lua);
}
