//! Named random streams, each seeded from the match's seed and its own name.

use super::Names;
use rand_xoshiro::{
    Xoshiro256PlusPlus as Generator,
    rand_core::{Rng, SeedableRng},
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// All the random streams of a match. Drawing from one does not disturb the others.
#[derive(Default)]
pub struct Streams {
    seed: u64,
    names: Names,
    /// A stream that has not been used is no part of the match.
    generators: Vec<Option<Generator>>,
}

/// A stream that has been used, as plain data.
#[derive(Clone)]
pub struct StreamRecord {
    /// The name that it was opened by.
    pub name: String,
    /// The four words of xoshiro256++.
    pub state: [u64; 4],
}

impl StreamRecord {
    fn new(name: &str, generator: &Generator) -> Self {
        let bytes = generator.state();
        let (words, _) = bytes.as_chunks();
        Self {
            name: name.to_owned(),
            state: std::array::from_fn(|index| u64::from_le_bytes(words[index])),
        }
    }

    fn generator(&self) -> Generator {
        let mut seed = [0; 32];
        seed.copy_from_slice(self.state.map(u64::to_le_bytes).as_flattened());
        Generator::from_seed(seed)
    }

    /// Returns its name and the first digits of its next number, for people to compare.
    pub(super) fn listing(&self) -> (String, String) {
        let digits = format!("{:04x}", self.generator().next_u64() >> 48);
        (format!("the random stream {}", self.name), digits)
    }
}

impl Streams {
    /// Returns the number of the stream that has a name, which is added if it is new.
    pub fn open(&mut self, name: &str) -> u32 {
        let id = self.names.intern(name);
        self.generators.resize(self.names.len(), None);
        id
    }

    /// Returns the match's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Returns how many streams have been opened.
    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// Starts every stream afresh from another seed. Their numbers stay good.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.generators.fill(None);
    }

    #[inline]
    fn bits(&mut self, stream: u32) -> u64 {
        match &mut self.generators[stream as usize] {
            Some(generator) => generator.next_u64(),
            None => self.first_bits(stream),
        }
    }

    #[cold]
    fn first_bits(&mut self, stream: u32) -> u64 {
        let name = self.names.name(stream);
        let seed = xxh3_64_with_seed(name.as_bytes(), self.seed);
        let mut generator = Generator::seed_from_u64(seed);
        let bits = generator.next_u64();
        self.generators[stream as usize] = Some(generator);
        bits
    }

    /// Draws a whole number from 0 to `count - 1`. The bias is below `count` in 2^64.
    #[inline]
    pub fn below(&mut self, stream: u32, count: u64) -> u64 {
        let scaled = u128::from(self.bits(stream)) * u128::from(count);
        (scaled >> u64::BITS) as u64
    }

    /// Draws a number that is at least 0 and less than 1.
    #[inline]
    pub fn fraction(&mut self, stream: u32) -> f64 {
        let numerator = self.bits(stream) >> (u64::BITS - f64::MANTISSA_DIGITS);
        numerator as f64 / (1_u64 << f64::MANTISSA_DIGITS) as f64
    }

    /// Returns the streams that have been used, sorted by name.
    pub(super) fn record(&self) -> Vec<StreamRecord> {
        let mut used = Vec::new();
        for (name, generator) in self.names.iter().zip(&self.generators) {
            if let Some(generator) = generator {
                used.push(StreamRecord::new(name, generator));
            }
        }
        used.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        used
    }

    pub(super) fn restore(&mut self, seed: u64, used: &[StreamRecord]) {
        self.reseed(seed);
        for stream in used {
            let id = self.open(&stream.name);
            self.generators[id as usize] = Some(stream.generator());
        }
    }
}
