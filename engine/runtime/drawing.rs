//! Drawing a session's match.

use super::session::Session;
use crate::fault::Fault;
use crate::format::Snapshot;
use crate::view::Frame;

impl Session {
    /// Draws a frame, `fraction` of the way to the next tick. Fails if a draw handler does, and
    /// the match is then as it was before.
    pub fn draw(&mut self, fraction: f32) -> Result<Frame, Fault> {
        self.rebuild_if_needed()?;
        self.run_draw_handlers(fraction)
            .map_err(|fault| self.rebuild_after(fault))
    }

    /// Draws a frame, and undoes whatever that changed in the match, with a warning that names
    /// it. Fails if a draw handler or a snapshot does.
    pub fn draw_checked(&mut self, fraction: f32) -> Result<(Frame, Option<Fault>), Fault> {
        let before = self.snapshot()?;
        let frame = match self.run_draw_handlers(fraction) {
            Ok(frame) => frame,
            Err(fault) => return Err(self.undo(&before, fault)),
        };
        let Some(change) = self.change_since(&before) else {
            return Ok((frame, None));
        };
        let warning = self.blame_change(&before, &change);
        Ok((frame, Some(self.undo(&before, warning))))
    }

    fn run_draw_handlers(&mut self, fraction: f32) -> Result<Frame, Fault> {
        let frame = self.current.draw(fraction);
        self.effects.extend(self.current.take_effects());
        frame
    }

    /// Describes the first value that is not as it was, if the match has changed.
    fn change_since(&self, before: &Snapshot) -> Option<String> {
        let after = match self.current.snapshot() {
            Ok(after) => after,
            Err(fault) => return Some(fault.message().to_owned()),
        };
        if after.is_same_match(before) {
            return None;
        }
        let differences = after.listing().differences(&before.listing());
        Some(differences.into_iter().next().unwrap_or_default())
    }

    /// Makes the warning for a change, at the handler that makes it if drawing again shows which.
    fn blame_change(&self, before: &Snapshot, change: &str) -> Fault {
        let message = format!("a draw handler changed the match, which is undone: {change}");
        let place = match self.current.restore(before) {
            Ok(()) => self.current.blame_draw(before),
            Err(_) => None,
        };
        let fault = match place {
            Some(place) => self
                .rules()
                .sources
                .fault_at(&place.file, place.line, &message),
            None => Fault::new(message),
        };
        fault.warning()
    }
}
