//! The line that is being typed, with its history and its completion.

use crate::{
    dev::{ApiHelp, Completion, Interpreter},
    script::Match,
    shell::workbench::{
        text_field::{is_pressed, select_letters},
        toolkit::theme::{ACCENT, COOL, FAINT},
    },
};
use egui::{
    Button, Id, Key, KeyboardShortcut, Label, Modifiers, RichText, ScrollArea, TextEdit, TextStyle,
};
use std::ops::Range;

const MOST_WORDS_SHOWN: usize = 30;
/// The field grows to this height, in points, and then scrolls.
const TALLEST: f32 = 70.0;
const KEYS: &str = "Tab completes, ↑ recalls, Shift+Enter adds a line. Type help for more.";

/// What the user has asked for with a key.
pub enum PromptCommand {
    Run(String),
    Close,
}

/// Words that each press of Tab puts into the line in turn.
struct Cycle {
    completion: Completion,
    index: usize,
}

/// The field under the log.
#[derive(Default)]
pub struct Prompt {
    line: String,
    /// The cursor's offset in the line.
    cursor: usize,
    /// The lines that have been run, newest first.
    earlier: Vec<String>,
    /// How many lines back the one being edited came from, or 0 for a new one.
    recalled: usize,
    /// The new line, while an earlier one takes its place.
    draft: String,
    /// What could finish the word before the cursor.
    completion: Completion,
    cycle: Option<Cycle>,
    pub wants_focus: bool,
}

fn field_id() -> Id {
    Id::unique("console prompt")
}

