//! The log, with a line to type Lua into.

use super::{
    Shell,
    ui::{ACCENT, DOWN, FAINT, PANEL, UP},
};
use crate::{content::Rect, runtime::Session};

#[derive(Default)]
pub struct Console {
    pub is_open: bool,
    line: String,
    /// Newest first.
    earlier: Vec<String>,
    /// How far back in `earlier` the line came from, from 1.
    recalled: usize,
    scroll: usize,
}

impl Console {
    pub fn show(&mut self, shell: &mut Shell, session: &mut Session, area: Rect) {
        if !self.is_open {
            return;
        }
        let (ui, notices) = (&mut shell.ui, &mut shell.notices);
        ui.edit(&mut self.line);
        ui.repeated(&["Space", "Left", "Right", "Home", "End"]);
        if let change @ (-1 | 1) = ui.axis(DOWN, UP) {
            self.recalled = self
                .recalled
                .saturating_add_signed(change as isize)
                .min(self.earlier.len());
            self.line = self
                .earlier
                .get(self.recalled.wrapping_sub(1))
                .cloned()
                .unwrap_or_default();
        }
        if ui.pressed(&["Enter", "NumpadEnter"]) && !self.line.trim().is_empty() {
            let code = std::mem::take(&mut self.line);
            notices.write(&format!("> {code}"), FAINT);
            match session.evaluate(&code) {
                Ok(answer) if answer.is_empty() => {}
                Ok(answer) => notices.print(&answer),
                Err(fault) => notices.record(&fault),
            }
            self.earlier.insert(0, code);
            (self.recalled, self.scroll) = (0, 0);
        }
        let change = 5 * ui.axis(&["PageDown"], &["PageUp"]) - 3 * ui.scrolled(area);
        self.scroll = self
            .scroll
            .saturating_add_signed(change as isize)
            .min(notices.log.len());

        ui.canvas.fill(area, PANEL);
        let mut area = area.shrunk(ui.line / 2.0);
        let (prompt, room) = (
            area.cut_bottom(ui.line),
            (area.width / ui.line * 2.0) as usize,
        );
        let tail: String = self
            .line
            .chars()
            .skip((self.line.chars().count() + 4).saturating_sub(room))
            .collect();
        ui.label(
            &format!("> {tail}▌"),
            (prompt.x, prompt.y),
            prompt.width,
            ACCENT,
        );
        for (text, color) in notices
            .log
            .iter()
            .rev()
            .skip(self.scroll)
            .take((area.height / ui.line) as usize)
        {
            let row = area.cut_bottom(ui.line);
            ui.label(text, (row.x, row.y), row.width, *color);
        }
    }
}
