//! Opening the window, and running its frames.

use super::{
    application::{Appearance, Application, SIZE, TouchButton},
    collector::Collector,
    native,
    pads::Pads,
    renderer::Renderer,
};
use crate::{
    Fault,
    content::{Picture, Rect},
};
use image::imageops::{self, FilterType};
use macroquad::{
    input::{self, MouseButton},
    miniquad,
    window::next_frame,
};
use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    path::Path,
    rc::Rc,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

const DEFAULT_MOST_FRAMES_PER_SECOND: u32 = 250;
const MOUSE_BUTTONS: [MouseButton; 3] =
    [MouseButton::Left, MouseButton::Middle, MouseButton::Right];

static HAS_OPENED: AtomicBool = AtomicBool::new(false);

/// Fills the screen with the window, or gives it back its usual size.
pub fn set_full_screen(is_full: bool) {
    macroquad::window::set_fullscreen(is_full);
    if !is_full {
        macroquad::window::request_new_screen_size(SIZE.0, SIZE.1);
    }
}

/// Does nothing, since miniquad reports no touches on a desktop.
pub fn show_touch_buttons(_buttons: impl FnOnce() -> Vec<TouchButton>) {}

/// Does nothing, since the player can open the file where it is.
pub fn offer_replay(_path: &Path) {}

/// The RGBA pixels of a picture that has been stretched to a square of so many bytes.
fn icon_pixels<const BYTES: usize>(picture: &Picture) -> [u8; BYTES] {
    let side = (BYTES as u32 / 4).isqrt();
    let mut pixels = [0; BYTES];
    pixels.copy_from_slice(&imageops::resize(picture, side, side, FilterType::Nearest));
    pixels
}

fn shortest_frame() -> Duration {
    let setting = std::env::var("GRIDWRIGHT_MAX_FPS").unwrap_or_default();
    let most_frames = setting.parse().unwrap_or(DEFAULT_MOST_FRAMES_PER_SECOND);
    Duration::from_secs(1) / most_frames.max(1)
}

fn close_on_lost_display(application: &Rc<RefCell<impl Application + 'static>>) {
    let application = Rc::downgrade(application);
    native::on_lost_display(Box::new(move || {
        if let Some(application) = application.upgrade() {
            application.borrow_mut().close(true);
        }
    }));
}

async fn run_frames<A: Application + 'static>(begin: impl FnOnce() -> A) {
    HAS_OPENED.store(true, Ordering::Relaxed);
    input::prevent_quit();
    let mut collector = Collector::subscribe();
    let application = Rc::new(RefCell::new(begin()));
    close_on_lost_display(&application);
    let mut pads = Pads::new();
    let mut renderer = Renderer::new();
    let shortest_frame = shortest_frame();
    let mut was_dragging = false;
    while !input::is_quit_requested() {
        let began = Instant::now();
        let mut events = collector.poll();
        events.extend(pads.poll());
        let is_dragging = MOUSE_BUTTONS.into_iter().any(input::is_mouse_button_down);
        if is_dragging != was_dragging {
            native::capture_mouse(is_dragging);
            was_dragging = is_dragging;
        }
        let (width, height) = miniquad::window::screen_size();
        let area = Rect::new(0.0, 0.0, width.max(1.0), height.max(1.0));
        let Some(list) = application.borrow_mut().frame(events, area) else {
            break;
        };
        renderer.draw(list, area);
        next_frame().await;
        std::thread::sleep(shortest_frame.saturating_sub(began.elapsed()));
    }
    application.borrow_mut().close(false);
}

/// macroquad panics where it cannot open a window, whatever the reason.
fn silence_panics_until_open() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |about| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            usual_hook(about);
        }
    }));
}

/// Opens the window, and runs what `begin` returns until that ends or the user closes the window.
/// It fails if there is no display. If the display goes away later, the application is closed and
/// the process ends with status 1.
pub fn run<A: Application + 'static>(
    appearance: Appearance,
    is_full_screen: bool,
    begin: impl FnOnce() -> A + 'static,
) -> Result<(), Fault> {
    let config = miniquad::conf::Conf {
        window_title: appearance.title,
        window_width: SIZE.0 as i32,
        window_height: SIZE.1 as i32,
        high_dpi: true,
        fullscreen: is_full_screen,
        icon: appearance.icon.map(|picture| miniquad::conf::Icon {
            small: icon_pixels(&picture),
            medium: icon_pixels(&picture),
            big: icon_pixels(&picture),
        }),
        ..Default::default()
    };
    silence_panics_until_open();
    let open = || macroquad::Window::from_config(config, run_frames(begin));
    match panic::catch_unwind(AssertUnwindSafe(open)) {
        Ok(()) => Ok(()),
        Err(cause) if HAS_OPENED.load(Ordering::Relaxed) => panic::resume_unwind(cause),
        Err(_) => Err(Fault::new(
            "there is no display with OpenGL for a window; `gridwright run` plays without one",
        )),
    }
}
