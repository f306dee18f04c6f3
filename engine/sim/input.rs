//! What reaches a match from outside in one tick.

use super::Names;

/// Who holds a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Seat {
    #[default]
    Empty,
    Keyboard,
    Gamepad,
    Network,
    Bot,
}

impl Seat {
    pub const ALL: [Self; 5] = [
        Self::Empty,
        Self::Keyboard,
        Self::Gamepad,
        Self::Network,
        Self::Bot,
    ];

    pub fn name(self) -> &'static str {
        ["empty", "keyboard", "gamepad", "network", "bot"][self as usize]
    }
}

/// A mouse or a finger.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// In the game's screen pixels.
    pub at: (i16, i16),
    pub cell: Option<(u16, u16)>,
    pub held: bool,
    /// It was let go and pressed again since the previous tick.
    pub again: bool,
}

/// One seat's input. Actions are bits, in the alphabetical order of their names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    pub seat: Seat,
    pub held: u64,
    /// Those let go and pressed again since the previous tick.
    pub again: u64,
    pub pointer: Option<Pointer>,
    pub text: String,
}

impl Controls {
    pub fn pressed(&self, before: &Self) -> u64 {
        self.held & (!before.held | self.again)
    }

    pub fn clicked(&self, before: &Self) -> bool {
        self.pointer.is_some_and(|now| {
            now.held && (now.again || !before.pointer.is_some_and(|then| then.held))
        })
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
};

impl Input {
    /// Nobody touches anything.
    pub fn idle(seats: impl IntoIterator<Item = Seat>) -> Self {
        Self(
            seats
                .into_iter()
                .map(|seat| Controls {
                    seat,
                    ..Controls::default()
                })
                .collect(),
        )
    }

    #[inline]
    pub fn of(&self, player: usize) -> &Controls {
        self.0.get(player).unwrap_or(&NOBODY)
    }

    /// Leaves what lasts from one tick to the next.
    pub fn settle(&mut self) {
        for controls in &mut self.0 {
            controls.again = 0;
            controls.text.clear();
            controls
                .pointer
                .iter_mut()
                .for_each(|pointer| pointer.again = false);
        }
    }

    /// The same input under another list of actions.
    pub fn translated<'a>(&self, from: impl Iterator<Item = &'a str> + Clone, to: &Names) -> Self {
        let bits = |bits: u64| {
            let named = from
                .clone()
                .zip(0..u64::BITS)
                .filter(|(_, bit)| bits >> bit & 1 == 1);
            named
                .filter_map(|(name, _)| to.find(name.as_bytes()))
                .fold(0, |all, bit| all | 1 << bit)
        };
        Self(
            self.0
                .iter()
                .map(|old| Controls {
                    held: bits(old.held),
                    again: bits(old.again),
                    ..old.clone()
                })
                .collect(),
        )
    }
}
