//! The window as a web page.

use super::{
    application::{Appearance, Application, TouchButton},
    events::DeviceEvent,
    jobs, page, renderer,
};
use crate::{Fault, content::Rect};
use serde::Deserialize;
use std::{cell::RefCell, path::Path};

thread_local! {
    static APPLICATION: RefCell<Option<Box<dyn Application>>> = RefCell::default();
    /// Those that the frame in progress has asked for.
    static TOUCH_BUTTONS: RefCell<Vec<TouchButton>> = RefCell::default();
}

/// What the page has for a frame.
#[derive(Deserialize)]
struct FrameInput {
    events: Vec<DeviceEvent>,
    width: f32,
    height: f32,
    is_closing: bool,
}

/// Fills the screen with the page, or gives it back its usual size.
pub fn set_full_screen(is_full: bool) {
    page::call("setFullScreen", is_full, &[])
}

/// Shows buttons for this frame, if the screen has been touched.
pub fn show_touch_buttons(buttons: impl FnOnce() -> Vec<TouchButton>) {
    TOUCH_BUTTONS.set(buttons());
}

/// Lets the player download a file of the data folder, which they cannot otherwise reach.
pub fn offer_replay(path: &Path) {
    page::call("offerReplay", path, &[])
}

extern "C" fn frame() {
    let Some(mut application) = APPLICATION.take() else {
        return;
    };
    let input: FrameInput = page::call("beginFrame", (), &[]);
    let area = Rect::new(0.0, 0.0, input.width.max(1.0), input.height.max(1.0));
    let list = if input.is_closing {
        None
    } else {
        application.frame(input.events, area)
    };
    let Some(list) = list else {
        application.close(false);
        page::stop_frames();
        return page::call("closed", (), &[]);
    };
    renderer::draw(list);
    page::call::<()>("showTouchButtons", TOUCH_BUTTONS.take(), &[]);
    jobs::run_next();
    APPLICATION.set(Some(application));
}

/// The page calls this itself, since a hidden page gets no frames.
extern "C" fn hide() {
    if let Some(mut application) = APPLICATION.take() {
        application.hide();
        APPLICATION.set(Some(application));
    }
}

/// Returns at once, and the browser then runs the frames. The page has its own title and icon, and
/// may fill the screen only after a press.
pub fn run<A: Application + 'static>(
    _appearance: Appearance,
    _is_full_screen: bool,
    begin: impl FnOnce() -> A + 'static,
) -> Result<(), Fault> {
    APPLICATION.set(Some(Box::new(begin())));
    page::call_when_hidden(hide);
    page::start_frames(frame);
    Ok(())
}
