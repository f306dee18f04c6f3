//! Naming keys by their place and by their label, and telling presses from repeats.

use super::events::{Button, CONSOLE_KEY, DeviceEvent};
use macroquad::input::KeyCode;
use std::{collections::VecDeque, ops::RangeInclusive};

/// macOS reports arrows and function keys as these letters.
const PRIVATE_LETTERS: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

/// The keys that are held, and the places of those whose events are still to come.
#[derive(Default)]
pub struct Keyboard {
    /// One for each key event to come, on a system where miniquad follows the layout.
    pub places: VecDeque<Option<&'static str>>,
    /// In the order of their presses.
    held: Vec<Button>,
}

fn name_of(code: KeyCode) -> String {
    let name = format!("{code:?}");
    let name = name.strip_prefix("Key").unwrap_or(&name);
    name.replace("Kp", "Numpad")
}

/// Returns whether a key does what it says wherever a layout puts it, as Enter and Escape do.
fn is_command_key(code: KeyCode) -> bool {
    // The codes are X11's symbols, among which all that type nothing come last.
    code as u16 >= KeyCode::Backspace as u16
}

impl Keyboard {
    fn next_button(&mut self, code: KeyCode) -> Button {
        let label = name_of(code);
        let place = self.places.pop_front().flatten();
        let Some(place) = place.filter(|_| !is_command_key(code)) else {
            return Button::key(&label);
        };
        let has_own_label = code != KeyCode::Unknown && label != place && place != CONSOLE_KEY;
        Button {
            label: has_own_label.then_some(label),
            ..Button::key(place)
        }
    }

    fn is_held(&self, name: &str) -> bool {
        self.held.iter().any(|button| button.name == name)
    }

    /// With Shift or AltGr the console's key only types, since Lua needs its `~` or `\`.
    fn opens_console(&self, name: &str) -> bool {
        let modifiers = ["LeftShift", "RightShift", "RightAlt"];
        name == CONSOLE_KEY && !modifiers.iter().any(|modifier| self.is_held(modifier))
    }

    /// Returns the event for a key that has gone down or repeated, if there is one.
    pub fn press(&mut self, code: KeyCode, seems_repeat: bool) -> Option<DeviceEvent> {
        let button = self.next_button(code);
        // miniquad takes a press for a repeat if the key was let go in another window.
        if seems_repeat && self.is_held(&button.name) {
            return Some(DeviceEvent::Repeat(button));
        }
        self.held.retain(|other| other.name != button.name);
        self.held.push(button.clone());
        let only_types = button.name == CONSOLE_KEY && !self.opens_console(&button.name);
        (!only_types).then_some(DeviceEvent::Down(button))
    }

    /// Returns the event for a key that has been let go.
    pub fn release(&mut self, code: KeyCode) -> DeviceEvent {
        let button = self.next_button(code);
        // The layout may have changed since the press, and the release must match it.
        match self.held.iter().position(|held| held.name == button.name) {
            Some(index) => DeviceEvent::Up(self.held.remove(index)),
            None => DeviceEvent::Up(button),
        }
    }

    /// Returns the event for a letter, unless it is no text or came from opening the console.
    pub fn type_letter(&self, letter: char) -> Option<DeviceEvent> {
        // X11 reports a letter just before its key, and other systems just after it.
        let key = match self.places.front() {
            Some(place) => *place,
            None if letter == '`' => Some(CONSOLE_KEY),
            None => self.held.last().map(|button| button.name.as_str()),
        };
        let is_text = !letter.is_control() && !PRIVATE_LETTERS.contains(&letter);
        let opens_console = key.is_some_and(|name| self.opens_console(name));
        (is_text && !opens_console).then_some(DeviceEvent::Typed(letter))
    }

    /// Forgets the keys that are held, since their releases will go to another window.
    pub fn lose_focus(&mut self) {
        self.held.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_their_names_in_game_ron() {
        let codes = [
            KeyCode::Key7,
            KeyCode::Kp0,
            KeyCode::KpEnter,
            KeyCode::K,
            KeyCode::LeftShift,
        ];
        let names = ["7", "Numpad0", "NumpadEnter", "K", "LeftShift"];
        assert_eq!(codes.map(name_of), names);
    }

    #[test]
    fn a_key_that_a_layout_has_made_escape_is_escape_in_any_place() {
        let mut keyboard = Keyboard::default();
        keyboard.places.extend([Some(CONSOLE_KEY), Some("W")]);
        let escape = DeviceEvent::Down(Button::key("Escape"));
        assert_eq!(keyboard.press(KeyCode::Escape, false), Some(escape));
        let unlabelled = DeviceEvent::Down(Button::key("W"));
        assert_eq!(keyboard.press(KeyCode::Unknown, false), Some(unlabelled));
    }

    #[test]
    fn a_key_is_released_though_the_layout_changed_while_it_was_held() {
        let mut keyboard = Keyboard::default();
        keyboard.places.extend([Some("W"), Some("W")]);
        let Some(DeviceEvent::Down(pressed)) = keyboard.press(KeyCode::Z, false) else {
            panic!("the key did not go down");
        };
        assert_eq!(keyboard.release(KeyCode::W), DeviceEvent::Up(pressed));
    }
}
