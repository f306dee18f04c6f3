//! Who plays: people, the game's bots, or input that mashes everything to shake out faults.

use crate::content::{EngineVersion, GameConfig, keys};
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
const WHEEL: u64 = 67;
const DRAGGING: u64 = 68;

/// Each of these is turned once in `WHEEL_ODDS` ticks.
const NOTCHES: [i8; 4] = [1, -1, 3, -2];
const WHEEL_ODDS: u64 = 100;

/// One in `DRAG_ODDS` stretches of so many ticks is a drag, which is let go in its last tick.
const DRAG_TICKS: u64 = 24;
const DRAG_ODDS: u64 = 3;
/// Where a drag goes, in cells.
const DRAGS: [(f32, f32); 6] = [
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, 1.0),
    (0.0, -1.0),
    (3.0, 2.0),
    (-2.0, -4.0),
];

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
        let period = self.clock(choice) / ticks;
        let words = [self.player, choice, period].map(u64::to_le_bytes);
        xxh3_64_with_seed(words.as_flattened(), self.seed)
    }

    fn clock(&self, choice: u64) -> u64 {
        self.tick + 7 * choice + 3 * self.player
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
        let place = place_on(frame, self.roll(POINTER_PLACE, 12));
        pointer_at(frame, place, self.roll(POINTER_BUTTON, 4).is_multiple_of(8))
    }

    /// Returns the pointer, if this tick is part of a drag.
    fn drag(&self, frame: &Frame, cell_pixels: f32) -> Option<Pointer> {
        let roll = self.roll(DRAGGING, DRAG_TICKS);
        if !roll.is_multiple_of(DRAG_ODDS) {
            return None;
        }
        let (x, y) = place_on(frame, roll >> 32);
        let (across, down) = DRAGS[(roll >> 16) as u16 as usize % DRAGS.len()];
        let step = self.clock(DRAGGING) % DRAG_TICKS;
        let pixels = cell_pixels * step as f32 / (DRAG_TICKS - 1) as f32;
        let place = (x + across * pixels, y + down * pixels);
        Some(pointer_at(
            frame,
            place,
            (1..DRAG_TICKS - 1).contains(&step),
        ))
    }

    fn wheel(&self) -> i8 {
        let index = self.roll(WHEEL, 1) % WHEEL_ODDS;
        NOTCHES.get(index as usize).copied().unwrap_or_default()
    }

    fn text(&self) -> &'static str {
        let index = self.roll(TYPING, 1) % TYPING_ODDS;
        TYPED.get(index as usize).copied().unwrap_or_default()
    }
}

fn place_on(frame: &Frame, roll: u64) -> (f32, f32) {
    let x = (roll % 1000) as f32 / 1000.0 * frame.screen.0;
    let y = (roll / 1000 % 1000) as f32 / 1000.0 * frame.screen.1;
    (x, y)
}

fn pointer_at(frame: &Frame, (x, y): (f32, f32), held: bool) -> Pointer {
    Pointer {
        at: (x as i16, y as i16),
        cell: frame.camera.cell_at((x, y)),
        held,
        again: false,
    }
}

fn random_input(game: &Match) -> Input {
    // A game for release 0.1 gets the very input that it got then.
    let has_gestures = game.rules().content.engine_version > EngineVersion::FIRST;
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
            let frame = Frame::new(config, &world, 0.0);
            controls.pointer = Some(dice.pointer(&frame));
            if has_gestures {
                controls.pointer = dice.drag(&frame, config.cell_pixels).or(controls.pointer);
                controls.wheel = dice.wheel();
            }
        }
        seats.push(controls);
    }
    Input(seats)
}
