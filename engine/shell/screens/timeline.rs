//! Pausing, stepping and scrubbing through a match's history.

use crate::{
    content::Rect,
    runtime::Session,
    shell::{
        gfx::{
            DOWN, LEFT, RIGHT, UP, Ui,
            theme::{ACCENT, COOL, FAINT, INK, PANEL, RAISED},
        },
        platform::Point,
    },
};
use std::ops::Range;

/// The pace can be doubled or halved so many times.
const MOST_DOUBLINGS: isize = 4;
const SECONDS_PER_PAGE: u64 = 5;
const KEYS: &str = "←→ tick  PgUp/PgDn 5 s  ↑↓ speed  Space play  F4 back to now";

/// The bar under a match, and the pace at which that runs. By default it is closed.
#[derive(Default)]
pub struct Timeline {
    pub is_open: bool,
    pub is_paused: bool,
    /// Whether one tick is to run, though it is paused.
    pub wants_step: bool,
    /// The positions that each reload plays again.
    pub mark: Option<Range<u64>>,
    /// The pace is two to this power.
    doublings: isize,
    is_scrubbing: bool,
}

fn ticks_per_second(session: &Session) -> u64 {
    session.rules().content.game.ticks_per_second.into()
}

/// Draws a button, and returns whether it was clicked or one of its keys is pressed or repeating.
fn button_with_keys(ui: &mut Ui, label: &str, at: &mut Point, keys: &[&str]) -> bool {
    let is_clicked = ui.button(label, at, false);
    ui.repeated(keys) || is_clicked
}

impl Timeline {
    /// Its height, in lines.
    pub const LINES: f32 = 5.2;

    /// Returns a timeline that is open and not paused, as for a replay.
    pub fn running() -> Self {
        Self {
            is_open: true,
            ..Self::default()
        }
    }

    /// Returns how fast the match runs. It is 1 at playing speed.
    pub fn pace(&self) -> f32 {
        2f32.powi(self.doublings as i32)
    }

    /// Opens it and pauses, or closes it and goes back to the present, so that nothing is lost.
    pub fn toggle(&mut self, session: &mut Session) {
        if self.is_open {
            self.seek(session, u64::MAX);
            *self = Self::default();
        } else {
            *self = Self::running();
            self.is_paused = true;
        }
    }

    /// Closes it where it is.
    pub fn close_at_same_speed(&mut self) {
        *self = Self {
            doublings: self.doublings,
            ..Self::default()
        };
    }

    /// Pauses if a recorded tick has just reached the end of the history or of the mark.
    pub fn pause_at_end(&mut self, session: &Session) {
        let is_at_mark_end = self
            .mark
            .as_ref()
            .is_some_and(|mark| mark.end == session.position());
        if self.is_open && (session.is_at_end() || is_at_mark_end) {
            self.is_paused = true;
        }
    }

    fn seek(&mut self, session: &mut Session, position: u64) {
        self.is_paused = true;
        if position != session.position() {
            // A tick that fails on the way stays on the session as its failure.
            session.seek(position).ok();
        }
    }

    /// Draws the bar, acts on its controls, and returns where more buttons can go.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, area: Rect) -> Point {
        ui.canvas.fill(area, PANEL);
        let mut area = area.shrunk(ui.line / 2.0);
        self.show_status(ui, session, area.cut_top(ui.line));
        let track = area.cut_top(1.7 * ui.line).shrunk(0.1 * ui.line);
        self.scrub(ui, session, track);
        self.show_track(ui, session, track);
        let mut at = (area.x, area.y);
        self.show_transport(ui, session, &mut at);
        self.show_speed(ui, &mut at);
        at
    }

    fn show_status(&self, ui: &mut Ui, session: &Session, area: Rect) {
        let ticks_behind = session.span().end() - session.position();
        let when = if ticks_behind > 0 {
            let seconds = ticks_behind as f32 / ticks_per_second(session) as f32;
            format!("{seconds:.2} s ago")
        } else {
            "now".into()
        };
        let status = format!(
            "tick {}, {when}, speed ×{}",
            session.tick_count(),
            self.pace()
        );
        ui.label(&status, (area.x, area.y), area.width / 2.0, INK);
        ui.label_on_right(KEYS, area, FAINT);
    }

    fn scrub(&mut self, ui: &mut Ui, session: &mut Session, track: Rect) {
        self.is_scrubbing = ui.clicked(track) || (self.is_scrubbing && ui.is_pointer_down);
        if self.is_scrubbing {
            let (start, end) = session.span().into_inner();
            let share = ((ui.pointer.0 - track.x) / track.width).clamp(0.0, 1.0);
            let ticks = (share * (end - start) as f32).round() as u64;
            self.seek(session, start + ticks);
        }
    }

    fn show_track(&self, ui: &mut Ui, session: &Session, track: Rect) {
        let (start, end) = session.span().into_inner();
        let length = (end - start).max(1);
        let x_of = |position: u64| {
            track.x + position.saturating_sub(start) as f32 / length as f32 * track.width
        };
        let band = |range: Range<u64>, share_of_height: f32| {
            let width = (x_of(range.end) - x_of(range.start)).max(2.0);
            let top = track.y + track.height * (1.0 - share_of_height) / 2.0;
            Rect::new(
                x_of(range.start),
                top,
                width,
                track.height * share_of_height,
            )
        };
        ui.canvas.fill(band(start..start + length, 0.3), RAISED);
        ui.canvas.fill(band(start..session.position(), 0.3), FAINT);
        if let Some(mark) = &self.mark {
            ui.canvas.fill(band(mark.clone(), 0.8), ACCENT.faded(0.45));
        }
        for position in session.landmarks() {
            ui.canvas.fill(band(position..position, 0.8), COOL);
        }
        let handle = (x_of(session.position()), track.y + track.height / 2.0);
        ui.canvas.circle(handle, 0.4 * ui.line, None, INK);
    }

    fn show_transport(&mut self, ui: &mut Ui, session: &mut Session, at: &mut Point) {
        let here = session.position();
        let page = SECONDS_PER_PAGE * ticks_per_second(session);
        if button_with_keys(ui, "|«", at, &["Home"]) {
            let start = self.mark.as_ref().map_or(0, |mark| mark.start);
            self.seek(session, start);
        }
        if button_with_keys(ui, "«", at, &["PageUp", "PadL"]) {
            self.seek(session, here.saturating_sub(page));
        }
        if button_with_keys(ui, "‹", at, LEFT) {
            self.seek(session, here.saturating_sub(1));
        }
        let label = if self.is_paused { "Play " } else { "Pause" };
        if ui.button(label, at, !self.is_paused) || ui.pressed(&["Space", "PadX"]) {
            self.is_paused = !self.is_paused;
        }
        if button_with_keys(ui, "›", at, RIGHT) {
            self.is_paused = true;
            self.wants_step = true;
        }
        if button_with_keys(ui, "»", at, &["PageDown", "PadR"]) {
            self.seek(session, here + page);
        }
        if button_with_keys(ui, "»|", at, &["End"]) {
            self.seek(session, u64::MAX);
        }
    }

    fn show_speed(&mut self, ui: &mut Ui, at: &mut Point) {
        if button_with_keys(ui, "Slower", at, DOWN) {
            self.doublings -= 1;
        }
        if button_with_keys(ui, "Faster", at, UP) {
            self.doublings += 1;
        }
        self.doublings = self.doublings.clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS);
    }
}
