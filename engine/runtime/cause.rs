//! What changes a match between two ticks.

use crate::fault::Fault;
use crate::format::{DAMAGED, Snapshot, json};
use crate::script::{Match, Profile};
use crate::sim::Input;

/// How a match begins.
#[derive(Clone)]
pub enum Start {
    /// A new match, with the seats that `input` gives.
    New {
        seed: u64,
        profile: Profile,
        input: Input,
    },
    /// A saved match, with the profile that it had when it was saved.
    Saved(Snapshot),
    /// A saved match, which gets today's profile before any `migrate` handler runs. Otherwise its
    /// next write to the profile would erase the progress that was made since.
    SavedWithProfile {
        snapshot: Snapshot,
        profile: Profile,
    },
}

/// Why a segment of history begins. Profiles are JSON.
#[derive(Clone)]
pub enum Cause {
    /// Nothing happened, but it was time for a keyframe.
    Time,
    Start {
        seed: u64,
        profile: String,
        input: Input,
    },
    Load(Snapshot),
    Reload,
    /// A line of Lua changed the match.
    Console(String),
    /// The match was given another profile.
    Profile(String),
    /// The game has loaded one of its slots, which held this match.
    SaveSlot {
        slot: String,
        snapshot: Snapshot,
    },
    /// The game was told that its window closes.
    Closing,
}

/// What came of a cause.
pub struct Applied {
    /// The match afterwards.
    pub keyframe: Snapshot,
    /// The values of a line from the console.
    pub answer: String,
}

impl Cause {
    /// Returns the cause that records a start. Fails if a saved match is damaged.
    pub fn of(start: Start) -> Result<Self, Fault> {
        Ok(match start {
            Start::New {
                seed,
                profile,
                input,
            } => Self::Start {
                seed,
                profile: json::write_object(&profile),
                input,
            },
            Start::Saved(snapshot) => Self::Load(snapshot),
            Start::SavedWithProfile { snapshot, profile } => {
                let snapshot = snapshot.with_profile(&json::write_object(&profile));
                Self::Load(snapshot.map_err(Fault::new)?)
            }
        })
    }

    /// Returns whether the match goes straight on through it.
    pub fn is_time(&self) -> bool {
        matches!(self, Self::Time)
    }

    /// Makes it happen to a match. After an error, that VM must not be used again.
    pub fn apply(&self, game: &Match) -> Result<Applied, Fault> {
        let mut answer = String::new();
        match self {
            Self::Time => {}
            Self::Start {
                seed,
                profile,
                input,
            } => {
                let profile = serde_json::from_str(profile).map_err(|_| Fault::new(DAMAGED))?;
                game.start(*seed, profile, input.clone())?;
            }
            Self::Load(snapshot) => {
                game.restore(snapshot)?;
                game.migrate()?;
            }
            Self::SaveSlot { slot, snapshot } => game.load_slot(slot, snapshot)?,
            Self::Closing => game.close()?,
            Self::Reload => game.migrate()?,
            Self::Console(code) => answer = game.evaluate(code)?,
            Self::Profile(profile) => {
                let changed = game.snapshot()?.with_profile(profile);
                game.restore(&changed.map_err(Fault::new)?)?;
            }
        }
        Ok(Applied {
            keyframe: game.snapshot()?,
            answer,
        })
    }
}
