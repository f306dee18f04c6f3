//! The list of panels.

use super::{
    console::Console,
    debugging::{ErrorPanel, HistoryPanel},
    editors::{LevelEditor, ModPanel, SoundEditor, SpriteEditor},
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
        Box::new(LevelEditor::default()),
        Box::new(SpriteEditor::default()),
        Box::new(SoundEditor::default()),
        Box::new(ModPanel::default()),
        Box::new(HistoryPanel::default()),
        Box::new(Console::default()),
        Box::new(ErrorPanel::default()),
    ]
}
