//! What a host proposes to play. It holds names, hashes and values, and never code.

use super::packet::tame;
use crate::{
    Fault,
    packs::{Project, Selection},
    runtime::{Session, Start},
    script::{Profile, Rules, VmOptions},
    sim::{Input, Seat},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

pub const MOST_PARTS: usize = 2000;
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Stored {
    /// It comes first, so that any release can read it.
    version: String,
    game: String,
    mods: Vec<String>,
    overrides: BTreeMap<String, String>,
    fingerprints: BTreeMap<String, u64>,
    seed: u64,
    /// As JSON.
    profile: String,
}

pub struct Offer {
    pub rules: Arc<Rules>,
    pub seed: u64,
    pub profile: Profile,
}

impl Offer {
    pub fn encode(&self) -> Vec<u8> {
        let (
            Selection {
                game,
                mods,
                overrides,
            },
            seed,
        ) = (self.rules.sources.selection(), self.seed);
        let (fingerprints, profile) = (
            self.rules.sources.fingerprints(),
            serde_json::to_string(&self.profile).unwrap_or_default(),
        );
        postcard::to_stdvec(&Stored {
            version: VERSION.into(),
            game,
            mods,
            overrides,
            fingerprints,
            seed,
            profile,
        })
        .unwrap_or_default()
    }

    /// Finds the same game and mods among the guest's own files, with `own_mods` on as well.
    pub fn accept(bytes: &[u8], project: &Project, own_mods: &[String]) -> Result<Self, Fault> {
        let damaged = || Fault::new("the host's offer is damaged");
        let version: String = postcard::from_bytes(bytes).map_err(|_| damaged())?;
        if version != VERSION {
            return Err(Fault::new(format!(
                "the host has Gridwright {}, and the guest {VERSION}",
                tame(&version)
            )));
        }
        let Stored {
            game,
            mods,
            overrides,
            fingerprints,
            seed,
            profile,
            ..
        } = postcard::from_bytes(bytes).map_err(|_| damaged())?;
        if !project.games().contains(&game) {
            return Err(Fault::new(format!(
                "the host plays the game {}, which the guest lacks",
                tame(&game)
            )));
        } else if let Some(name) = mods.iter().find(|name| !project.mods().contains(*name)) {
            return Err(Fault::new(format!(
                "the host plays with the mod {}, which the guest lacks",
                tame(name)
            )));
        }
        let sources = project.load(&Selection {
            game,
            mods: [&mods, own_mods].concat(),
            overrides,
        })?;
        if let changes @ [_, ..] = &sources.changes_since(&fingerprints)[..] {
            let changes: Vec<_> = changes.iter().take(5).map(|change| tame(change)).collect();
            return Err(Fault::new(format!(
                "the guest's files are not the host's: {}",
                changes.join("; ")
            )));
        }
        Ok(Self {
            rules: Rules::new(sources)?,
            seed,
            profile: serde_json::from_str(&profile).map_err(|_| damaged())?,
        })
    }

    /// `members` has a bit for each seat that a person holds.
    pub fn begin(&self, members: u8) -> Result<Session, Fault> {
        let seats = (0..self.rules.content.game.players).map(|seat| {
            if members >> seat & 1 == 1 {
                Seat::Network
            } else {
                Seat::Bot
            }
        });
        let start = Start::New {
            seed: self.seed,
            profile: self.profile.clone(),
            input: Input::idle(seats),
        };
        Session::new(self.rules.clone(), start, VmOptions::default())
    }
}
