//! Showing a session: its picture, its sounds and its other effects.

use super::{
    Shell,
    fx::Fx,
    painter::{Fit, paint},
};
use crate::{Fault, content::Rect, runtime::Session, script::Effect, sim::Input, view::Frame};
use std::time::{Duration, Instant};

pub struct Stage {
    pub frame: Frame,
    pub fit: Fit,
    /// A `draw` handler has failed. The last good frame stays until the match is another.
    pub fault: Option<Fault>,
    fx: Fx,
    /// When to see next whether drawing changes the match. `None` once it has been caught at it.
    next_check: Option<Instant>,
}

impl Stage {
    pub fn new(session: &Session) -> Self {
        let frame = Frame::new(
            &session.rules().content.game,
            &session.current().world(),
            0.0,
        );
        Self {
            frame,
            fit: Fit {
                origin: (0.0, 0.0),
                scale: 1.0,
            },
            fault: None,
            fx: Fx::default(),
            next_check: Some(Instant::now()),
        }
    }

    /// For new rules, or another moment.
    pub fn refresh(&mut self) {
        (self.fault, self.next_check) = (None, Some(Instant::now()));
    }

    /// The next tick's input from the devices, for so many seats at this window.
    pub fn input(&self, shell: &mut Shell, session: &Session, last: &Input, seats: usize) -> Input {
        let (rules, none) = (session.rules(), Default::default());
        let choices = shell
            .settings
            .games
            .get(rules.sources.game())
            .unwrap_or(&none);
        shell.devices.input(
            &rules.content.game,
            choices,
            (self.fit, self.frame.camera),
            last,
            seats,
        )
    }

    /// Returns whether the game asks to be closed.
    pub fn carry_out(
        &mut self,
        shell: &mut Shell,
        session: &mut Session,
        keeps_profile: bool,
    ) -> bool {
        let (mut edits, mut is_closing) = (Vec::new(), false);
        for effect in session.take_effects() {
            match effect {
                Effect::Print(line) => shell.notices.print(&line),
                Effect::Warning(fault) => shell.notices.report(&fault),
                Effect::Play {
                    name,
                    volume,
                    pitch,
                } => shell
                    .audio
                    .play(&session.rules().content.sounds, &name, volume, pitch),
                Effect::Particles(burst) => self.fx.burst(&burst),
                Effect::Shake { pixels, seconds } => self.fx.shake(pixels, seconds),
                Effect::Profile(edit) => edits.push(edit),
                Effect::Quit => is_closing = true,
            }
        }
        if keeps_profile && !edits.is_empty() {
            shell
                .places
                .data
                .edit_profile(session.rules().sources.game(), &edits)
                .unwrap_or_else(|fault| shell.notices.report(&fault));
        }
        is_closing
    }

    fn draw(
        &mut self,
        shell: &mut Shell,
        session: &mut Session,
        fraction: f32,
    ) -> Result<Frame, Fault> {
        let began = Instant::now();
        if self.next_check.is_some_and(|due| began < due) {
            return session.draw(fraction);
        }
        let (frame, change) = session.draw_checked(fraction)?;
        self.next_check = self
            .next_check
            .map(|_| began + (began.elapsed() * 50).max(Duration::from_millis(250)));
        if let Some(change) = change.filter(|_| self.next_check.take().is_some()) {
            shell.notices.report(&change);
            session.rebuild()?;
        }
        Ok(frame)
    }

    /// `pace` is 1 at playing speed, and 0 while the match stands still.
    pub fn show(
        &mut self,
        shell: &mut Shell,
        session: &mut Session,
        room: Rect,
        fraction: f32,
        pace: f32,
    ) {
        if self.fault.is_none() {
            match self.draw(shell, session, fraction) {
                Ok(frame) => self.frame = frame,
                Err(fault) if session.failure() == Some(&fault) => {}
                Err(fault) => self.fault = Some(session.rebuild().err().unwrap_or(fault)),
            }
        }
        // The last good frame's pictures are numbered for rules that may be gone.
        if self.fault.is_some() {
            let pictures = session.rules().content.sprites.pictures.len();
            self.frame.shapes.retain(
                |shape| !matches!(shape.figure, crate::view::Figure::Stamp(stamp) if stamp.picture >= pictures),
            );
        }
        self.fit = Fit::new(self.frame.screen, room);
        let shake = self.fx.advance(shell.seconds.min(0.1) * pace);
        paint(
            &mut shell.ui.canvas,
            session.rules(),
            &self.frame,
            self.fit,
            shake,
            &self.fx.shapes(self.frame.camera),
        );
        let (sounds, facts) = (&session.rules().content.sounds, session.current().status());
        shell.audio.set_music(
            facts.music.as_deref().map(|name| (sounds, name)),
            pace == 0.0,
        );
    }
}
