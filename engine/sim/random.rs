//! Named random streams, each seeded from the match's seed and its own name.

use super::Names;
use rand_xoshiro::{
    Xoshiro256PlusPlus as Generator,
    rand_core::{Rng, SeedableRng},
};
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Streams {
    seed: u64,
    names: Names,
    /// A stream that has not been used is no part of the match.
    generators: Vec<Option<Generator>>,
}

#[derive(Serialize, Deserialize)]
pub struct StreamsRecord {
    seed: u64,
    used: Vec<(String, Generator)>,
}

impl StreamsRecord {
    pub(super) fn listing(&self) -> impl Iterator<Item = (String, String)> {
        self.used.iter().map(|(name, state)| {
            (
                format!("the random stream {name}"),
                format!("{:04x}", state.clone().next_u64() >> 48),
            )
        })
    }
}

impl Streams {
    pub fn open(&mut self, name: &str) -> u32 {
        let id = self.names.intern(name);
        self.generators.resize(self.names.len(), None);
        id
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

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
        let seed =
            xxhash_rust::xxh3::xxh3_64_with_seed(self.names.name(stream).as_bytes(), self.seed);
        self.generators[stream as usize]
            .insert(Generator::seed_from_u64(seed))
            .next_u64()
    }

    /// From 0 up to `count`, which is left out. The bias is below `count` in 2^64.
    #[inline]
    pub fn below(&mut self, stream: u32, count: u64) -> u64 {
        ((u128::from(self.bits(stream)) * u128::from(count)) >> 64) as u64
    }

    #[inline]
    pub fn fraction(&mut self, stream: u32) -> f64 {
        (self.bits(stream) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub(super) fn record(&self) -> StreamsRecord {
        let named = self.names.iter().zip(&self.generators);
        let mut used: Vec<_> = named
            .filter_map(|(name, state)| Some((name.to_owned(), state.clone()?)))
            .collect();
        used.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        StreamsRecord {
            seed: self.seed,
            used,
        }
    }

    pub(super) fn restore(&mut self, record: &StreamsRecord) {
        self.reseed(record.seed);
        for (name, generator) in &record.used {
            let id = self.open(name);
            self.generators[id as usize] = Some(generator.clone());
        }
    }
}
