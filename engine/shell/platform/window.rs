//! Opening the window, and running its frames.

use super::{
    collector::Collector, draw_list::DrawList, events::DeviceEvent, native, pads::Pads,
    renderer::Renderer,
};
use crate::{Fault, content::Rect};
use macroquad::{input, miniquad, window::next_frame};
use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    rc::Rc,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

/// The size that the window opens at, and that its screens are laid out for.
pub const SIZE: (f32, f32) = (1152.0, 720.0);

const DEFAULT_MOST_FRAMES_PER_SECOND: u32 = 250;

static HAS_OPENED: AtomicBool = AtomicBool::new(false);

/// What runs in the window. It never calls the graphics driver itself, so the display cannot be
/// lost in the middle of one of its methods.
pub trait Application {
    /// Takes a frame's events, and returns what to draw in the area, or `None` to close.
    fn frame(&mut self, events: Vec<DeviceEvent>, area: Rect) -> Option<DrawList>;

    /// Keeps whatever must outlast the window. No frame follows.
    fn close(&mut self, is_display_lost: bool);
}

/// Fills the screen with the window, or gives it back its usual size.
pub fn set_full_screen(is_full: bool) {
    macroquad::window::set_fullscreen(is_full);
    if !is_full {
        macroquad::window::request_new_screen_size(SIZE.0, SIZE.1);
    }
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
    while !input::is_quit_requested() {
        let began = Instant::now();
        let mut events = collector.poll();
        events.extend(pads.poll());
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
    title: &str,
    is_full_screen: bool,
    begin: impl FnOnce() -> A + 'static,
) -> Result<(), Fault> {
    let config = miniquad::conf::Conf {
        window_title: title.into(),
        window_width: SIZE.0 as i32,
        window_height: SIZE.1 as i32,
        high_dpi: true,
        fullscreen: is_full_screen,
        icon: None,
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
