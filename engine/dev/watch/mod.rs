//! Noticing that files have changed.

mod changes;
mod notified;
mod polling;
mod reloader;
mod watcher;

pub use reloader::Reloader;
pub use watcher::Watcher;
