//! Showing a session: its picture, its sounds and its other effects.

use super::{
    bindings::Bindings,
    clearance::Clearance,
    devices::BoardView,
    gif_maker::{CAN_MAKE_GIFS, GIF_KEY},
    labels::Labels,
    shell::Shell,
};
use crate::{
    Fault,
    content::Rect,
    graphics::{END_OF_TICK, Fit, Particles, Shake, paint},
    runtime::Session,
    script::{Effect, Rules},
    sim::Input,
    view::{Figure, Frame, Viewer},
};
use std::time::{Duration, Instant};

/// Checking that drawing changes nothing takes at most one part in so many of the time.
const TIME_PER_CHECK: u32 = 50;
const LEAST_TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(250);

/// How a match is moving in a frame.
#[derive(Clone, Copy)]
pub enum Motion {
    Still,
    Running {
        /// It is 1 at playing speed.
        pace: f32,
        /// How much of the next tick's time has passed.
        fraction: f32,
    },
}

/// Where a match is seen and heard.
pub struct Stage {
    /// The last frame that was drawn without a fault.
    pub frame: Frame,
    pub fit: Fit,
    /// The failure of a `draw` handler. It stays until the rules or the moment are others.
    pub fault: Option<Fault>,
    /// Whether one person is at this window, who has the first player's keys in any seat.
    pub is_networked: bool,
    particles: Particles,
    shake: Shake,
    /// When to see next whether drawing changes the match. `None` once it has been caught at it.
    next_check: Option<Instant>,
}

impl Stage {
    /// Returns a stage on which nothing has been drawn yet.
    pub fn new(session: &Session) -> Self {
        Self {
            frame: Frame::new(
                &session.rules().content.game,
                &session.current().world(),
                0.0,
            ),
            fit: Fit::UNSCALED,
            fault: None,
            is_networked: false,
            particles: Particles::default(),
            shake: Shake::default(),
            next_check: Some(Instant::now()),
        }
    }

    /// Gives drawing another chance, under new rules or at another moment.
    pub fn refresh(&mut self) {
        self.fault = None;
        self.next_check = Some(Instant::now());
    }

    /// Returns the next tick's input from the devices, for so many seats at this window.
    pub fn input(&self, shell: &mut Shell, session: &Session, last: &Input, seats: usize) -> Input {
        let bindings = Bindings::of(session.rules(), &shell.settings);
        let view = BoardView {
            fit: self.fit,
            camera: self.frame.camera,
        };
        shell.devices.input(bindings, view, last, seats)
    }

    /// Carries out the session's effects, and returns whether the game asks to be closed.
    pub fn carry_out(
        &mut self,
        shell: &mut Shell,
        session: &mut Session,
        keeps_profile: bool,
    ) -> bool {
        let mut edits = Vec::new();
        let mut is_closing = false;
        for mut effect in session.take_effects() {
            effect.resolve_texts(&session.rules().content.languages, shell.words.wanted());
            match effect {
                Effect::Print(line) => shell.notices.print(&line),
                Effect::Warning(fault) => shell.notices.report(&fault),
                Effect::Play {
                    name,
                    volume,
                    pitch,
                    pan,
                } => {
                    let sounds = &session.rules().content.sounds;
                    shell.audio.play(sounds, &name, volume, pitch, pan);
                }
                Effect::FadeMusic(seconds) => shell.audio.fade_next_change(seconds),
                Effect::Particles(burst) => self.particles.burst(&burst),
                Effect::Shake { pixels, seconds } => self.shake.start(pixels, seconds),
                Effect::Profile(edit) => edits.push(edit),
                Effect::SaveSlot(_) => {}
                Effect::Quit => is_closing = true,
            }
        }
        if keeps_profile && !edits.is_empty() {
            let game = session.rules().sources.game();
            if let Err(fault) = shell.places.data.edit_profile(game, &edits) {
                shell.notices.report(&fault);
            }
        }
        is_closing
    }

    /// Draws the match into a room, and plays its music.
    pub fn show(&mut self, shell: &mut Shell, session: &mut Session, room: Rect, motion: Motion) {
        let (pace, fraction) = match motion {
            Motion::Still => (0.0, END_OF_TICK),
            Motion::Running { pace, fraction } => (pace, fraction),
        };
        shell.words.game = Some(session.rules().clone());
        self.update_frame(shell, session, fraction);
        self.fit = Fit::of_game(&session.rules().content, self.frame.screen, room);

        if CAN_MAKE_GIFS && shell.ui.pressed(&[GIF_KEY]) {
            self.begin_gif(shell, session);
        }

        let seconds = shell.seconds.min(0.1) * pace;
        self.particles.advance(seconds);
        let shake = self.shake.advance(seconds);
        let particles = self.particles.shapes(self.frame.camera);
        let rules = session.rules();
        paint(
            &mut shell.ui.canvas,
            rules,
            &self.frame,
            self.fit,
            shake,
            &particles,
        );

        shell.notices.clearance = Clearance::of(&self.frame, self.fit);

        let status = session.current().status();
        let is_still = matches!(motion, Motion::Still);
        shell
            .audio
            .set_music(&rules.content.sounds, status.music.as_deref(), is_still);
    }

    /// Begins to save the last seconds of the match as a GIF.
    fn begin_gif(&self, shell: &mut Shell, session: &mut Session) {
        let viewer = self.viewer(shell, session.rules());
        let data = &shell.places.data;
        shell.gifs.begin(session, self.frame.screen, viewer, data);
        shell.tell("news.gif_begun", &[]);
    }

    fn viewer(&self, shell: &Shell, rules: &Rules) -> Viewer {
        let labels = Labels::of(shell, rules);
        let players = rules.content.game.players;
        let seat = |player| {
            if self.is_networked {
                labels.of_seat(0, 1)
            } else {
                labels.of_seat(player, players)
            }
        };
        Viewer {
            seats: (0..players).map(seat).collect(),
            languages: shell.words.wanted().into(),
        }
    }

    fn update_frame(&mut self, shell: &mut Shell, session: &mut Session, fraction: f32) {
        if self.fault.is_none() {
            match self.draw(shell, session, fraction) {
                Ok(frame) => {
                    self.frame = frame;
                    return;
                }
                // The session waits on this fault, and it is shown as that.
                Err(fault) if session.failure() == Some(&fault) => {}
                Err(fault) => self.fault = Some(session.rebuild().err().unwrap_or(fault)),
            }
        }
        // The last good frame's pictures are numbered for rules that may be gone.
        let pictures = session.rules().content.sprites.pictures.len();
        self.frame.shapes.retain(|shape| match shape.figure {
            Figure::Stamp(stamp) => stamp.picture < pictures,
            _ => true,
        });
    }

    fn draw(
        &mut self,
        shell: &mut Shell,
        session: &mut Session,
        fraction: f32,
    ) -> Result<Frame, Fault> {
        let viewer = self.viewer(shell, session.rules());
        session.current().host().viewer.replace(viewer);
        let began = Instant::now();
        if self.next_check.is_some_and(|due| began < due) {
            return session.draw(fraction);
        }
        let (frame, change) = session.draw_checked(fraction)?;
        // Once caught, drawing is checked and undone in every frame, with no more said.
        if self.next_check.is_none() {
            return Ok(frame);
        }
        if let Some(change) = change {
            self.next_check = None;
            shell.notices.report(&change);
            session.rebuild()?;
        } else {
            let pause = (began.elapsed() * TIME_PER_CHECK).max(LEAST_TIME_BETWEEN_CHECKS);
            self.next_check = Some(began + pause);
        }
        Ok(frame)
    }
}
