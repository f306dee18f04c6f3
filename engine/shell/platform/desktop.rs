//! What only the workbench asks of the system: the clipboard, the pointer's shape and the scale.

use macroquad::miniquad::window;

pub use macroquad::miniquad::CursorIcon as PointerShape;

/// Returns the text on the clipboard, if there is any.
pub fn clipboard() -> Option<String> {
    window::clipboard_get()
}

/// Puts text on the clipboard.
pub fn set_clipboard(text: &str) {
    window::clipboard_set(text);
}

/// Changes what the pointer looks like in the window.
pub fn set_pointer_shape(shape: PointerShape) {
    window::set_mouse_cursor(shape);
}

/// Returns how many of the window's pixels the system takes for one of ordinary size.
pub fn pixel_density() -> f32 {
    window::dpi_scale()
}
