//! Pausing, stepping and scrubbing, and the marked stretch that each save plays again.

use super::{
    Shell,
    notices::Notices,
    ui::{ACCENT, COOL, DOWN, FAINT, INK, LEFT, PANEL, RAISED, RIGHT, UP, Ui},
};
use crate::{content::Rect, runtime::Session};
use std::ops::Range;

pub struct Timeline {
    pub is_open: bool,
    pub is_paused: bool,
    /// One tick is to run, though it is paused.
    pub wants_step: bool,
    pub mark: Option<Range<u64>>,
    /// The pace is two to this power.
    speed: i32,
    is_scrubbing: bool,
}

fn ticks_per_second(session: &Session) -> u64 {
    session.rules().content.game.ticks_per_second.into()
}

impl Timeline {
    pub const LINES: f32 = 5.2;

    pub fn new(is_open: bool) -> Self {
        Self {
            is_open,
            is_paused: false,
            wants_step: false,
            mark: None,
            speed: 0,
            is_scrubbing: false,
        }
    }

    pub fn pace(&self) -> f32 {
        2f32.powi(self.speed)
    }

    /// Closing it goes back to the present, so that nothing is lost.
    pub fn toggle(&mut self, session: &mut Session) {
        if self.is_open {
            session.seek(u64::MAX).ok();
        }
        *self = Self {
            is_paused: !self.is_open,
            ..Self::new(!self.is_open)
        };
    }

    /// Marks from here to the present, or the last five seconds. Within a mark, ends it here.
    pub fn change_mark(&mut self, notices: &mut Notices, session: &mut Session) {
        let (here, span, rate) = (
            session.position(),
            session.span(),
            ticks_per_second(session),
        );
        self.mark = match self.mark.take() {
            Some(mark) => Some(mark.start..here).filter(|_| mark.start < here && here < mark.end),
            None if here < *span.end() => Some(here..*span.end()),
            None => Some(here.saturating_sub(5 * rate).max(*span.start())..here),
        };
        (self.is_open, self.is_paused) = (true, true);
        notices.tell(
            self.mark
                .as_ref()
                .map_or("the mark is gone".into(), |mark| {
                    format!(
                        "marked {:.1} s; each save of a file plays them again",
                        (mark.end - mark.start) as f32 / rate as f32
                    )
                }),
        );
    }

    /// The session has just been reloaded at the mark's start.
    pub fn play_mark(&mut self) {
        self.is_paused &= self.mark.is_none();
    }

    pub fn stop_if_due(&mut self, session: &Session, was_recorded: bool) {
        let is_due = session.is_at_end()
            || self
                .mark
                .as_ref()
                .is_some_and(|mark| mark.end == session.position());
        self.is_paused |= self.is_open && was_recorded && is_due;
    }

    /// A tick that fails on the way stays on the session as its failure.
    fn seek(&mut self, session: &mut Session, position: u64) {
        self.is_paused = true;
        if position != session.position() {
            session.seek(position).ok();
        }
    }

    fn show_track(&mut self, ui: &mut Ui, session: &mut Session, area: Rect) {
        let (start, end) = session.span().into_inner();
        let length = (end - start).max(1) as f32;
        self.is_scrubbing = ui.clicked(area) || (self.is_scrubbing && ui.is_pointer_down);
        if self.is_scrubbing {
            self.seek(
                session,
                start
                    + (((ui.pointer.0 - area.x) / area.width).clamp(0.0, 1.0) * length).round()
                        as u64,
            );
        }
        let x =
            |position: u64| area.x + position.saturating_sub(start) as f32 / length * area.width;
        let band = |range: Range<u64>, share: f32| {
            Rect::new(
                x(range.start),
                area.y + area.height * (1.0 - share) / 2.0,
                (x(range.end) - x(range.start)).max(2.0),
                area.height * share,
            )
        };
        ui.canvas.fill(band(start..end.max(start + 1), 0.3), RAISED);
        ui.canvas.fill(band(start..session.position(), 0.3), FAINT);
        self.mark
            .clone()
            .inspect(|mark| ui.canvas.fill(band(mark.clone(), 0.8), ACCENT.faded(0.45)));
        session
            .landmarks()
            .for_each(|position| ui.canvas.fill(band(position..position, 0.8), COOL));
        ui.canvas.circle(
            (x(session.position()), area.y + area.height / 2.0),
            ui.line * 0.4,
            None,
            INK,
        );
    }

    /// Returns whether a test is asked for.
    pub fn show(&mut self, shell: &mut Shell, session: &mut Session, area: Rect) -> bool {
        if !self.is_open {
            return false;
        }
        let (ui, here, rate) = (&mut shell.ui, session.position(), ticks_per_second(session));
        ui.canvas.fill(area, PANEL);
        let mut area = area.shrunk(ui.line / 2.0);
        let (status, track, line) = (area.cut_top(ui.line), area.cut_top(1.7 * ui.line), ui.line);
        let behind = (session.span().end() - here) as f32 / rate as f32;
        let when = if behind > 0.0 {
            format!("{behind:.2} s ago")
        } else {
            "now".into()
        };
        let text = format!(
            "tick {}, {when}, speed ×{}",
            session.tick_count(),
            self.pace()
        );
        ui.label(&text, (status.x, status.y), status.width / 2.0, INK);
        let keys = "←→ tick  PgUp/PgDn 5 s  ↑↓ speed  Space play  F4 back to now";
        ui.label(
            keys,
            (status.x + status.width - ui.width_of(keys), status.y),
            status.width,
            FAINT,
        );
        self.show_track(ui, session, track.shrunk(0.1 * line));

        let at = &mut (area.x, area.y);
        let targets = [
            (
                "|«",
                &["Home"][..],
                self.mark.as_ref().map_or(0, |mark| mark.start),
            ),
            ("«", &["PageUp", "PadL"], here.saturating_sub(5 * rate)),
            ("‹", LEFT, here.saturating_sub(1)),
        ];
        for (label, keys, position) in targets {
            if ui.button(label, at, false) | ui.repeated(keys) {
                self.seek(session, position);
            }
        }
        if ui.button(
            if self.is_paused { "Play " } else { "Pause" },
            at,
            !self.is_paused,
        ) | ui.pressed(&["Space", "PadX"])
        {
            self.is_paused = !self.is_paused;
        }
        if ui.button("›", at, false) | ui.repeated(RIGHT) {
            (self.is_paused, self.wants_step) = (true, true);
        }
        for (label, keys, position) in [
            ("»", &["PageDown", "PadR"][..], here + 5 * rate),
            ("»|", &["End"], u64::MAX),
        ] {
            if ui.button(label, at, false) | ui.repeated(keys) {
                self.seek(session, position);
            }
        }
        let change = ui.axis(DOWN, UP) - i32::from(ui.button("Slower", at, false))
            + i32::from(ui.button("Faster", at, false));
        self.speed = (self.speed + change).clamp(-4, 4);
        if ui.button("Mark F6", at, self.mark.is_some()) {
            self.change_mark(&mut shell.notices, session);
        }
        let wants_test = ui.button("Make a test F7", at, false);
        if ui.button("Take over Enter", at, false) | ui.pressed(&["Enter", "NumpadEnter", "PadA"]) {
            match session.take_over() {
                Ok(()) => {
                    *self = Self {
                        speed: self.speed,
                        ..Self::new(false)
                    }
                }
                Err(fault) => shell.notices.report(&fault),
            }
        } else if ui.pressed(&["PadB"]) {
            self.toggle(session);
        }
        wants_test
    }
}
