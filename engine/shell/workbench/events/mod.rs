//! The log of events, and the time that their handlers take.

mod event_log;
mod log_panel;
mod places;
mod time_panel;

pub use log_panel::EventsPanel;
pub use time_panel::TimePanel;
