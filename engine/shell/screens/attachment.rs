//! How the workbench attaches to the playing screen.

use super::{playing::Playing, shell::Shell};
use crate::{
    content::Rect,
    runtime::Session,
    shell::platform::{DeviceEvent, Point},
};

/// Something that works on a match beside its player. In each frame, the playing screen calls
/// these methods in the order in which they stand here.
pub trait Attachment {
    /// Returns whether it keeps an event from the game.
    fn takes(&self, event: &DeviceEvent) -> bool;

    /// Acts on its keys and on changed files, before the frame's ticks.
    fn update(&mut self, shell: &mut Shell, playing: &mut Playing);

    /// Looks at the match after a tick.
    fn after_tick(&mut self, session: &Session);

    /// Cuts the room for its panels out of the game's. `line` is the height of a line of text.
    fn make_room(&mut self, room: &mut Rect, line: f32);

    /// Draws its panels, once the game has been drawn.
    fn show(&mut self, shell: &mut Shell, playing: &mut Playing);

    /// Draws its buttons on the open timeline, and moves `at` past them.
    fn show_buttons(&mut self, shell: &mut Shell, playing: &mut Playing, at: &mut Point);
}
