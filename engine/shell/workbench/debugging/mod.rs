//! The panels that search the history and that show an error.

mod error_panel;
mod history_panel;
mod links;
mod text_editor;
mod worker;

pub use error_panel::ErrorPanel;
pub use history_panel::HistoryPanel;
pub use links::open_place;
