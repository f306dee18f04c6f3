//! What the window must ask of Windows directly.
#![allow(unsafe_code)]

use super::terminal;
use std::ptr::null_mut;
use windows_sys::Win32::System::Console::{GetStdHandle, STD_ERROR_HANDLE};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetActiveWindow, ReleaseCapture, SetCapture,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Does nothing, since miniquad names keys by their place here.
pub fn watch_key_places() {}

/// Returns nothing, since miniquad names keys by their place here.
pub fn take_key_places() -> Vec<Option<&'static str>> {
    Vec::new()
}

/// Returns nothing, since the layout is not known here.
pub fn key_letters() -> Vec<(&'static str, char)> {
    Vec::new()
}

/// Does nothing, since a window cannot lose its display here and leave the program running.
pub fn on_lost_display(_rescue: Box<dyn FnOnce()>) {}

/// Does nothing, since only Linux's software driver is known to need it.
pub fn wait_for_driver() {}

/// Starts or stops taking the mouse's events from outside the window too. miniquad never does,
/// so a button that is let go there would stay held.
pub fn capture_mouse(is_captured: bool) {
    // SAFETY: these calls take no pointer, and `SetCapture` checks the handle.
    unsafe {
        if is_captured {
            SetCapture(GetActiveWindow());
        } else {
            ReleaseCapture();
        }
    }
}

/// Tells why the program cannot go on. One that has no console shows a message box.
pub fn show_failure(message: &str) {
    // SAFETY: it only reads a field of the process.
    if !unsafe { GetStdHandle(STD_ERROR_HANDLE) }.is_null() {
        return terminal::print_error(message);
    }
    let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
    // SAFETY: the text ends in a zero. The owner and the title may be null.
    unsafe { MessageBoxW(null_mut(), text.as_ptr(), null_mut(), MB_ICONERROR) };
}
