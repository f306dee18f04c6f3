//! Who plays: people, the game's bots, or input that mashes everything to shake out faults.

use crate::content::{GameConfig, keys};
use crate::script::Match;
use crate::sim::{Controls, Input, Pointer, Seat};
use crate::view::Frame;
use std::hash::{BuildHasher, RandomState};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Who sits down at the start.
#[derive(Clone, Copy, PartialEq)]
pub enum Seating {
    /// The first player, and each other who has keys on the keyboard.
    Keyboards,
    /// The same in every seat.
    All(Seat),
}

impl Seating {
    /// Returns input with these seats, in which nobody touches anything.
    pub fn input(self, game: &GameConfig) -> Input {
        Input::idle((0..game.keys.len()).map(|player| self.seat(game, player)))
    }

    fn seat(self, game: &GameConfig, player: usize) -> Seat {
        let has_keys = || {
            game.keys[player]
                .iter()
                .flatten()
                .any(|key| !keys::is_pad(key))
        };
        match self {
            Self::All(seat) => seat,
            Self::Keyboards if player == 0 || has_keys() => Seat::Keyboard,
            Self::Keyboards => Seat::Empty,
        }
    }
}

/// Where a match's input comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Driver {
    #[default]
    People,
    Bots,
    Random,
}

impl Driver {
    /// Returns who sits down at the start.
    pub fn seating(self) -> Seating {
        match self {
            Self::People => Seating::Keyboards,
            Self::Bots => Seating::All(Seat::Bot),
            Self::Random => Seating::All(Seat::Keyboard),
        }
    }

    /// Returns the input for a match's next tick, where no device gives any.
    pub fn input(self, game: &Match) -> Input {
        if self == Self::Random {
            random_input(game)
        } else {
            self.seating().input(&game.rules().content.game)
        }
    }
}

/// Returns a random seed that is short enough to note down.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// The choices that are not actions. Those have the numbers of their bits, below 64.
const POINTER_PLACE: u64 = 64;
const POINTER_BUTTON: u64 = 65;
const TYPING: u64 = 66;

/// Each of these is typed once in `TYPING_ODDS` ticks.
const TYPED: [&str; 9] = ["a", "Z", "7", " ", "\u{8}", "é", "Ж", "%", "\""];
const TYPING_ODDS: u64 = 400;

/// One player's random numbers for one tick. They depend on nothing but the match, so they are
/// the same after a save.
struct InputDice {
    seed: u64,
    tick: u64,
    player: u64,
}

impl InputDice {
    /// Returns a number for a choice, which stays the same for so many ticks. The choices and the
    /// players change out of step with each other.
    fn roll(&self, choice: u64, ticks: u64) -> u64 {
        let period = (self.tick + 7 * choice + 3 * self.player) / ticks;
        let words = [self.player, choice, period].map(u64::to_le_bytes);
        xxh3_64_with_seed(words.as_flattened(), self.seed)
    }

    /// Holds each action for a quarter of the time, in stretches of 5 to 21 ticks.
    fn held(&self, actions: usize) -> u64 {
        let mut held = 0;
        for bit in 0..actions as u64 {
            let ticks = 5 + bit * 5 % 17;
            if self.roll(bit, ticks).is_multiple_of(4) {
                held |= 1 << bit;
            }
        }
        held
    }

    fn pointer(&self, frame: &Frame) -> Pointer {
        let place = self.roll(POINTER_PLACE, 12);
        let x = (place % 1000) as f32 / 1000.0 * frame.screen.0;
        let y = (place / 1000 % 1000) as f32 / 1000.0 * frame.screen.1;
        Pointer {
            at: (x as i16, y as i16),
            cell: frame.camera.cell_at((x, y)),
            held: self.roll(POINTER_BUTTON, 4).is_multiple_of(8),
            again: false,
        }
    }

    fn text(&self) -> &'static str {
        let index = self.roll(TYPING, 1) % TYPING_ODDS;
        TYPED.get(index as usize).copied().unwrap_or_default()
    }
}

fn random_input(game: &Match) -> Input {
    let config = &game.rules().content.game;
    let world = game.world();
    let mut seats = Vec::new();
    for player in 0..config.players as u64 {
        let dice = InputDice {
            seed: world.streams.seed(),
            tick: world.tick,
            player,
        };
        let mut controls = Controls {
            seat: Seat::Keyboard,
            held: dice.held(config.actions.len()),
            text: dice.text().into(),
            ..Controls::default()
        };
        if player == 0 {
            controls.pointer = Some(dice.pointer(&Frame::new(config, &world, 0.0)));
        }
        seats.push(controls);
    }
    Input(seats)
}
