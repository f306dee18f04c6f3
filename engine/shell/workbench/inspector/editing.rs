//! Changing one value, in a text field that takes its place in the tree.

use crate::{
    Fault,
    dev::{
        Interpreter, RowSort, ValueRow,
        editing::{ContentEdit, to_ron, value_at},
    },
    shell::workbench::{
        panel::PanelContext,
        text_field::{is_pressed, select_letters},
    },
};
use egui::{Key, Margin, Rect, TextEdit, TextStyle, UiBuilder};

/// The field is at least so many points wide, even if it then covers the row's label.
const LEAST_WIDTH: f32 = 110.0;

/// A value that is being typed.
pub struct ValueEdit {
    pub row: ValueRow,
    text: String,
    is_new: bool,
}

/// What has become of an edit in a frame.
pub enum EditProgress {
    Typing,
    /// It was made, or given up.
    Over,
    /// Nothing has changed, and the field stays for another try.
    Refused(Fault),
}

/// Returns whether another value can be put in a row's place.
pub fn can_edit(row: &ValueRow) -> bool {
    row.is_writable
        || row
            .content_path
            .as_ref()
            .is_some_and(|keys| !keys.is_empty())
}

/// Returns what the field begins with: content as RON in one line, or a plain value as Lua.
fn first_text(row: &ValueRow, context: &mut PanelContext) -> String {
    if let Some(keys) = &row.content_path {
        let ron = to_ron(&value_at(&context.edited_rules().content.tree.root, keys));
        let lines: Vec<_> = ron.lines().map(str::trim).collect();
        return lines.join(" ");
    }
    if is_plain(row) {
        row.text.clone()
    } else {
        String::new()
    }
}

/// Returns whether a row's value is plain enough to be edited by a click on it.
pub fn is_plain(row: &ValueRow) -> bool {
    matches!(row.sort, RowSort::Number | RowSort::Text | RowSort::Word)
}

impl ValueEdit {
    /// Begins to edit a row.
    pub fn new(row: &ValueRow, context: &mut PanelContext) -> Self {
        Self {
            text: first_text(row, context),
            row: row.clone(),
            is_new: true,
        }
    }

    /// Shows the field in the area of the row's value. Enter makes the edit.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        mut area: Rect,
        context: &mut PanelContext,
    ) -> EditProgress {
        let id = egui::Id::unique("edited value");
        area.min.x = area.min.x.min(area.max.x - LEAST_WIDTH);
        let field = TextEdit::singleline(&mut self.text)
            .id(id)
            .hint_text("New value")
            .font(TextStyle::Monospace)
            .margin(Margin::symmetric(3, 1))
            .return_key(None)
            .desired_width(f32::INFINITY);
        let response = ui.new_child(UiBuilder::new().max_rect(area)).add(field);
        // Had it the focus before it was shown, the click that began the edit would take it away.
        if std::mem::take(&mut self.is_new) {
            select_letters(ui, id, 0..self.text.chars().count());
            response.request_focus();
            return EditProgress::Typing;
        }
        if !response.has_focus() {
            return EditProgress::Over;
        }
        if !is_pressed(ui, Key::Enter) {
            return EditProgress::Typing;
        }
        match self.make(context) {
            Ok(()) => {
                response.surrender_focus();
                EditProgress::Over
            }
            Err(fault) => EditProgress::Refused(fault),
        }
    }

    /// Content is kept in its file, and any other value is changed as recorded input.
    fn make(&self, context: &mut PanelContext) -> Result<(), Fault> {
        if self.text.trim().is_empty() {
            return Err(Fault::new("type a value, or press Escape"));
        }
        if let Some(keys) = &self.row.content_path {
            let edit = ContentEdit::from_ron(&context.edited_rules(), keys, &self.text)?;
            let kept = context.keep(&[edit])?;
            for note in kept.notes {
                context.shell.notices.tell(note);
            }
            return Ok(());
        }
        let mut interpreter = Interpreter::default();
        interpreter.select(context.shared.selected);
        interpreter.assign(&mut context.playing.session, &self.row.path, &self.text)
    }
}
