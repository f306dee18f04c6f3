//! How the workbench attaches to the playing screen.

use super::{playing::Playing, shell::Shell};
use crate::{
    content::Rect,
    shell::{
        gfx::Ui,
        platform::{DeviceEvent, Point},
    },
};

/// Something that works on a match beside its player. In each frame, the playing screen calls
/// these methods in the order in which they stand here.
pub trait Attachment {
    /// Returns whether it keeps an event from the game.
    fn takes(&self, event: &DeviceEvent) -> bool;

    /// Takes the events that are for its panels, unless a dialog lies over those.
    fn listen(&mut self, ui: &mut Ui, has_dialog: bool);

    /// Acts on its keys and on changed files, before the frame's ticks.
    fn update(&mut self, shell: &mut Shell, playing: &mut Playing);

    /// Looks at the match after a tick.
    fn after_tick(&mut self, shell: &mut Shell, playing: &mut Playing);

    /// Cuts the room for its panels out of the game's.
    fn make_room(&mut self, room: &mut Rect, ui: &Ui);

    /// Draws its panels, once the game has been drawn.
    fn show(&mut self, shell: &mut Shell, playing: &mut Playing);

    /// Draws its buttons on the open timeline, and moves `at` past them.
    fn show_buttons(&mut self, shell: &mut Shell, playing: &mut Playing, at: &mut Point);

    /// Draws its entries in the room beside the open menu, and returns whether one was chosen.
    fn show_menu(&mut self, shell: &mut Shell, playing: &mut Playing, room: Rect) -> bool;

    /// Returns whether a panel shows the fault that stands, so that no card need cover the game.
    fn shows_faults(&self) -> bool;
}
