//! What the window must ask of Xlib and OpenGL directly, such as where a key is.
//!
//! miniquad names a key by the layout's symbol for it, and passes no key code on. It also leaves
//! Xlib's error handlers as they are, and those end the process at once.
#![allow(unsafe_code)]

use super::terminal;
use crate::Fault;
use std::{
    cell::{Cell, RefCell},
    ffi::c_int,
    mem::MaybeUninit,
    sync::OnceLock,
};
use x11_dl::{
    glx::Glx,
    xlib::{self, Display, XErrorEvent, XEvent, Xlib, xEvent},
};

/// The rows of keys that type, each with the key code of its first key.
const KEY_ROWS: [(u32, &str); 4] = [
    (10, "1 2 3 4 5 6 7 8 9 0 Minus Equal"),
    (24, "Q W E R T Y U I O P LeftBracket RightBracket"),
    (38, "A S D F G H J K L Semicolon Apostrophe GraveAccent"),
    (51, "Backslash Z X C V B N M Comma Period Slash"),
];

/// How Xlib turns an event from the server into an `XEvent`.
type EventDecoder = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

/// Xlib's own decoder, which serves for both presses and releases.
static USUAL_DECODER: OnceLock<EventDecoder> = OnceLock::new();

thread_local! {
    static KEY_CODES: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    static RESCUE: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// Returns the name that the key in this place has on a US keyboard, if it is one that types.
fn place_of(key_code: u32) -> Option<&'static str> {
    KEY_ROWS.iter().find_map(|&(first, names)| {
        let column = key_code.checked_sub(first)?;
        names.split(' ').nth(column as usize)
    })
}

/// # Safety
///
/// Only Xlib may call this, as the decoder of key events.
unsafe extern "C" fn note_key_code(
    display: *mut Display,
    event: *mut XEvent,
    from_server: *mut xEvent,
) -> c_int {
    let Some(decode) = USUAL_DECODER.get() else {
        return xlib::False;
    };
    // SAFETY: These are the arguments that Xlib would have given to its own decoder.
    let is_queued = unsafe { decode(display, event, from_server) };
    if is_queued != xlib::False {
        // SAFETY: The decoder has just filled the event in as a key event.
        let key_code = unsafe { (*event).key.keycode };
        KEY_CODES.with_borrow_mut(|key_codes| key_codes.push(key_code));
    }
    is_queued
}

/// Begins to note the place of each key that is pressed or released. Call it once, in the
/// window's first frame. It does nothing where the window uses EGL for want of GLX.
pub fn watch_key_places() {
    let (Ok(xlib), Ok(glx)) = (Xlib::open(), Glx::open()) else {
        return;
    };
    // SAFETY: This takes no arguments, and returns null if there is no current context.
    let display = unsafe { (glx.glXGetCurrentDisplay)() };
    if display.is_null() {
        return;
    }
    for kind in [xlib::KeyPress, xlib::KeyRelease] {
        // SAFETY: The display is open, since its context is current.
        let usual = unsafe { (xlib.XESetWireToEvent)(display, kind, Some(note_key_code)) };
        if let Some(usual) = usual {
            USUAL_DECODER.get_or_init(|| usual);
        }
    }
    // A key event that is queued already has no place noted, and would take the next one's.
    let keys = xlib::KeyPressMask | xlib::KeyReleaseMask;
    let mut discarded = MaybeUninit::<XEvent>::uninit();
    // SAFETY: The display is open, and there is room for one event.
    while unsafe { (xlib.XCheckMaskEvent)(display, keys, discarded.as_mut_ptr()) } != xlib::False {}
    KEY_CODES.take();
}

/// Returns a place for each key event that has come since the last call, in the order in which
/// miniquad reports them. A key that does not type, such as an arrow, has none.
pub fn take_key_places() -> Vec<Option<&'static str>> {
    KEY_CODES.take().into_iter().map(place_of).collect()
}

/// Returns the place of each key that types, with what it types without Shift. A letter that is
/// not in Latin-1 is a space.
pub fn key_letters() -> Vec<(&'static str, char)> {
    let (Ok(xlib), Ok(glx)) = (Xlib::open(), Glx::open()) else {
        return Vec::new();
    };
    // SAFETY: This takes no arguments, and returns null if there is no current context.
    let display = unsafe { (glx.glXGetCurrentDisplay)() };
    if display.is_null() {
        return Vec::new();
    }
    let mut letters = Vec::new();
    for (first, places) in KEY_ROWS {
        for (place, key_code) in places.split(' ').zip(first as u8..) {
            // SAFETY: The display is open, since its context is current.
            let symbol = unsafe { (xlib.XkbKeycodeToKeysym)(display, key_code, 0, 0) };
            // X11's symbols for Latin-1 are its codes.
            letters.push((place, u8::try_from(symbol).map_or(' ', char::from)));
        }
    }
    letters
}

/// Xlib cannot go on after either kind of error, so the process ends here.
fn rescue_and_exit(message: String) -> ! {
    if let Some(rescue) = RESCUE.take() {
        rescue();
    }
    terminal::print_error(&Fault::new(message).to_string());
    std::process::exit(1);
}

extern "C" fn on_lost_connection(_: *mut Display) -> c_int {
    rescue_and_exit("the connection to the display was lost".into())
}

/// # Safety
///
/// `error` must point to an error event.
unsafe extern "C" fn on_refused_request(_: *mut Display, error: *mut XErrorEvent) -> c_int {
    // SAFETY: The caller has promised it.
    let error = unsafe { &*error };
    rescue_and_exit(format!(
        "the window was lost: the display answered request {} with error {}",
        error.request_code, error.error_code
    ))
}

/// Has `rescue` called if the display goes away, or another program destroys the window. The
/// process then ends with status 1. It is called from within this thread's next use of Xlib or
/// OpenGL, and must use neither.
pub fn on_lost_display(rescue: Box<dyn FnOnce()>) {
    let Ok(xlib) = Xlib::open() else {
        return;
    };
    RESCUE.set(Some(rescue));
    // SAFETY: Both handlers have the signatures that Xlib asks for, and neither calls into it.
    unsafe {
        (xlib.XSetIOErrorHandler)(Some(on_lost_connection));
        (xlib.XSetErrorHandler)(Some(on_refused_request));
    }
}

/// Waits until the graphics driver has drawn all that it has been given, and so can free it.
pub fn wait_for_driver() {
    // SAFETY: It takes no arguments. miniquad panics if OpenGL has not been loaded, and with no
    // current context the call does nothing.
    unsafe { macroquad::miniquad::gl::glFinish() }
}

/// Does nothing, since X11 sends a drag's events to the window in which it began.
pub fn capture_mouse(_is_captured: bool) {}

/// Tells why the program cannot go on.
pub fn show_failure(message: &str) {
    terminal::print_error(message);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The codes are those of `/usr/share/X11/xkb/keycodes/evdev`.
    #[test]
    fn keys_that_type_have_a_place_and_others_have_none() {
        let places = [25, 38, 39, 40, 49, 21, 52, 61].map(place_of);
        let names = ["W", "A", "S", "D", "GraveAccent", "Equal", "Z", "Slash"];
        assert_eq!(places, names.map(Some));
        assert_eq!([9, 22, 36, 50, 62, 65].map(place_of), [None; 6]);
    }
}
