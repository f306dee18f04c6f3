//! Turning miniquad's keyboard, mouse and touch callbacks into a list of events.

use super::{
    events::{Button, DeviceEvent, KeyCap, POINTER},
    keyboard::Keyboard,
    native,
};
use crate::content::keys;
use macroquad::{
    input::{self, KeyCode, MouseButton, utils},
    miniquad::{EventHandler, KeyMods, TouchPhase},
};

/// The keyboard's layout is read again after so many frames.
const FRAMES_BETWEEN_LAYOUTS: u32 = 60;

/// Gathers the events of the window's own devices.
#[derive(Default)]
pub struct Collector {
    /// macroquad's number for our queue of events.
    subscriber: usize,
    events: Vec<DeviceEvent>,
    keyboard: Keyboard,
    /// The finger that is the pointer.
    finger: Option<u64>,
    frames_to_next_layout: u32,
}

fn mouse_button(button: MouseButton) -> Button {
    Button::key(&format!("Mouse{button:?}"))
}

fn key_cap((place, letter): (&str, char)) -> KeyCap {
    let label = keys::typing(letter).filter(|&label| label != place);
    let button = Button {
        label: label.map(String::from),
        ..Button::key(place)
    };
    KeyCap { button, letter }
}

impl Collector {
    /// Begins to listen. The window must be open.
    pub fn subscribe() -> Self {
        input::simulate_mouse_with_touch(false);
        native::watch_key_places();
        Self {
            subscriber: utils::register_input_subscriber(),
            ..Self::default()
        }
    }

    /// Returns the events that have come since the last call.
    pub fn poll(&mut self) -> Vec<DeviceEvent> {
        self.keyboard.places.extend(native::take_key_places());
        let subscriber = self.subscriber;
        utils::repeat_all_miniquad_input(self, subscriber);
        input::clear_input_queue();
        if self.frames_to_next_layout == 0 {
            self.frames_to_next_layout = FRAMES_BETWEEN_LAYOUTS;
            let caps = native::key_letters().into_iter().map(key_cap).collect();
            self.events.push(DeviceEvent::Layout(caps));
        }
        self.frames_to_next_layout -= 1;
        std::mem::take(&mut self.events)
    }
}

impl EventHandler for Collector {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, seems_repeat: bool) {
        if let Some(event) = self.keyboard.press(code, seems_repeat) {
            self.events.push(event);
        }
        if code == KeyCode::Backspace {
            self.events.push(DeviceEvent::Typed('\u{8}'));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.events.push(self.keyboard.release(code));
    }

    fn char_event(&mut self, letter: char, _: KeyMods, _: bool) {
        if let Some(event) = self.keyboard.type_letter(letter) {
            self.events.push(event);
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(DeviceEvent::Move((x, y)));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            self.events.push(DeviceEvent::Wheel(y.signum()));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.events.push(DeviceEvent::Move((x, y)));
        self.events.push(DeviceEvent::Down(mouse_button(button)));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.events.push(DeviceEvent::Move((x, y)));
        self.events.push(DeviceEvent::Up(mouse_button(button)));
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        if phase == TouchPhase::Started {
            self.finger = Some(finger);
        }
        if self.finger != Some(finger) {
            return;
        }
        self.events.push(DeviceEvent::Move((x, y)));
        let pointer = Button::key(POINTER);
        match phase {
            TouchPhase::Started => self.events.push(DeviceEvent::Down(pointer)),
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => self.events.push(DeviceEvent::Up(pointer)),
        }
    }

    fn window_minimized_event(&mut self) {
        self.keyboard.lose_focus();
        self.events.push(DeviceEvent::FocusLost);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_finger_is_the_pointer() {
        let mut collector = Collector::default();
        collector.touch_event(TouchPhase::Started, 1, 10.0, 10.0);
        collector.touch_event(TouchPhase::Started, 2, 50.0, 60.0);
        collector.events.clear();
        collector.touch_event(TouchPhase::Ended, 1, 10.0, 10.0);
        assert_eq!(collector.events, []);
        collector.touch_event(TouchPhase::Cancelled, 2, 51.0, 60.0);
        let release = DeviceEvent::Up(Button::key(POINTER));
        assert_eq!(collector.events, [DeviceEvent::Move((51.0, 60.0)), release]);
    }
}
