//! What a match came to.

use crate::Fault;
use crate::runtime::Session;
use serde_json::{Value as Json, json};
use std::fmt;

/// A match at its last tick. It displays as the line that ends a command's output.
pub struct Summary {
    seed: u64,
    tick: u64,
    hash: u64,
    outcome: Option<String>,
    /// What the game gave with its outcome, or null.
    details: Json,
    is_closed: bool,
}

impl Summary {
    /// Sums up a session as it is now. Fails if the match holds what cannot be stored.
    pub fn of(session: &mut Session) -> Result<Self, Fault> {
        let hash = session.hash()?;
        let status = session.current().status();
        let outcome = status.outcome.as_ref();
        let details = outcome.and_then(|outcome| serde_json::from_str(&outcome.details).ok());
        Ok(Self {
            seed: session.current().world().streams.seed(),
            tick: session.tick_count(),
            hash,
            outcome: outcome.map(|outcome| outcome.name.clone()),
            details: details.unwrap_or(Json::Null),
            is_closed: status.is_closed,
        })
    }

    /// Returns the object that `--json` prints.
    pub fn to_json(&self) -> Json {
        json!({
            "seed": self.seed,
            "tick": self.tick,
            "hash": format!("{:016x}", self.hash),
            "outcome": self.outcome,
            "details": self.details,
            "closed": self.is_closed,
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "seed {}, tick {}, ", self.seed, self.tick)?;
        let outcome = self.outcome.as_deref().unwrap_or("none");
        write!(out, "hash {:016x}, outcome {outcome}", self.hash)?;
        if !self.details.is_null() {
            write!(out, " {}", self.details)?;
        }
        Ok(())
    }
}
