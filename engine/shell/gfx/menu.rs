//! A list to choose from by keys, gamepad or pointer.

use super::{
    theme::{ACCENT, FAINT, INK, NIGHT},
    ui::{CONFIRM, DOWN, LEFT, RIGHT, UP, Ui},
};
use crate::content::Rect;
use std::fmt::Display;

/// The height of a row, in lines.
pub const ROW_HEIGHT: f32 = 1.5;
/// The room under the list for a hint, in lines.
const HINT_HEIGHT: f32 = 3.4;

/// One row of a menu, which stands for an item.
pub struct Row<T> {
    item: T,
    label: String,
    value: String,
    is_dial: bool,
    hint: String,
}

/// What the player has chosen from a menu.
pub struct Choice<T> {
    pub item: T,
    /// It is -1 for a dial's previous value, and otherwise 1.
    pub change: isize,
}

/// What a menu remembers between frames.
#[derive(Default)]
pub struct Menu {
    focus: usize,
    /// The first row in sight.
    top: usize,
}

/// Returns the index so many steps on among `count`, going round at either end.
pub fn step_around(index: usize, steps: isize, count: usize) -> usize {
    (index as isize + steps).rem_euclid(count as isize) as usize
}

impl<T> Row<T> {
    /// Returns a row with a label on the left and a value on the right.
    pub fn new(item: T, label: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            item,
            label: label.into(),
            value: value.into(),
            is_dial: false,
            hint: String::new(),
        }
    }

    /// Returns a row whose value is changed by left and right.
    pub fn dial(item: T, label: impl Into<String>, value: impl Display) -> Self {
        Self {
            is_dial: true,
            ..Self::new(item, label, format!("‹ {value} ›"))
        }
    }

    /// Adds text that shows under the list while the row has the focus.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: hint.into(),
            ..self
        }
    }

    fn value_area(&self, ui: &Ui, place: Rect) -> Rect {
        let width = ui.width_of(&self.value).min(place.width * 0.7);
        let left = place.x + place.width - 0.5 * ui.line - width;
        Rect::new(left, place.y + 0.25 * ui.line, width, ui.line)
    }

    /// A click on the left half of a dial's value turns it back.
    fn change_by_click(&self, ui: &Ui, place: Rect) -> isize {
        let value = self.value_area(ui, place);
        let left_half = value.x - ui.line..value.x + value.width / 2.0;
        if self.is_dial && left_half.contains(&ui.pointer.0) {
            -1
        } else {
            1
        }
    }

    fn draw(&self, ui: &mut Ui, place: Rect, has_focus: bool) {
        if has_focus {
            ui.canvas.fill(place, ACCENT);
        }
        let label_color = if has_focus { NIGHT } else { INK };
        let value_color = if has_focus { NIGHT } else { FAINT };
        let value = self.value_area(ui, place);
        let label_at = (place.x + 0.5 * ui.line, value.y);
        ui.label(
            &self.label,
            label_at,
            value.x - place.x - ui.line,
            label_color,
        );
        ui.label(
            &self.value,
            (value.x, value.y),
            value.width + 1.0,
            value_color,
        );
    }

    fn draw_hint(&self, ui: &mut Ui, area: Rect) {
        let at = (area.x + 0.5 * ui.line, area.y + 0.4 * ui.line);
        ui.canvas.clip(area);
        ui.paragraph(&self.hint, at, area.width - ui.line, FAINT);
        ui.canvas.unclip();
    }
}

impl Menu {
    /// Returns the index of the row that has the focus.
    pub fn focus(&self) -> usize {
        self.focus
    }

    /// Draws the rows in an area, and returns what was chosen in this frame.
    pub fn show<T>(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        mut rows: Vec<Row<T>>,
    ) -> Option<Choice<T>> {
        if rows.is_empty() {
            return None;
        }
        let has_hints = rows.iter().any(|row| !row.hint.is_empty());
        let hint_area = area.cut_bottom(if has_hints {
            HINT_HEIGHT * ui.line
        } else {
            0.0
        });
        let row_height = ROW_HEIGHT * ui.line;
        // The hundredth keeps rounding from costing a row.
        let in_sight = ((area.height / row_height + 0.01) as usize).max(1);
        self.move_focus(ui, area, rows.len(), in_sight);
        if rows.len() > in_sight {
            let track = area.cut_right(0.5 * ui.line);
            self.draw_scroll_bar(ui, track, rows.len(), in_sight);
        }
        let mut change = isize::from(ui.pressed(CONFIRM));
        for (index, row) in rows.iter().enumerate().skip(self.top).take(in_sight) {
            let place = area.cut_top(row_height);
            if place.contains(ui.pointer) && ui.has_pointer_moved() {
                self.focus = index;
            }
            if ui.clicked(place) {
                self.focus = index;
                change = row.change_by_click(ui, place);
            }
            row.draw(ui, place, index == self.focus);
        }
        let row = rows.swap_remove(self.focus);
        row.draw_hint(ui, hint_area);
        if row.is_dial {
            change += ui.axis(LEFT, RIGHT);
        }
        let item = row.item;
        (change != 0).then_some(Choice { item, change })
    }

    fn move_focus(&mut self, ui: &mut Ui, area: Rect, count: usize, in_sight: usize) {
        let last = count - 1;
        self.focus = step_around(self.focus.min(last), ui.axis(UP, DOWN), count);
        self.focus = self
            .focus
            .saturating_add_signed(ui.scrolled(area))
            .min(last);
        let least_top = (self.focus + 1).saturating_sub(in_sight);
        let most_top = self.focus.min(count.saturating_sub(in_sight));
        self.top = self.top.clamp(least_top, most_top);
    }

    fn draw_scroll_bar(&self, ui: &mut Ui, track: Rect, count: usize, in_sight: usize) {
        let per_row = track.height / count as f32;
        let thumb = Rect::new(
            track.x + 0.3 * ui.line,
            track.y + self.top as f32 * per_row,
            0.2 * ui.line,
            in_sight as f32 * per_row,
        );
        ui.canvas.fill(thumb, FAINT);
    }
}
