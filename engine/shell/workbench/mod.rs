//! The developer's tools in the window: hot reload, the console, the inspector, and marking a
//! stretch of play to edit or to turn into a test.

mod attached;
mod console;
mod hot_reload;
mod inspector;
mod overlays;
mod stretch;
mod tabs;

pub use attached::HOOKS;
