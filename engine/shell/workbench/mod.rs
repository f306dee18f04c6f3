//! The developer's tools in the window: hot reload, marking a stretch of play, and the panels.
//! `panel.rs` says how to add one.

mod attached;
mod console;
mod docks;
mod hot_reload;
mod inspector;
mod menu;
mod overlays;
mod panel;
mod panels;
mod stretch;
mod tabs;
mod toolkit;

pub use attached::HOOKS;
