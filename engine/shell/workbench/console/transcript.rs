//! What the console has shown so far.

use crate::{
    dev::{RowSort, ValueRow},
    shell::workbench::{
        panel::{PanelContext, Request},
        toolkit::theme::to_egui,
        value_rows::show_folding,
    },
};
use egui::{Align, Color32, Rect, RichText, ScrollArea};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

const MOST_ENTRIES: usize = 1000;

enum Entry {
    Text(String, Color32),
    /// A value as it was when its line ran.
    Value {
        rows: Vec<ValueRow>,
        unfolded: FxHashSet<String>,
    },
}

/// Lines of text and values, oldest first.
#[derive(Default)]
pub struct Transcript {
    entries: VecDeque<Entry>,
    /// How many have been dropped, which keeps the others' numbers as they were.
    dropped: usize,
    /// Whether it is to scroll to its end, wherever it has been left.
    pub wants_end: bool,
    /// The row that was unfolded in the last frame. It scrolls to the top, to show what is in it.
    unfolded_row: Option<Rect>,
}

impl Transcript {
    fn push(&mut self, entry: Entry) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
            self.dropped += 1;
        }
        self.entries.push_back(entry);
    }

    /// Adds text.
    pub fn write(&mut self, text: impl Into<String>, color: Color32) {
        self.push(Entry::Text(text.into(), color));
    }

    /// Adds a value, folded.
    pub fn add_value(&mut self, rows: Vec<ValueRow>) {
        let unfolded = FxHashSet::default();
        self.push(Entry::Value { rows, unfolded });
    }

    /// Moves in what the window has logged, such as the scripts' prints.
    pub fn take_log(&mut self, context: &mut PanelContext) {
        for line in context.shell.notices.log.drain(..) {
            self.write(line.text, to_egui(line.color));
        }
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.dropped += self.entries.len();
        self.entries.clear();
    }

    /// Shows it, and follows its end unless it has been scrolled back.
    pub fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        let unfolded_row = self.unfolded_row.take();
        let list = ScrollArea::vertical().auto_shrink(false).animated(false);
        let list = list.min_scrolled_height(0.0);
        list.stick_to_bottom(unfolded_row.is_none()).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (number, entry) in (self.dropped..).zip(&mut self.entries) {
                if let Some(area) = show_entry(ui, number, entry, context) {
                    self.unfolded_row = Some(area);
                }
            }
            if let Some(area) = unfolded_row {
                ui.scroll_to_rect(area, Some(Align::TOP));
            } else if std::mem::take(&mut self.wants_end) {
                ui.scroll_to_cursor(Some(Align::BOTTOM));
            }
        });
    }
}

/// Returns the area of a row that has just been unfolded.
fn show_entry(
    ui: &mut egui::Ui,
    number: usize,
    entry: &mut Entry,
    context: &mut PanelContext,
) -> Option<Rect> {
    let (rows, unfolded) = match entry {
        Entry::Text(text, color) => {
            ui.label(RichText::new(&*text).monospace().color(*color));
            return None;
        }
        Entry::Value { rows, unfolded } => (&*rows, unfolded),
    };
    let rules = context.playing.session.rules();
    let shown = ui.push_id(number, |ui| show_folding(ui, rules, rows, unfolded));
    let (row, area) = shown.inner?;
    if row.can_unfold {
        return unfolded.contains(&row.trail).then_some(area);
    }
    if let RowSort::Entity(id) = row.sort {
        context.shared.selected = Some(id);
        context.request(Request::InspectSelected);
    }
    None
}