fn take_key(ui: &egui::Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

impl Prompt {
    /// Replaces a part of the line, and puts the cursor after it.
    fn replace(&mut self, ui: &egui::Ui, part: Range<usize>, text: &str) {
        self.cursor = part.start + text.len();
        self.line.replace_range(part, text);
        let letters = self.line[..self.cursor].chars().count();
        select_letters(ui, field_id(), letters..letters);
    }

    fn recall(&mut self, ui: &egui::Ui, steps: isize) {
        if self.recalled == 0 {
            self.draft.clone_from(&self.line);
        }
        let wanted = self.recalled.saturating_add_signed(steps);
        self.recalled = wanted.min(self.earlier.len());
        let line = match self.recalled {
            0 => self.draft.clone(),
            back => self.earlier[back - 1].clone(),
        };
        self.replace(ui, 0..self.line.len(), &line);
        self.completion = Completion::default();
        self.cycle = None;
    }

    /// In code of several lines, the arrows move the cursor until it is on the first or the last.
    fn take_arrows(&mut self, ui: &egui::Ui) {
        let (before, after) = self.line.split_at(self.cursor);
        let (is_on_first, is_on_last) = (!before.contains('\n'), !after.contains('\n'));
        if is_on_first && take_key(ui, Key::ArrowUp) {
            self.recall(ui, 1);
        } else if is_on_last && take_key(ui, Key::ArrowDown) {
            self.recall(ui, -1);
        }
    }

    /// Adds what all fitting words have in common, or else the next of them.
    fn complete(&mut self, ui: &egui::Ui, mut completion: Completion) {
        let mut index = 0;
        if let Some(cycle) = self.cycle.take() {
            completion = cycle.completion;
            index = (cycle.index + 1) % completion.words.len();
        } else if completion.start + completion.common_start().len() > self.cursor {
            self.replace(ui, completion.start..self.cursor, completion.common_start());
            return;
        }
        if let Some(word) = completion.words.get(index) {
            self.replace(ui, completion.start..self.cursor, word);
            self.cycle = Some(Cycle { completion, index });
        }
    }

    fn take_line(&mut self) -> String {
        let line = std::mem::take(&mut self.line);
        if self.earlier.first() != Some(&line) {
            self.earlier.insert(0, line.clone());
        }
        self.cursor = 0;
        self.recalled = 0;
        self.completion = Completion::default();
        line
    }

    /// Shows the field, notes where its cursor is, and returns whether that or the text changed.
    fn show_field(&mut self, ui: &mut egui::Ui) -> bool {
        let field = TextEdit::multiline(&mut self.line)
            .id(field_id())
            .hint_text("Lua")
            .font(TextStyle::Monospace)
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .lock_focus(true)
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
        let window = ScrollArea::vertical().min_scrolled_height(0.0);
        let output = window
            .max_height(TALLEST)
            .show(ui, |ui| field.show(ui))
            .inner;
        let letters = output.cursor_range.map(|range| range.primary.index.0);
        let offset = letters.and_then(|letters| self.line.char_indices().nth(letters));
        let cursor = match (letters, offset) {
            (_, Some((offset, _))) => offset,
            (None, None) if self.line.is_char_boundary(self.cursor) => self.cursor,
            _ => self.line.len(),
        };
        let has_moved = std::mem::replace(&mut self.cursor, cursor) != cursor;
        has_moved || output.response.response.changed()
    }

    /// Shows the words that Tab would choose from, or else what the open call takes.
    fn show_hint(&mut self, ui: &mut egui::Ui) {
        let cycle = self.cycle.as_ref();
        let completion = cycle.map_or(&self.completion, |cycle| &cycle.completion);
        let current = cycle.map(|cycle| cycle.index);
        if completion.words.is_empty() {
            let call = ApiHelp::get().open_call(&self.line[..self.cursor]);
            let hint = RichText::new(call.unwrap_or_else(|| KEYS.into())).color(FAINT);
            ui.add(Label::new(hint).truncate());
            return;
        }
        let mut clicked = None;
        let words = completion.words.iter().enumerate();
        let first = current.unwrap_or(0).saturating_sub(2);
        for (index, word) in words.skip(first).take(MOST_WORDS_SHOWN) {
            let color = if Some(index) == current { ACCENT } else { COOL };
            let button = Button::new(RichText::new(word).monospace().color(color));
            if ui.add(button.small().frame_when_inactive(false)).clicked() {
                clicked = Some(word.clone());
            }
        }
        if let Some(word) = clicked {
            self.replace(ui, completion.start..self.cursor, &word);
            self.completion = Completion::default();
            self.cycle = None;
            self.wants_focus = true;
        }
    }

    /// Shows the field and the hint under it.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        interpreter: &Interpreter,
        game: &Match,
    ) -> Option<PromptCommand> {
        let id = field_id();
        if std::mem::take(&mut self.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let wants_completion = has_focus && take_key(ui, Key::Tab);
        if has_focus {
            self.take_arrows(ui);
        }
        if self.show_field(ui) {
            self.cycle = None;
            self.suggest(interpreter, game);
        }
        if wants_completion {
            self.complete(ui, interpreter.complete(game, &self.line[..self.cursor]));
            self.suggest(interpreter, game);
        }
        // The hint has a place of its own, so that its many words do not widen the field.
        let height = ui.spacing().interact_size.y;
        let (_, area) = ui.allocate_space(egui::vec2(ui.available_width(), height));
        let row = egui::Layout::left_to_right(egui::Align::Center);
        self.show_hint(&mut ui.new_child(egui::UiBuilder::new().max_rect(area).layout(row)));

        let had_focus = ui.memory(|memory| memory.had_focus_last_frame(id));
        if had_focus && is_pressed(ui, Key::Escape) {
            return Some(PromptCommand::Close);
        }
        let is_entered = is_pressed(ui, Key::Enter) && !ui.input(|input| input.modifiers.shift);
        if has_focus && is_entered && !self.line.trim().is_empty() {
            return Some(PromptCommand::Run(self.take_line()));
        }
        None
    }

    /// Works out the words to show, which is only once a name or a field has been begun.
    fn suggest(&mut self, interpreter: &Interpreter, game: &Match) {
        let before = &self.line[..self.cursor];
        self.completion = interpreter.complete(game, before);
        let typed = &before[self.completion.start..];
        if typed.is_empty() && !before.ends_with(['.', ':']) {
            self.completion.words.clear();
        }
        self.completion.words.retain(|word| word != typed);
    }
}
