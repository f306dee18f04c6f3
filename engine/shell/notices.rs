//! Telling the player things: on the screen for a while, in the log, and on standard error.

use super::ui::{ACCENT, ALARM, COOL, INK, PANEL, Ui};
use crate::{
    Fault,
    content::{Color, Rect},
};
use std::{collections::VecDeque, io::Write};

#[derive(Default)]
pub struct Notices {
    /// With the seconds that each has left.
    showing: VecDeque<(String, Color, f32)>,
    /// Oldest first.
    pub log: VecDeque<(String, Color)>,
    reported: VecDeque<Fault>,
}

fn color_of(fault: &Fault) -> Color {
    if fault.is_warning() { ACCENT } else { ALARM }
}

impl Notices {
    pub fn write(&mut self, text: &str, color: Color) {
        self.log.extend(text.lines().map(|line| (line.chars().take(400).collect(), color)));
        self.log.drain(..self.log.len().saturating_sub(1000));
    }

    pub fn print(&mut self, line: &str) {
        writeln!(std::io::stdout(), "{line}").ok();
        self.write(line, INK);
    }

    fn announce(&mut self, text: String, color: Color, seconds: f32) {
        writeln!(std::io::stderr(), "{text}").ok();
        self.write(&text, color);
        self.showing.retain(|other| other.0 != text);
        self.showing.push_back((text, color, seconds));
        self.showing.drain(..self.showing.len().saturating_sub(3));
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        let text = text.into();
        let seconds = 1.5 + text.len() as f32 / 25.0;
        self.announce(text, COOL, seconds);
    }

    /// A fault that comes again and again is reported once.
    pub fn report(&mut self, fault: &Fault) {
        if !self.reported.contains(fault) {
            self.reported.push_front(fault.clone());
            self.reported.truncate(100);
            self.announce(fault.to_string(), color_of(fault), 10.0);
        }
    }

    /// For a fault that a screen shows itself, until it is mended.
    pub fn record(&mut self, fault: &Fault) {
        self.announce(fault.to_string(), color_of(fault), 0.0);
    }

    /// After new rules or a new request, the same fault is news again.
    pub fn forget(&mut self) {
        self.reported.clear();
        self.showing.retain(|notice| notice.1 == COOL);
    }

    pub fn show(&mut self, ui: &mut Ui, seconds: f32) {
        self.showing.retain_mut(|notice| {
            notice.2 -= seconds.min(0.1);
            notice.2 > 0.0
        });
        let mut room = ui.canvas.area.shrunk(ui.line / 2.0);
        for (text, color, _) in &self.showing {
            room.y += card(ui, text, *color, room, false) + ui.line / 4.0;
        }
    }
}

/// Text in a box at the top or the bottom of a room. Returns its height.
fn card(ui: &mut Ui, text: &str, color: Color, room: Rect, is_at_bottom: bool) -> f32 {
    let line = ui.line;
    let width = text.lines().map(|row| ui.width_of(row)).fold(0.0, f32::max).min(room.width - 1.5 * line) + 1.0;
    let height = (ui.height_of(text, width) + line).min(room.height);
    let area =
        Rect::new(room.x, room.y + if is_at_bottom { room.height - height } else { 0.0 }, width + 1.5 * line, height);
    ui.canvas.fill(area, PANEL);
    ui.canvas.fill(Rect { width: line / 4.0, ..area }, color);
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let at = (area.x + line, area.y + line / 2.0);
    let used = ui.paragraph(first, at, width, if color == COOL { INK } else { color });
    ui.paragraph(rest, (at.0, at.1 + used), width, INK);
    height
}

pub fn show_fault(ui: &mut Ui, fault: &Fault, room: Rect) {
    card(ui, &fault.to_string(), color_of(fault), room.shrunk(ui.line / 2.0), true);
}
