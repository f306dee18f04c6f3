//! What the window is asked to play.

use crate::{
    packs::Selection,
    runtime::{Driver, Session},
};

type Farewell = Box<dyn FnOnce(&mut Session)>;

/// What to play in the window.
#[derive(Default)]
pub struct Plan {
    /// The game and its mods.
    pub selection: Selection,
    /// The seed of each new match. With none, each has a fresh one.
    pub seed: Option<u64>,
    /// Who plays.
    pub driver: Driver,
    /// A loaded save or a replay, in place of a new match.
    pub session: Option<Session>,
    /// Whether to keep history that is over an hour old.
    pub keeps_everything: bool,
    /// Whether mods that are switched during the match stay so for the launcher.
    pub remembers_mods: bool,
    /// It is given the match when that is left, however the window ends.
    pub on_leaving: Option<Farewell>,
}
