//! A list to choose from by keys, pad or pointer.

use super::ui::{ACCENT, CONFIRM, DOWN, FAINT, INK, LEFT, NIGHT, RIGHT, UP, Ui};
use crate::content::Rect;

/// In lines.
pub const ROW_HEIGHT: f32 = 1.5;

pub struct Row<T> {
    pub item: T,
    pub label: String,
    pub value: String,
    /// Left and right change its value.
    pub is_dial: bool,
    /// Shown under the list while it has the focus.
    pub hint: String,
}

impl<T> Row<T> {
    pub fn new(item: T, label: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            item,
            label: label.into(),
            value: value.into(),
            is_dial: false,
            hint: String::new(),
        }
    }

    pub fn dial(item: T, label: impl Into<String>, value: impl std::fmt::Display) -> Self {
        Self {
            is_dial: true,
            ..Self::new(item, label, format!("‹ {value} ›"))
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: hint.into(),
            ..self
        }
    }
}

#[derive(Default)]
pub struct Menu {
    pub focus: usize,
    top: usize,
}

impl Menu {
    /// Returns what was chosen, with -1 for a dial's previous value and otherwise 1.
    pub fn show<T>(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        mut rows: Vec<Row<T>>,
    ) -> Option<(T, i32)> {
        let (line, last) = (ui.line, rows.len().checked_sub(1)?);
        let hint = area.cut_bottom(if rows.iter().any(|row| !row.hint.is_empty()) {
            3.4 * line
        } else {
            0.0
        });
        let room = ((area.height / (ROW_HEIGHT * line) + 0.01) as usize).max(1);
        self.focus =
            (self.focus.min(last) as i32 + ui.axis(UP, DOWN)).rem_euclid(last as i32 + 1) as usize;
        self.focus = self
            .focus
            .saturating_add_signed(ui.scrolled(area) as isize)
            .min(last);
        self.top = self
            .top
            .clamp((self.focus + 1).saturating_sub(room), self.focus)
            .min(rows.len().saturating_sub(room));
        if rows.len() > room {
            let (share, track) = (area.height / rows.len() as f32, area.cut_right(0.5 * line));
            ui.canvas.fill(
                Rect::new(
                    track.x + 0.3 * line,
                    track.y + self.top as f32 * share,
                    0.2 * line,
                    room as f32 * share,
                ),
                FAINT,
            );
        }
        let mut change = i32::from(ui.pressed(CONFIRM));
        for (index, row) in rows.iter().enumerate().skip(self.top).take(room) {
            let place = area.cut_top(ROW_HEIGHT * line);
            if place.contains(ui.pointer) && ui.has_pointer_moved() {
                self.focus = index;
            }
            let value_width = ui.width_of(&row.value).min(place.width * 0.7);
            let (value_x, y) = (
                place.x + place.width - 0.5 * line - value_width,
                place.y + 0.25 * line,
            );
            if ui.clicked(place) {
                let is_on_less = row.is_dial
                    && (value_x - line..value_x + value_width / 2.0).contains(&ui.pointer.0);
                (self.focus, change) = (index, if is_on_less { -1 } else { 1 });
            }
            let colors = if index == self.focus {
                [NIGHT, NIGHT]
            } else {
                [INK, FAINT]
            };
            if index == self.focus {
                ui.canvas.fill(place, ACCENT);
            }
            ui.label(
                &row.label,
                (place.x + 0.5 * line, y),
                value_x - place.x - line,
                colors[0],
            );
            ui.label(&row.value, (value_x, y), value_width + 1.0, colors[1]);
        }
        let row = rows.swap_remove(self.focus);
        ui.canvas.clip(hint);
        ui.paragraph(
            &row.hint,
            (hint.x + 0.5 * line, hint.y + 0.4 * line),
            hint.width - line,
            FAINT,
        );
        ui.canvas.clip(ui.canvas.area);
        change += if row.is_dial { ui.axis(LEFT, RIGHT) } else { 0 };
        (change != 0).then_some((row.item, change))
    }
}
