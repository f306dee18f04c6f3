//! The sources that were in force for a while.

use crate::packs::Sources;
use crate::script::Rules;
use crate::sim::Names;
use std::sync::Arc;

/// The sources of a stretch of history. A reload begins a new one, and revisions are told apart
/// by address.
pub struct Revision {
    pub sources: Sources,
    /// What the bits of its input stand for.
    pub actions: Names,
}

impl Revision {
    /// Makes a new revision from the sources of some rules.
    pub fn of(rules: &Rules) -> Arc<Self> {
        Arc::new(Self {
            sources: rules.sources.clone(),
            actions: rules.content.game.actions.clone(),
        })
    }
}
