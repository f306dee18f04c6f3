//! What the devices report, in one form for all of them.

/// A key, or a button of the mouse or of a pad, by its name in `game.ron`.
#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub pad: Option<usize>,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Down(Button),
    /// A key that is held has repeated.
    Repeat(Button),
    Up(Button),
    Typed(char),
    /// The mouse or a finger, in the window's pixels.
    Move((f32, f32)),
    Wheel(f32),
    FocusLost,
    PadJoined(usize),
    PadLeft(usize),
}

/// The left button, or a finger.
pub const POINTER: &str = "MouseLeft";

impl Button {
    pub fn key(name: &str) -> Self {
        Self {
            pad: None,
            name: name.into(),
        }
    }
}

impl Event {
    /// Whether it belongs to the window in every game.
    pub fn is_reserved(&self) -> bool {
        let is_function_key = |name: &str| {
            name.strip_prefix('F')
                .is_some_and(|number| number.parse::<u8>().is_ok())
        };
        match self {
            Self::Down(Button { name, .. }) => {
                is_function_key(name) || ["Escape", "GraveAccent", "PadStart"].contains(&&**name)
            }
            other => *other == Self::Typed('`'),
        }
    }
}
