//! The search's random numbers, which depend only on its seed.

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub struct Dice {
    seed: u64,
    rolls: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed, rolls: 0 }
    }

    /// Returns a number from 0 up to, but without, a bound that is not 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.rolls += 1;
        (xxh3_64_with_seed(&self.rolls.to_le_bytes(), self.seed) % bound as u64) as usize
    }

    /// Returns true so many times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// Returns an item of a list that is not empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Returns the index of one of some weights, as often as its share of their sum, which must
    /// not be 0.
    pub fn pick_weighted(&mut self, weights: &[usize]) -> usize {
        let mut roll = self.below(weights.iter().sum());
        let mut index = 0;
        while roll >= weights[index] {
            roll -= weights[index];
            index += 1;
        }
        index
    }
}
