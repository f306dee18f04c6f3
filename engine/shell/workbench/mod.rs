//! The developer's tools in the window: hot reload, marking a stretch of play, and the panels.
//! `panel.rs` says how to add one.

mod attached;
mod console;
mod debugging;
mod docks;
mod editors;
mod events;
mod hot_reload;
mod inspector;
mod keeping;
mod menu;
mod panel;
mod panels;
mod stretch;
mod text_field;
mod toolkit;
mod value_rows;

pub use attached::HOOKS;
