//! Telling the player things: on the screen for a while, in the log, and on standard error.

use super::ui::{ACCENT, ALARM, COOL, INK, PANEL, Ui};
use crate::{
    Fault,
    content::{Color, Rect},
};
use std::{collections::VecDeque, io::Write};

const LOG_COLUMNS: usize = 110;

#[derive(Default)]
pub struct Notices {
    /// With the seconds that each has left.
    showing: VecDeque<(String, Color, f32)>,
    /// Oldest first.
    pub log: VecDeque<(String, Color)>,
    reported: VecDeque<Fault>,
    /// Where they show in this frame, if not in the whole window.
    pub room: Option<Rect>,
}

fn color_of(fault: &Fault) -> Color {
    if fault.is_warning() { ACCENT } else { ALARM }
}

impl Notices {
    pub fn write(&mut self, text: &str, color: Color) {
        for letters in text
            .lines()
            .take(1000)
            .map(|line| Vec::from_iter(line.chars().take(2000)))
        {
            self.log.extend(
                letters
                    .chunks(LOG_COLUMNS)
                    .map(|part| (part.iter().collect(), color)),
            );
        }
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
        let mut room = self
            .room
            .take()
            .unwrap_or(ui.canvas.area)
            .shrunk(ui.line / 2.0);
        for (text, color, _) in self.showing.iter().rev() {
            room.height -= card(ui, text, *color, room, true) + ui.line / 4.0;
        }
    }
}

/// Text in a box in a bottom corner of a room. Returns its height.
fn card(ui: &mut Ui, text: &str, color: Color, room: Rect, is_on_right: bool) -> f32 {
    let line = ui.line;
    let width = text
        .lines()
        .map(|row| ui.width_of(row))
        .fold(0.0, f32::max)
        .min(room.width - 1.5 * line)
        + 1.0;
    let height = (ui.height_of(text, width) + line).min(room.height);
    let spare = if is_on_right {
        room.width - width - 1.5 * line
    } else {
        0.0
    };
    let area = Rect::new(
        room.x + spare,
        room.y + room.height - height,
        width + 1.5 * line,
        height,
    );
    ui.canvas.fill(area, PANEL);
    ui.canvas.fill(
        Rect {
            width: line / 4.0,
            ..area
        },
        color,
    );
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let at = (area.x + line, area.y + line / 2.0);
    let used = ui.paragraph(first, at, width, if color == COOL { INK } else { color });
    ui.paragraph(rest, (at.0, at.1 + used), width, INK);
    height
}

/// Returns the room above it.
pub fn show_fault(ui: &mut Ui, fault: &Fault, room: Rect) -> Rect {
    let height = card(
        ui,
        &fault.to_string(),
        color_of(fault),
        room.shrunk(ui.line / 2.0),
        false,
    );
    Rect {
        height: room.height - height - ui.line / 4.0,
        ..room
    }
}
