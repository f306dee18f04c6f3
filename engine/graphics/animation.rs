//! Playing a stretch of a match again, into an animated GIF.

use super::{
    gif_writer::GifWriter,
    offscreen::{END_OF_TICK, Offscreen, PictureStyle},
    particles::Particles,
    shake::Shake,
};
use crate::{
    Fault, limits,
    runtime::{Session, write_atomically},
    script::Effect,
};
use image::RgbImage;
use std::path::Path;

/// A GIF counts time in hundredths of a second, so only some rates keep a match's own speed.
const FRAMES_PER_SECOND: u64 = 25;
const HUNDREDTHS_PER_FRAME: u16 = 100 / FRAMES_PER_SECOND as u16;
const SECONDS_PER_FRAME: f32 = 1.0 / FRAMES_PER_SECOND as f32;

/// A match that is being played again and painted, with what the window adds to its frames.
struct Playback<'a> {
    session: &'a mut Session,
    style: &'a PictureStyle,
    offscreen: Offscreen,
    particles: Particles,
    shake: Shake,
    warnings: Vec<Fault>,
}

impl Playback<'_> {
    /// Plays on to a position, and paints the match a fraction of a tick after that.
    fn paint_at(&mut self, position: u64, fraction: f32) -> Result<RgbImage, Fault> {
        while self.session.position() < position {
            self.session.advance()?;
        }
        for effect in self.session.take_effects() {
            match effect {
                Effect::Particles(burst) => self.particles.burst(&burst),
                Effect::Shake { pixels, seconds } => self.shake.start(pixels, seconds),
                Effect::Warning(fault) if !self.warnings.contains(&fault) => {
                    self.warnings.push(fault);
                }
                _ => {}
            }
        }
        let frame = self.style.draw(self.session, fraction)?;
        self.particles.advance(SECONDS_PER_FRAME);
        let shake = self.shake.advance(SECONDS_PER_FRAME);
        let particles = self.particles.shapes(frame.camera);
        self.offscreen
            .paint(self.session.rules(), &frame, shake, &particles)
    }
}

/// Goes to the last position, up to `end`, that can be reached and drawn. Returns the size of the
/// game's screen there, and whatever failure cuts the match short.
fn find_end(
    session: &mut Session,
    end: u64,
    style: &PictureStyle,
) -> Result<((f32, f32), Option<Fault>), Fault> {
    let failure = session.seek(end).err();
    match style.draw(session, END_OF_TICK) {
        Ok(frame) => Ok((frame.screen, failure)),
        Err(fault) if session.position() > *session.span().start() => {
            session.seek(session.position() - 1)?;
            Ok((style.draw(session, END_OF_TICK)?.screen, Some(fault)))
        }
        Err(fault) => Err(fault),
    }
}

/// Writes so many seconds of a session's history, up to the position `end`, as a GIF of the size
/// that the game's screen has there. Returns the warnings on the way. A match that fails sooner is
/// shown up to its failure, which is one of them. Fails if drawing or writing does.
pub fn save_gif(
    session: &mut Session,
    end: u64,
    seconds: u64,
    style: &PictureStyle,
    path: &Path,
) -> Result<Vec<Fault>, Fault> {
    if seconds > limits::GIF_SECONDS {
        let most = limits::GIF_SECONDS;
        return Err(Fault::new(format!("a GIF is at most {most} seconds long")));
    }
    let (screen, failure) = find_end(session, end, style)?;
    let end = session.position();
    let rate = u64::from(session.rules().content.game.ticks_per_second);
    session.seek(end.saturating_sub(seconds * rate))?;
    let start = session.position();

    let unwritable = |cause| Fault::in_file(path.display(), cause);
    let mut playback = Playback {
        session,
        style,
        offscreen: Offscreen::new(screen, style.scale),
        particles: Particles::default(),
        shake: Shake::default(),
        warnings: Vec::new(),
    };
    let mut gif = GifWriter::new(playback.offscreen.size()).map_err(unwritable)?;
    let frames = ((end - start) * FRAMES_PER_SECOND).div_ceil(rate).max(1);
    for frame in 1..=frames {
        let picture = if frame == frames {
            playback.paint_at(end, END_OF_TICK)?
        } else {
            let ticks = frame * rate / FRAMES_PER_SECOND;
            let remainder = frame * rate % FRAMES_PER_SECOND;
            playback.paint_at(start + ticks, remainder as f32 / FRAMES_PER_SECOND as f32)?
        };
        gif.add(picture, HUNDREDTHS_PER_FRAME).map_err(unwritable)?;
    }
    write_atomically(path, &gif.finish().map_err(unwritable)?)?;
    let mut warnings = playback.warnings;
    if let Some(fault) = failure {
        warnings.push(fault.note("the GIF ends just before this").warning());
    }
    Ok(warnings)
}
