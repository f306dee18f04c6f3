//! Taking turns with a peer, since a shared machine's speed changes from minute to minute.

use std::process::Command;

const ROUNDS: usize = 5;

/// Nanoseconds for one unit of work, here and in the peer.
struct Round {
    ours: f64,
    theirs: f64,
}

impl Round {
    fn ratio(&self) -> f64 {
        self.theirs / self.ours
    }
}

/// In the order of their ratios.
pub struct Rounds(Vec<Round>);

impl Rounds {
    /// Each function returns nanoseconds for one unit of work.
    pub fn play(mut ours: impl FnMut() -> f64, theirs: impl Fn() -> f64) -> Self {
        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            rounds.push(Round {
                ours: ours(),
                theirs: theirs(),
            });
        }
        // With no peer every ratio is NaN, and our own times decide.
        rounds.sort_by(|a, b| {
            let by_ratio = a.ratio().total_cmp(&b.ratio());
            by_ratio.then(a.ours.total_cmp(&b.ours))
        });
        Self(rounds)
    }

    /// Describes the round whose ratio is the median, and the range of the ratios.
    pub fn describe(&self, peer: &str) -> String {
        let Round { ours, theirs } = self.0[ROUNDS / 2];
        let [least, median, most] = [0, ROUNDS / 2, ROUNDS - 1].map(|at| self.0[at].ratio());
        format!(
            "{ours:6.1} ns, {peer} {theirs:6.1} ns, \
             {median:5.2} times as fast ({least:.2} to {most:.2})"
        )
    }
}

/// Returns the number that a peer prints, or NaN if it is not installed.
pub fn printed_number(command: &mut Command) -> f64 {
    let Ok(output) = command.output() else {
        return f64::NAN;
    };
    let text = String::from_utf8_lossy(&output.stdout);
    text.trim().parse().unwrap_or(f64::NAN)
}
