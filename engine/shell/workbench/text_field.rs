//! Small helpers for text fields.

use egui::{
    Id, Key, TextEdit,
    text::{CCursor, CCursorRange},
};
use std::ops::Range;

/// Selects a range of a field's letters. An empty one only places the cursor.
pub fn select_letters(ui: &egui::Ui, field: Id, letters: Range<usize>) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    let range = CCursorRange::two(CCursor::new(letters.start), CCursor::new(letters.end));
    state.cursor.set_char_range(Some(range));
    TextEdit::store_state(ui.ctx(), field, state);
}

/// Returns whether a key was pressed in this frame.
pub fn is_pressed(ui: &egui::Ui, key: Key) -> bool {
    ui.input(|input| input.key_pressed(key))
}

/// Shows a field as wide as the panel, with a button that empties it. It returns whether the text
/// has changed.
pub fn show_search(ui: &mut egui::Ui, text: &mut String, hint: &'static str) -> bool {
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
    let shown = ui.allocate_ui_with_layout(size, layout, |ui| {
        let clear = ui.add_enabled(!text.is_empty(), egui::Button::new("Clear"));
        if clear.clicked() {
            text.clear();
        }
        let field = TextEdit::singleline(text).hint_text(hint);
        ui.add(field.desired_width(f32::INFINITY)).changed() || clear.clicked()
    });
    shown.inner
}
