//! Calling the page that the runtime is in. `tools/web/page` has the other side.
#![allow(unsafe_code)]

use serde::{Serialize, de::DeserializeOwned};
use std::ffi::{CStr, c_char, c_int, c_void};

unsafe extern "C" {
    /// From `tools/web/imports.js`. The reply is JSON, and the caller frees it.
    fn gridwright_call_page(
        request: *const u8,
        request_length: usize,
        bytes: *const u8,
        byte_count: usize,
    ) -> *mut c_char;
    /// From the same file.
    safe fn gridwright_call_when_hidden(callback: extern "C" fn());
    fn free(block: *mut c_void);
    fn emscripten_set_main_loop(frame: extern "C" fn(), rate: c_int, never_returns: bool);
    safe fn emscripten_cancel_main_loop();
}

/// Calls a method of the page's `Host`, with an argument and some bytes.
pub fn call<R: DeserializeOwned>(method: &str, argument: impl Serialize, bytes: &[u8]) -> R {
    let request = serde_json::to_vec(&(method, argument)).expect("it is plain data");
    // SAFETY: the page reads only within both slices, and replies with a string from `malloc`.
    let reply = unsafe {
        let text =
            gridwright_call_page(request.as_ptr(), request.len(), bytes.as_ptr(), bytes.len());
        let reply = serde_json::from_slice(CStr::from_ptr(text).to_bytes());
        free(text.cast());
        reply
    };
    reply.expect("the page was built with this runtime")
}

/// Has the browser call a function before each of its frames, from when `main` has returned.
pub fn start_frames(frame: extern "C" fn()) {
    // SAFETY: the rate 0 stands for the browser's own, and the call returns as any other does.
    unsafe { emscripten_set_main_loop(frame, 0, false) };
}

/// Has the page call a function, between frames, whenever it is hidden or closed.
pub fn call_when_hidden(callback: extern "C" fn()) {
    gridwright_call_when_hidden(callback);
}

pub fn stop_frames() {
    emscripten_cancel_main_loop();
}
