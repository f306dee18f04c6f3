//! What the devices report, in one form for all of them.

use crate::graphics::Point;

/// The name of the left mouse button, and of a finger.
pub const POINTER: &str = "MouseLeft";

/// The name of the key left of 1.
pub const CONSOLE_KEY: &str = "GraveAccent";

/// A key, or a button of the mouse or of a gamepad.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
pub struct Button {
    /// The gamepad that it is on, if it is on one.
    pub pad: Option<usize>,
    /// Its name in `game.ron`. A key is named for its place, as on a US keyboard.
    pub name: String,
    /// The name of what the keyboard's layout puts on the key, if that is another.
    pub label: Option<String>,
}

/// A key, with what the keyboard's layout prints on it.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
pub struct KeyCap {
    /// The key as its presses name it.
    pub button: Button,
    /// What it types without Shift.
    pub letter: char,
}

/// Something that a keyboard, mouse, touch screen or gamepad has done.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
pub enum DeviceEvent {
    Down(Button),
    /// A key that is held has repeated.
    Repeat(Button),
    Up(Button),
    /// A letter has been typed. Backspace types U+0008.
    Typed(char),
    /// The mouse or a finger has moved, in the window's pixels.
    Move(Point),
    /// The wheel has turned by a notch: 1 away from the user, or -1 towards them.
    Wheel(f32),
    /// The layout has these keys, in place of what was known of their places.
    Layout(Vec<KeyCap>),
    /// The player has taken up the buttons of a touch screen, or has left them for a keyboard.
    Touching(bool),
    FocusLost,
    PadJoined(usize),
    PadLeft(usize),
}

impl Button {
    /// Returns a key, or a button of the mouse.
    pub fn key(name: &str) -> Self {
        Self {
            pad: None,
            name: name.into(),
            label: None,
        }
    }

    /// Returns a button of a gamepad.
    pub fn on_pad(pad: usize, name: &str) -> Self {
        Self {
            pad: Some(pad),
            ..Self::key(name)
        }
    }
}

impl DeviceEvent {
    /// Returns whether this is a press of one of the named buttons.
    pub fn is_press_of(&self, names: &[&str]) -> bool {
        matches!(self, Self::Down(button) if names.contains(&button.name.as_str()))
    }

    /// Returns whether this is a press that belongs to the window in every game.
    pub fn is_reserved(&self) -> bool {
        let Self::Down(button) = self else {
            return false;
        };
        let number = button.name.strip_prefix('F');
        let is_function_key = number.is_some_and(|number| number.parse::<u8>().is_ok());
        is_function_key || self.is_press_of(&[CONSOLE_KEY, "PadStart"])
    }
}
