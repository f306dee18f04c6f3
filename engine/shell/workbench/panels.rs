//! The list of panels.

use super::{
    console::Console,
    events::{EventsPanel, TimePanel},
    inspector::Inspector,
    panel::Panel,
};

/// Returns every panel, in the order of their tabs and of the menu.
pub fn all() -> Vec<Box<dyn Panel>> {
    vec![
        Box::new(Inspector::default()),
        Box::new(EventsPanel::default()),
        Box::new(TimePanel::default()),
        Box::new(Console::default()),
    ]
}
