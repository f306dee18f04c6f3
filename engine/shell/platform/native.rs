//! What the window asks of a system directly, where miniquad already does all that is needed.
//! That is so on macOS. `x11.rs` and `windows.rs` take the place of this file on their systems.

use super::terminal;

/// Does nothing, since miniquad names keys by their place here.
pub fn watch_key_places() {}

/// Returns nothing, since miniquad names keys by their place here.
pub fn take_key_places() -> Vec<Option<&'static str>> {
    Vec::new()
}

/// Does nothing, since a window cannot lose its display here and leave the program running.
pub fn on_lost_display(_rescue: Box<dyn FnOnce()>) {}

/// Does nothing, since only Linux's software driver is known to need it.
pub fn wait_for_driver() {}

/// Does nothing, since the system sends a drag's events to the window in which it began.
pub fn capture_mouse(_is_captured: bool) {}

/// Tells why the program cannot go on.
pub fn show_failure(message: &str) {
    terminal::print_error(message);
}

/// Returns nothing, since the layout is not known here.
pub fn key_letters() -> Vec<(&'static str, char)> {
    Vec::new()
}
