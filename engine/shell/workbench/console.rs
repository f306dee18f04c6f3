//! The log, with a line to type Lua into.

use crate::{
    content::Rect,
    runtime::Session,
    shell::{
        gfx::{
            DOWN, ENTER, UP, Ui,
            theme::{ACCENT, FAINT, PANEL},
        },
        screens::{Notices, Shell},
    },
};

const LINES_PER_PAGE: isize = 5;
const LINES_PER_NOTCH: isize = 3;
/// The room that the prompt and the cursor take, in letters.
const PROMPT_LETTERS: usize = 4;

/// The panel under the game.
#[derive(Default)]
pub struct Console {
    pub is_open: bool,
    line: String,
    /// The lines that have been run, newest first.
    earlier: Vec<String>,
    /// How many lines back the one being edited came from, or 0 for a new one.
    recalled: usize,
    /// How many of the log's newest lines are out of sight.
    scroll: usize,
}

impl Console {
    /// Takes what is typed, runs it on Enter, and draws the panel.
    pub fn show(&mut self, shell: &mut Shell, session: &mut Session, area: Rect) {
        let ui = &mut shell.ui;
        ui.edit(&mut self.line);
        // While the player types, these must not move the timeline.
        ui.repeated(&["Left", "Right", "Home", "End"]);
        let steps = ui.axis(DOWN, UP);
        if steps != 0 {
            self.recall(steps);
        }
        if ui.pressed(ENTER) && !self.line.trim().is_empty() {
            self.run_line(&mut shell.notices, session);
        }
        let pages = ui.axis(&["PageDown"], &["PageUp"]);
        let lines = LINES_PER_PAGE * pages - LINES_PER_NOTCH * ui.scrolled(area);
        self.scroll = self
            .scroll
            .saturating_add_signed(lines)
            .min(shell.notices.log.len());
        self.draw(ui, &shell.notices, area);
    }

    fn recall(&mut self, steps: isize) {
        self.recalled = self
            .recalled
            .saturating_add_signed(steps)
            .min(self.earlier.len());
        self.line = match self.recalled {
            0 => String::new(),
            back => self.earlier[back - 1].clone(),
        };
    }

    fn run_line(&mut self, notices: &mut Notices, session: &mut Session) {
        let code = std::mem::take(&mut self.line);
        notices.write(&format!("> {code}"), FAINT);
        match session.evaluate(&code) {
            Ok(answer) if answer.is_empty() => {}
            Ok(answer) => notices.print(&answer),
            Err(fault) => notices.record(&fault),
        }
        self.earlier.insert(0, code);
        self.recalled = 0;
        self.scroll = 0;
    }

    fn draw(&self, ui: &mut Ui, notices: &Notices, area: Rect) {
        ui.canvas.fill(area, PANEL);
        let mut area = area.shrunk(ui.line / 2.0);
        let letters = self.line.chars().count() + PROMPT_LETTERS;
        let hidden = letters.saturating_sub(ui.letters_in(area.width));
        let tail: String = self.line.chars().skip(hidden).collect();
        ui.label_in(&format!("> {tail}▌"), area.cut_bottom(ui.line), ACCENT);
        for line in notices
            .log
            .iter()
            .rev()
            .skip(self.scroll)
            .take(ui.lines_in(area))
        {
            ui.label_in(&line.text, area.cut_bottom(ui.line), line.color);
        }
    }
}
