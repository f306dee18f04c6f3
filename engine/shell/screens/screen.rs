//! What every screen does.

use super::shell::Shell;
use crate::shell::platform::DeviceEvent;

/// What follows a screen's frame.
pub enum Next {
    Stay,
    /// Another screen goes on top, and this one comes back afterwards.
    Open(Box<dyn Screen>),
    /// Another screen takes this one's place, and its belongings.
    Become(Box<dyn Screen>),
    Leave,
}

/// Something that fills the window.
pub trait Screen {
    /// Acts on the frame's events, and draws.
    fn frame(&mut self, shell: &mut Shell) -> Next;

    /// Returns whether an event is input for a game, and not for the window's own widgets.
    fn is_for_game(&self, _event: &DeviceEvent) -> bool {
        false
    }

    /// Returns whether Escape is input for a game, which leaves F10 to open the window's menu.
    fn takes_escape(&self) -> bool {
        false
    }

    /// Keeps what must not be lost when a web page is hidden, which may be the last that it knows.
    fn hide(&mut self, _shell: &mut Shell) {}

    /// Puts things away when the screen is left, or the window ends in any way.
    fn leave(&mut self, _shell: &mut Shell) {}
}
