//! The window, with its keyboard, mouse and touch screen.

use super::events::{Button, Event, POINTER};
use crate::Fault;
use macroquad::{
    input::{self, KeyCode, MouseButton, utils},
    miniquad::{self, EventHandler, KeyMods, TouchPhase},
    window::next_frame,
};
use std::{
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

/// The size that the shell is laid out for.
pub const SIZE: (f32, f32) = (1152.0, 720.0);

#[derive(Default)]
struct Collector {
    events: Vec<Event>,
    /// The finger that is the pointer.
    finger: Option<u64>,
}

fn key(code: KeyCode) -> Button {
    let name = format!("{code:?}");
    Button::key(
        &name
            .strip_prefix("Key")
            .unwrap_or(&name)
            .replace("Kp", "Numpad"),
    )
}

impl EventHandler for Collector {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, is_repeat: bool) {
        self.events.push(if is_repeat {
            Event::Repeat(key(code))
        } else {
            Event::Down(key(code))
        });
        if code == KeyCode::Backspace {
            self.events.push(Event::Typed('\u{8}'));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.events.push(Event::Up(key(code)));
    }

    fn char_event(&mut self, letter: char, _: KeyMods, _: bool) {
        // macOS reports arrows and function keys as private letters.
        if !letter.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&letter) {
            self.events.push(Event::Typed(letter));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(Event::Move((x, y)));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.events
            .extend((y != 0.0).then(|| Event::Wheel(y.signum())));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.events.extend([
            Event::Move((x, y)),
            Event::Down(Button::key(&format!("Mouse{button:?}"))),
        ]);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.events.extend([
            Event::Move((x, y)),
            Event::Up(Button::key(&format!("Mouse{button:?}"))),
        ]);
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        if phase == TouchPhase::Started {
            self.finger = Some(finger);
        }
        if self.finger == Some(finger) {
            self.events.push(Event::Move((x, y)));
            match phase {
                TouchPhase::Started => self.events.push(Event::Down(Button::key(POINTER))),
                TouchPhase::Moved => {}
                TouchPhase::Ended | TouchPhase::Cancelled => {
                    self.events.push(Event::Up(Button::key(POINTER)))
                }
            }
        }
    }

    fn window_minimized_event(&mut self) {
        self.events.push(Event::FocusLost);
    }
}

pub fn set_full_screen(is_full: bool) {
    macroquad::window::set_fullscreen(is_full);
    if !is_full {
        macroquad::window::request_new_screen_size(SIZE.0, SIZE.1);
    }
}

/// Opens the window, and calls what `begin` returns for each frame until that returns false. It
/// gets the frame's events, and whether the user has asked to close the window.
pub fn run<F: FnMut(Vec<Event>, bool) -> bool>(
    title: &str,
    is_full_screen: bool,
    begin: impl FnOnce() -> F + 'static,
) -> Result<(), Fault> {
    static HAS_OPENED: AtomicBool = AtomicBool::new(false);
    let config = miniquad::conf::Conf {
        window_title: title.into(),
        window_width: SIZE.0 as i32,
        window_height: SIZE.1 as i32,
        high_dpi: true,
        fullscreen: is_full_screen,
        icon: None,
        ..Default::default()
    };
    let most_frames = std::env::var("GRIDWRIGHT_MAX_FPS")
        .ok()
        .and_then(|text| text.parse().ok())
        .unwrap_or(250u32);
    let frames = async move {
        HAS_OPENED.store(true, Ordering::Relaxed);
        input::prevent_quit();
        input::simulate_mouse_with_touch(false);
        let (subscriber, mut collector, mut frame) = (
            utils::register_input_subscriber(),
            Collector::default(),
            begin(),
        );
        loop {
            let began = Instant::now();
            utils::repeat_all_miniquad_input(&mut collector, subscriber);
            input::clear_input_queue();
            if !frame(
                std::mem::take(&mut collector.events),
                input::is_quit_requested(),
            ) {
                return;
            }
            next_frame().await;
            std::thread::sleep(
                (Duration::from_secs(1) / most_frames.max(1)).saturating_sub(began.elapsed()),
            );
        }
    };
    // macroquad panics where it cannot open a window, whatever the reason.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |about| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            usual_hook(about);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(config, frames)
    })) {
        Ok(()) => Ok(()),
        Err(cause) if HAS_OPENED.load(Ordering::Relaxed) => panic::resume_unwind(cause),
        Err(_) => Err(Fault::new(
            "there is no display with OpenGL for a window; `gridwright run` plays without one",
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_their_names_in_game_ron() {
        let names = [
            KeyCode::Key7,
            KeyCode::Kp0,
            KeyCode::KpEnter,
            KeyCode::K,
            KeyCode::LeftShift,
        ]
        .map(|code| key(code).name);
        assert_eq!(names, ["7", "Numpad0", "NumpadEnter", "K", "LeftShift"]);
    }

    #[test]
    fn the_newest_finger_is_the_pointer() {
        let mut collector = Collector::default();
        collector.touch_event(TouchPhase::Started, 1, 10.0, 10.0);
        collector.touch_event(TouchPhase::Started, 2, 50.0, 60.0);
        collector.events.clear();
        collector.touch_event(TouchPhase::Ended, 1, 10.0, 10.0);
        assert_eq!(collector.events, []);
        collector.touch_event(TouchPhase::Cancelled, 2, 51.0, 60.0);
        assert_eq!(
            collector.events,
            [Event::Move((51.0, 60.0)), Event::Up(Button::key(POINTER))]
        );
    }
}
