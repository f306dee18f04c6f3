//! From the devices' events to egui's.

use crate::shell::platform::{Button, DeviceEvent, POINTER, Point, desktop};
use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2,
    vec2,
};
use std::collections::BTreeSet;

const MODIFIERS: [&str; 4] = ["Shift", "Control", "Alt", "Super"];

/// Gathers the events for egui's next pass.
#[derive(Default)]
pub struct InputQueue {
    events: Vec<Event>,
    /// In the window's pixels.
    pointer: Point,
    /// The names of the keys and buttons whose presses egui has been told of.
    held: BTreeSet<String>,
}

/// Returns whether a key is Shift, Control, Alt or Command.
pub fn is_modifier(button: &Button) -> bool {
    MODIFIERS.iter().any(|name| button.name.ends_with(name))
}

fn pointer_button(name: &str) -> Option<PointerButton> {
    match name {
        POINTER => Some(PointerButton::Primary),
        "MouseRight" => Some(PointerButton::Secondary),
        "MouseMiddle" => Some(PointerButton::Middle),
        _ => None,
    }
}

/// Shortcuts follow the layout's letters, and a key that has no Latin letter counts by its place.
fn key_of(button: &Button) -> Option<Key> {
    let labelled = button.label.as_deref().and_then(Key::from_name);
    labelled.or_else(|| Key::from_name(&button.name))
}

impl InputQueue {
    /// Returns the events that have come since the last call.
    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Adds an event. `scale` is the number of the window's pixels to one of egui's points.
    pub fn push(&mut self, event: &DeviceEvent, scale: f32) {
        match event {
            DeviceEvent::Move(at) => {
                self.pointer = *at;
                self.events.push(Event::PointerMoved(self.position(scale)));
            }
            DeviceEvent::Down(button) | DeviceEvent::Repeat(button) => {
                self.held.insert(button.name.clone());
                self.push_button(button, true, scale);
            }
            DeviceEvent::Up(button) if self.held.contains(&button.name) => {
                self.held.remove(&button.name);
                self.push_button(button, false, scale);
            }
            DeviceEvent::Typed(letter) if !letter.is_control() && !self.is_shortcut() => {
                self.events.push(Event::Text(letter.to_string()));
            }
            DeviceEvent::Wheel(notches) => self.events.push(Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: vec2(0.0, *notches),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Wheel,
                modifiers: self.modifiers(),
            }),
            DeviceEvent::FocusLost => self.let_go(scale),
            _ => {}
        }
    }

    /// Releases all that is held, when the real releases will go elsewhere.
    pub fn let_go(&mut self, scale: f32) {
        for name in std::mem::take(&mut self.held) {
            self.push_button(&Button::key(&name), false, scale);
        }
        self.events.push(Event::PointerGone);
    }

    fn position(&self, scale: f32) -> Pos2 {
        pos2(self.pointer.0 / scale, self.pointer.1 / scale)
    }

    fn modifiers(&self) -> Modifiers {
        let [shift, ctrl, alt, logo] =
            MODIFIERS.map(|modifier| self.held.iter().any(|name| name.ends_with(modifier)));
        let is_mac = cfg!(target_os = "macos");
        Modifiers {
            alt,
            ctrl,
            shift,
            mac_cmd: is_mac && logo,
            command: if is_mac { logo } else { ctrl },
        }
    }

    /// Windows reports AltGr, which types letters, as Control with Alt.
    fn is_shortcut(&self) -> bool {
        let modifiers = self.modifiers();
        modifiers.command && !modifiers.alt
    }

    fn push_button(&mut self, button: &Button, pressed: bool, scale: f32) {
        let modifiers = self.modifiers();
        if is_modifier(button) {
            self.events.push(Event::ModifiersChanged(modifiers));
        } else if let Some(button) = pointer_button(&button.name) {
            self.events.push(Event::PointerButton {
                pos: self.position(scale),
                button,
                pressed,
                modifiers,
            });
        } else if let Some(key) = key_of(button) {
            if pressed && self.is_shortcut() {
                self.push_clipboard_event(key);
            }
            self.events.push(Event::Key {
                key,
                physical_key: Key::from_name(&button.name),
                pressed,
                // egui tells repeats by itself.
                repeat: false,
                modifiers,
            });
        }
    }

    fn push_clipboard_event(&mut self, key: Key) {
        match key {
            Key::C => self.events.push(Event::Copy),
            Key::X => self.events.push(Event::Cut),
            Key::V => {
                if let Some(text) = desktop::clipboard() {
                    self.events.push(Event::Paste(text.replace("\r\n", "\n")));
                }
            }
            _ => {}
        }
    }
}
