//! What reaches a match from outside in one tick.

use super::Names;

/// Who holds a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Seat {
    /// Nobody.
    #[default]
    Empty,
    /// Someone at this machine's keyboard.
    Keyboard,
    /// Someone with one of this machine's gamepads.
    Gamepad,
    /// Someone in a match over the network.
    Network,
    /// The game's own bot.
    Bot,
}

impl Seat {
    /// Every holder that a seat can have.
    pub const ALL: [Self; 5] = [
        Self::Empty,
        Self::Keyboard,
        Self::Gamepad,
        Self::Network,
        Self::Bot,
    ];

    /// Returns what scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Keyboard => "keyboard",
            Self::Gamepad => "gamepad",
            Self::Network => "network",
            Self::Bot => "bot",
        }
    }
}

/// A mouse or a finger.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// Where it is, in the game's screen pixels.
    pub at: (i16, i16),
    /// The cell under it, if it is over the board.
    pub cell: Option<(u16, u16)>,
    /// Whether it is pressed.
    pub held: bool,
    /// Whether it was let go and pressed again since the previous tick.
    pub again: bool,
}

/// One seat's input. Actions are bits, in the alphabetical order of their names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    /// Who holds the seat.
    pub seat: Seat,
    /// The actions that are down.
    pub held: u64,
    /// The actions that were let go and pressed again since the previous tick.
    pub again: u64,
    /// The seat's pointer, if it has one.
    pub pointer: Option<Pointer>,
    /// What was typed since the previous tick.
    pub text: String,
    /// The notches that the wheel has turned since the previous tick, positive away from the user.
    pub wheel: i8,
}

impl Controls {
    /// Returns the actions that have gone down since the previous tick's controls.
    pub fn pressed(&self, before: &Self) -> u64 {
        self.held & (!before.held | self.again)
    }

    /// Returns whether the pointer has gone down since the previous tick's controls.
    pub fn clicked(&self, before: &Self) -> bool {
        let was_held = before.pointer.is_some_and(|pointer| pointer.held);
        self.pointer
            .is_some_and(|pointer| pointer.held && (pointer.again || !was_held))
    }

    /// Returns whether the pointer has come up since the previous tick's controls.
    pub fn let_go(&self, before: &Self) -> bool {
        let was_held = before.pointer.is_some_and(|pointer| pointer.held);
        was_held && (self.pointer).is_none_or(|pointer| !pointer.held || pointer.again)
    }
}

/// Every seat's input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input(pub Vec<Controls>);

static NOBODY: Controls = Controls {
    seat: Seat::Empty,
    held: 0,
    again: 0,
    pointer: None,
    text: String::new(),
    wheel: 0,
};

impl Input {
    /// Makes the input of seats at which nobody touches anything.
    pub fn idle(seats: impl IntoIterator<Item = Seat>) -> Self {
        let idle = |seat| Controls {
            seat,
            ..Controls::default()
        };
        Self(seats.into_iter().map(idle).collect())
    }

    /// Returns the controls of a seat, counted from 0. A seat past the last is empty.
    #[inline]
    pub fn of(&self, player: usize) -> &Controls {
        self.0.get(player).unwrap_or(&NOBODY)
    }

    /// Clears what happened since the previous tick, and leaves what lasts into the next.
    pub fn settle(&mut self) {
        for controls in &mut self.0 {
            controls.again = 0;
            controls.text.clear();
            controls.wheel = 0;
            if let Some(pointer) = &mut controls.pointer {
                pointer.again = false;
            }
        }
    }

    /// Returns the same input under another list of actions. Those that it lacks are dropped.
    pub fn translated<'a>(&self, from: impl Iterator<Item = &'a str> + Clone, to: &Names) -> Self {
        let mut input = self.clone();
        for controls in &mut input.0 {
            controls.held = translate_actions(controls.held, from.clone(), to);
            controls.again = translate_actions(controls.again, from.clone(), to);
        }
        input
    }
}

fn translate_actions<'a>(actions: u64, from: impl Iterator<Item = &'a str>, to: &Names) -> u64 {
    let mut translated = 0;
    for (name, old_bit) in from.zip(0..u64::BITS) {
        if actions & (1 << old_bit) != 0
            && let Some(new_bit) = to.find(name.as_bytes())
        {
            translated |= 1 << new_bit;
        }
    }
    translated
}
