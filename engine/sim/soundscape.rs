//! The sounds of one tick.

use super::{EntityId, Heard};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Soundscape {
    /// Those that spread at the start of the next tick.
    pub made: Vec<Heard>,
    /// What reached each listener at the start of this tick.
    pub heard: BTreeMap<EntityId, Vec<Heard>>,
    /// How many times a sound reached a listener then.
    pub heard_count: usize,
}
