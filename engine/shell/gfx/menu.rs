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
    /// It tells the row from the others while rows come and go around it.
    anchor: Option<String>,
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
    /// The first row in sight. It is below 0 while there is a gap above the first row of all.
    top: isize,
    /// That of the row which had the focus in the last frame.
    anchor: Option<String>,
    /// Whether an anchored row has had the focus since the keys or the wheel last moved it. The
    /// list may then end short of its area.
    is_held: bool,
    pointed_letter: Option<usize>,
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
            anchor: None,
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

    /// Names the row. While it has the focus, it stays in place as other rows come and go.
    pub fn anchor(self, name: impl Into<String>) -> Self {
        Self {
            anchor: Some(name.into()),
            ..self
        }
    }

    /// Returns which letter of its value the pointer is on.
    fn pointed_letter(&self, ui: &Ui, place: Rect) -> Option<usize> {
        let value = self.value_area(ui, place);
        let across = ui.pointer.0 - value.x;
        (0.0..value.width)
            .contains(&across)
            .then(|| ui.letters_in(across))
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

    /// Returns the letter of a row's value that the pointer has just moved on to or clicked.
    pub fn pointed_letter(&self) -> Option<usize> {
        self.pointed_letter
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
        self.follow_anchor(&rows);
        self.move_focus(ui, area, rows.len(), in_sight);
        if rows.len() > in_sight {
            let track = area.cut_right(0.5 * ui.line);
            self.draw_scroll_bar(ui, track, rows.len(), in_sight);
        }
        let mut change = isize::from(ui.pressed(CONFIRM));
        self.pointed_letter = None;
        let gap = self.top.min(0).unsigned_abs();
        area.cut_top(gap as f32 * row_height);
        let from_top = rows.iter().enumerate().skip(self.top.max(0) as usize);
        for (index, row) in from_top.take(in_sight - gap) {
            let place = area.cut_top(row_height);
            let is_clicked = ui.clicked(place);
            if is_clicked || (place.contains(ui.pointer) && ui.has_pointer_moved()) {
                self.focus = index;
                self.pointed_letter = row.pointed_letter(ui, place);
            }
            if is_clicked {
                change = row.change_by_click(ui, place);
            }
            row.draw(ui, place, index == self.focus);
        }
        let row = rows.swap_remove(self.focus);
        row.draw_hint(ui, hint_area);
        if row.is_dial {
            change += ui.axis(LEFT, RIGHT);
        }
        self.anchor = row.anchor;
        let item = row.item;
        (change != 0).then_some(Choice { item, change })
    }

    /// Keeps the focus on an anchored row, and that row at its height.
    fn follow_anchor<T>(&mut self, rows: &[Row<T>]) {
        if self.anchor.is_some()
            && let Some(index) = rows.iter().position(|row| row.anchor == self.anchor)
        {
            self.top += index as isize - self.focus as isize;
            self.focus = index;
            self.is_held = true;
        }
    }

    fn move_focus(&mut self, ui: &mut Ui, area: Rect, count: usize, in_sight: usize) {
        let last = count - 1;
        let (steps, notches) = (ui.axis(UP, DOWN), ui.scrolled(area));
        self.focus = step_around(self.focus.min(last), steps, count);
        self.focus = self.focus.saturating_add_signed(notches).min(last);
        if steps != 0 || notches != 0 {
            self.is_held = false;
        }
        if !self.is_held {
            self.top = self.top.clamp(0, count.saturating_sub(in_sight) as isize);
        }
        let focus = self.focus as isize;
        self.top = self.top.clamp(focus + 1 - in_sight as isize, focus);
    }

    fn draw_scroll_bar(&self, ui: &mut Ui, track: Rect, count: usize, in_sight: usize) {
        let per_row = track.height / count as f32;
        let thumb = Rect::new(
            track.x + 0.3 * ui.line,
            track.y + self.top.max(0) as f32 * per_row,
            0.2 * ui.line,
            in_sight as f32 * per_row,
        );
        ui.canvas.fill(thumb.within(track), FAINT);
    }
}
