//! What is known of the person who watches. Only `draw` handlers see it, so it changes no match.

/// What a player is playing with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputDevice {
    Keyboard,
    Gamepad,
    Touch,
}

impl InputDevice {
    /// Returns what scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyboard => "keyboard",
            Self::Gamepad => "gamepad",
            Self::Touch => "touch",
        }
    }
}

/// What one player would call their keys or buttons.
#[derive(Clone)]
pub struct SeatLabels {
    pub device: InputDevice,
    /// One for each action, unless nothing on the device works it.
    pub labels: Vec<Option<String>>,
}

/// The person who watches. By default they have the game's own keys and language.
#[derive(Clone, Default)]
pub struct Viewer {
    /// By seat, from 0.
    pub seats: Vec<SeatLabels>,
    /// The codes of the languages that they read, the most wanted first.
    pub languages: Vec<String>,
}
