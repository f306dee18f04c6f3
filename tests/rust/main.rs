//! Tests of the binary, the window and the library as a whole. The games' own are Lua.

mod api;
mod check;
mod commands;
mod determinism;
mod drawing;
mod ending;
mod files;
mod fuzz;
mod generated;
mod golden;
mod language;
mod large_content;
mod layout;
mod limits;
mod mods;
mod network;
mod packing;
mod reloading;
mod scripts;
mod stored;
mod support;
mod time_travel;
mod tutorials;
mod versions;
mod watching;
mod window;
