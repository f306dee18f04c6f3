//! Who plays: people, the game's bots, or input that mashes everything to shake out faults.

use crate::{
    content::{GameConfig, keys},
    script::Match,
    sim::{Controls, Input, Pointer, Seat},
    view::Frame,
};
use std::hash::{BuildHasher, RandomState};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Who sits down at the start.
#[derive(Clone, Copy, PartialEq)]
pub enum Seating {
    /// Those who have keys.
    Keyboards,
    All(Seat),
}

impl Seating {
    pub fn input(self, game: &GameConfig) -> Input {
        Input::idle(
            game.keys
                .iter()
                .enumerate()
                .map(|(player, layout)| match self {
                    Self::All(seat) => seat,
                    Self::Keyboards
                        if player == 0 || layout.iter().flatten().any(|key| !keys::is_pad(key)) =>
                    {
                        Seat::Keyboard
                    }
                    Self::Keyboards => Seat::Empty,
                }),
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Driver {
    #[default]
    People,
    Bots,
    Random,
}

impl Driver {
    pub fn seating(self) -> Seating {
        match self {
            Self::People => Seating::Keyboards,
            Self::Bots => Seating::All(Seat::Bot),
            Self::Random => Seating::All(Seat::Keyboard),
        }
    }

    /// The input for a match's next tick, where no device gives any.
    pub fn input(self, game: &Match) -> Input {
        if self == Self::Random {
            random_input(game)
        } else {
            self.seating().input(&game.rules().content.game)
        }
    }
}

/// Short enough to note down.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// It depends on nothing but the match, so it survives a save.
fn random_input(game: &Match) -> Input {
    let (content, world) = (&game.rules().content.game, game.world());
    let seats = (0..content.players as u64).map(|player| {
        // Each choice lasts for a few ticks, and the choices change out of step with each other.
        let roll = |choice: u64, ticks: u64| {
            let words = [
                player,
                choice,
                (world.tick + 7 * choice + 3 * player) / ticks,
            ]
            .map(u64::to_le_bytes);
            xxh3_64_with_seed(words.as_flattened(), world.streams.seed())
        };
        let held = (0..content.actions.len() as u64)
            .filter(|&bit| roll(bit, 5 + bit * 5 % 17) % 4 == 0)
            .fold(0, |all, bit| all | 1 << bit);
        let pointer = (player == 0).then(|| {
            let (frame, place) = (Frame::new(content, &world, 0.0), roll(64, 12));
            let at = (
                (place % 1000) as f32 / 1000.0 * frame.screen.0,
                (place / 1000 % 1000) as f32 / 1000.0 * frame.screen.1,
            );
            Pointer {
                at: (at.0 as i16, at.1 as i16),
                cell: frame.camera.cell_at(at),
                held: roll(65, 4) % 8 == 0,
                again: false,
            }
        });
        let text = ["a", "Z", "7", " ", "\u{8}", "é", "Ж", "%", "\""]
            .get(roll(66, 1) as usize % 400)
            .copied()
            .unwrap_or_default();
        Controls {
            seat: Seat::Keyboard,
            held,
            again: 0,
            pointer,
            text: text.into(),
        }
    });
    Input(seats.collect())
}
