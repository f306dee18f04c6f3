//! Limiting how fast passwords can be guessed.

use std::net::IpAddr;
use std::time::{Duration, Instant};

/// How long a wrong guess is held against its address.
const MEMORY: Duration = Duration::from_secs(60);
const MOST_FROM_ONE_ADDRESS: usize = 5;
/// This holds against somebody who has many addresses.
const MOST_FROM_ALL: usize = 20;

#[derive(Clone)]
struct WrongGuess {
    from: IpAddr,
    at: Instant,
}

/// The wrong guesses of the last minute.
#[derive(Clone, Default)]
pub struct GuessThrottle {
    guesses: Vec<WrongGuess>,
}

impl GuessThrottle {
    /// Returns whether a password from this address may be tried now.
    pub fn allows(&mut self, from: IpAddr, now: Instant) -> bool {
        self.guesses.retain(|guess| now - guess.at < MEMORY);
        let own = self.guesses.iter().filter(|guess| guess.from == from);
        own.count() < MOST_FROM_ONE_ADDRESS && self.guesses.len() < MOST_FROM_ALL
    }

    /// Counts a wrong guess.
    pub fn record(&mut self, from: IpAddr, now: Instant) {
        self.guesses.push(WrongGuess { from, at: now });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(last: u8) -> IpAddr {
        IpAddr::from([127, 0, 0, last])
    }

    #[test]
    fn five_wrong_guesses_shut_one_address_out_for_a_minute() {
        let mut throttle = GuessThrottle::default();
        let start = Instant::now();
        for _ in 0..5 {
            assert!(throttle.allows(address(1), start));
            throttle.record(address(1), start);
        }
        assert!(!throttle.allows(address(1), start + Duration::from_secs(59)));
        assert!(throttle.allows(address(2), start));
        assert!(throttle.allows(address(1), start + Duration::from_secs(60)));
    }

    #[test]
    fn twenty_wrong_guesses_shut_every_address_out() {
        let mut throttle = GuessThrottle::default();
        let start = Instant::now();
        for last in 1..=20 {
            assert!(throttle.allows(address(last), start));
            throttle.record(address(last), start);
        }
        assert!(!throttle.allows(address(21), start));
    }
}
