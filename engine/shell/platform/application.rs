//! What a window runs, and how it presents itself.

use super::events::DeviceEvent;
use crate::content::{Picture, Rect};
use crate::graphics::DrawList;

/// The size that the window opens at, and that its screens are laid out for.
pub const SIZE: (f32, f32) = (1152.0, 720.0);

/// What runs in the window. It never calls the graphics driver itself, so the display cannot be
/// lost in the middle of one of its methods.
pub trait Application {
    /// Takes a frame's events, and returns what to draw in the area, or `None` to close.
    fn frame(&mut self, events: Vec<DeviceEvent>, area: Rect) -> Option<DrawList>;

    /// Keeps whatever must outlast a web page that has been hidden. Frames follow if it is shown
    /// again, but the browser may also end it without another word.
    #[cfg_attr(
        not(target_os = "emscripten"),
        expect(dead_code, reason = "only a page is hidden")
    )]
    fn hide(&mut self);

    /// Keeps whatever must outlast the window. No frame follows.
    fn close(&mut self, is_display_lost: bool);
}

/// How the system shows the window.
pub struct Appearance {
    pub title: String,
    pub icon: Option<Picture>,
}

/// A button on a touch screen, which presses a key.
#[derive(serde::Serialize)]
pub struct TouchButton {
    pub action: String,
    /// What it shows.
    pub label: String,
    pub key: String,
}
