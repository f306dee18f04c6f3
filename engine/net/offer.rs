//! The two documents that a host sends. They hold names, hashes and values, and never code.

use super::wire::sanitize;
use crate::Fault;
use crate::packs::{Project, Selection, Sources};
use crate::script::{Profile, Rules};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MOST_DIFFERENCES_NAMED: usize = 5;

/// What a host proposes to play.
#[derive(Serialize, Deserialize)]
struct Offer {
    /// It comes first, so that any release can read it.
    version: String,
    game: String,
    mods: Vec<String>,
    overrides: BTreeMap<String, String>,
    fingerprints: BTreeMap<String, u64>,
}

/// Describes a game and its mods for guests.
pub fn encode_offer(sources: &Sources) -> Result<Vec<u8>, Fault> {
    let selection = sources.selection();
    let offer = Offer {
        version: VERSION.into(),
        game: selection.game,
        mods: selection.mods,
        overrides: selection.overrides,
        fingerprints: sources.fingerprints(),
    };
    postcard::to_stdvec(&offer).map_err(cannot_send)
}

/// Finds an offer's game and mods among the guest's own files, with `own_mods` on as well.
///
/// Fails if the releases differ, or if a file is missing or is not the same as the host's.
pub fn accept_offer(
    bytes: &[u8],
    project: &Project,
    own_mods: &[String],
) -> Result<Arc<Rules>, Fault> {
    let version: String = postcard::from_bytes(bytes).map_err(|_| damaged())?;
    if version != VERSION {
        let version = sanitize(&version);
        return Err(Fault::new(format!(
            "the host has Gridwright {version}, and the guest {VERSION}"
        )));
    }
    let offer: Offer = postcard::from_bytes(bytes).map_err(|_| damaged())?;
    check_installed(&offer, project)?;
    let sources = project.load(&Selection {
        game: offer.game,
        mods: [&offer.mods, own_mods].concat(),
        overrides: offer.overrides,
    })?;
    let changes = sources.changes_since(&offer.fingerprints);
    if !changes.is_empty() {
        let named = changes.iter().take(MOST_DIFFERENCES_NAMED);
        let named: Vec<String> = named.map(|change| sanitize(change)).collect();
        return Err(Fault::new(format!(
            "the guest's files are not the host's: {}",
            named.join("; ")
        )));
    }
    Rules::new(sources)
}

fn check_installed(offer: &Offer, project: &Project) -> Result<(), Fault> {
    if !project.games().contains(&offer.game) {
        let game = sanitize(&offer.game);
        return Err(Fault::new(format!(
            "the host plays the game {game}, which the guest lacks"
        )));
    }
    let installed = project.mods();
    if let Some(name) = offer.mods.iter().find(|name| !installed.contains(*name)) {
        let name = sanitize(name);
        return Err(Fault::new(format!(
            "the host plays with the mod {name}, which the guest lacks"
        )));
    }
    Ok(())
}

/// What a match starts from. It is sent as JSON, which a profile already is.
#[derive(Serialize, Deserialize)]
pub struct Kickoff {
    pub seed: u64,
    /// The host's profile for the game.
    pub profile: Profile,
}

impl Kickoff {
    /// Returns the bytes to send.
    pub fn encode(&self) -> Result<Vec<u8>, Fault> {
        serde_json::to_vec(self).map_err(cannot_send)
    }

    /// Fails if the bytes are not a kickoff.
    pub fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        serde_json::from_slice(bytes).map_err(|_| damaged())
    }
}

fn cannot_send(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the match cannot be described to guests: {cause}"))
}

fn damaged() -> Fault {
    Fault::new("the host's offer is damaged")
}
