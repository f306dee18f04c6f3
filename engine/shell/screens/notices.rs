//! Telling the player things: on the screen for a while, in the log, and on standard error.

use super::clearance::{Clearance, Corner, Spot};
use crate::{
    Fault,
    content::{Color, Rect},
    graphics::Point,
    shell::{
        gfx::{
            Ui,
            theme::{ACCENT, ALARM, COOL, INK, PANEL},
        },
        platform::terminal,
    },
};
use std::collections::VecDeque;

const MOST_LOG_LINES: usize = 1000;
/// The log leaves out the rest of a longer line.
const MOST_LETTERS_IN_LINE: usize = 2000;
const MOST_SHOWING: usize = 3;
/// So many faults are remembered, so that they are not reported again.
const MOST_REMEMBERED: usize = 100;
const FAULT_SECONDS: f32 = 10.0;
/// News is wrapped to fit beside the game's screen, if so many lines' width is free there.
const NARROWEST_MARGIN: f32 = 10.0;
/// What a card is wider than its text, in lines.
const CARD_MARGINS: f32 = 1.5;
const LETTERS_READ_PER_SECOND: f32 = 25.0;

/// A line of text in one colour.
pub struct ColoredLine {
    pub text: String,
    pub color: Color,
}

struct Notice {
    line: ColoredLine,
    seconds_left: f32,
    /// Where it was in the last frame.
    spot: Option<Spot>,
}

/// The notices that are showing, and the log of all that there have been.
#[derive(Default)]
pub struct Notices {
    /// Oldest first.
    showing: VecDeque<Notice>,
    /// The lines that the console has yet to take, oldest first.
    pub log: VecDeque<ColoredLine>,
    /// Newest first.
    reported: VecDeque<Fault>,
    /// Where they show in this frame, if not in the whole window.
    pub room: Option<Rect>,
    /// What they keep clear of in this frame.
    pub clearance: Clearance,
}

impl ColoredLine {
    /// Returns text in a colour.
    pub fn new(text: impl Into<String>, color: Color) -> Self {
        Self {
            text: text.into(),
            color,
        }
    }

    fn of_fault(fault: &Fault) -> Self {
        Self::new(
            fault.to_string(),
            if fault.is_warning() { ACCENT } else { ALARM },
        )
    }

    fn is_news(&self) -> bool {
        self.color == COOL
    }
}

impl Notices {
    /// Adds text to the log alone.
    pub fn write(&mut self, text: &str, color: Color) {
        for line in text.lines().take(MOST_LOG_LINES) {
            let start: String = line.chars().take(MOST_LETTERS_IN_LINE).collect();
            self.log.push_back(ColoredLine::new(start, color));
        }
        self.log
            .drain(..self.log.len().saturating_sub(MOST_LOG_LINES));
    }

    /// Writes a line to standard output and to the log.
    pub fn print(&mut self, line: &str) {
        terminal::print(line);
        self.write(line, INK);
    }

    fn announce(&mut self, line: ColoredLine, seconds_left: f32) {
        terminal::print_error(&line.text);
        self.write(&line.text, line.color);
        self.showing.retain(|other| other.line.text != line.text);
        self.showing.push_back(Notice {
            line,
            seconds_left,
            spot: None,
        });
        if self.showing.len() > MOST_SHOWING {
            self.showing.pop_front();
        }
    }

    /// Shows news for long enough to read it.
    pub fn tell(&mut self, text: impl Into<String>) {
        let line = ColoredLine::new(text, COOL);
        let seconds = 1.5 + line.text.len() as f32 / LETTERS_READ_PER_SECOND;
        self.announce(line, seconds);
    }

    /// Shows a fault for a while. One that comes again and again is reported once.
    pub fn report(&mut self, fault: &Fault) {
        if !self.reported.contains(fault) {
            self.reported.push_front(fault.clone());
            self.reported.truncate(MOST_REMEMBERED);
            self.announce(ColoredLine::of_fault(fault), FAULT_SECONDS);
        }
    }

    /// Logs a fault that a screen shows by itself until it is mended.
    pub fn record(&mut self, fault: &Fault) {
        self.announce(ColoredLine::of_fault(fault), 0.0);
    }

    /// Logs news that a screen shows by itself.
    pub fn record_news(&mut self, text: String) {
        self.announce(ColoredLine::new(text, COOL), 0.0);
    }

    /// Takes the faults off the screen. After new rules or a new request, each is news again.
    pub fn forget(&mut self) {
        self.reported.clear();
        self.showing.retain(|notice| notice.line.is_news());
    }

    /// Lets time pass, and draws the notices that are left.
    pub fn show(&mut self, ui: &mut Ui, seconds: f32) {
        for notice in &mut self.showing {
            // A stall must not use a notice up before it has been seen.
            notice.seconds_left -= seconds.min(0.1);
        }
        self.showing.retain(|notice| notice.seconds_left > 0.0);
        let room = self.room.take().unwrap_or(ui.canvas.area);
        let room = room.shrunk(ui.line / 2.0);
        let mut clearance = std::mem::take(&mut self.clearance);
        let margin = clearance.margin_in(room);
        for notice in &mut self.showing {
            let mut most = room;
            if let Some(margin) = margin
                && margin >= NARROWEST_MARGIN * ui.line
                && notice.line.is_news()
            {
                most.width = margin - ui.line / 2.0;
            }
            let size = card_size(ui, &notice.line, most);
            let spot = clearance.place(size, room, Corner::BottomRight, notice.spot);
            show_card(ui, &notice.line, spot.area);
            clearance.reserve(spot.area.shrunk(-ui.line / 4.0));
            notice.spot = Some(spot);
        }
    }
}

/// Returns the width and height of the box for a text, which fits into a room.
fn card_size(ui: &Ui, message: &ColoredLine, room: Rect) -> Point {
    let margins = CARD_MARGINS * ui.line;
    let widest = message
        .text
        .lines()
        .map(|row| ui.width_of(row))
        .fold(0.0, f32::max);
    let text_width = widest.min(room.width - margins - 1.0) + 1.0;
    let height = ui.height_of(&message.text, text_width) + ui.line;
    (text_width + margins, height.min(room.height))
}

/// Draws text in a box.
fn show_card(ui: &mut Ui, message: &ColoredLine, area: Rect) {
    let line = ui.line;
    let text_width = area.width - CARD_MARGINS * line;
    ui.canvas.fill(area, PANEL);
    let stripe = Rect::new(area.x, area.y, line / 4.0, area.height);
    ui.canvas.fill(stripe, message.color);

    let (first, rest) = message.text.split_once('\n').unwrap_or((&message.text, ""));
    let first_color = if message.is_news() {
        INK
    } else {
        message.color
    };
    let left = area.x + line;
    let top = area.y + line / 2.0;
    let first_height = ui.paragraph(first, (left, top), text_width, first_color);
    ui.paragraph(rest, (left, top + first_height), text_width, INK);
}

/// Draws a fault at the bottom of a room, and returns the room above it.
pub fn show_fault(ui: &mut Ui, fault: &Fault, mut room: Rect) -> Rect {
    let mut inside = room.shrunk(ui.line / 2.0);
    let message = ColoredLine::of_fault(fault);
    let (width, height) = card_size(ui, &message, inside);
    let strip = inside.cut_bottom(height);
    show_card(ui, &message, Rect { width, ..strip });
    room.cut_bottom(height + ui.line / 4.0);
    room
}
