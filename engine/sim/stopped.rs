//! Giving up on long work.
//!
//! The simulation has no clock. Work that can take long is given a function `go_on` instead, and
//! asks it often. That function should cost no more than an atomic load.

use std::fmt;

/// The work was given up, because its `go_on` returned false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl Stopped {
    /// Fails if `go_on` returns false.
    #[inline]
    pub(super) fn unless(go_on: &impl Fn() -> bool) -> Result<(), Self> {
        if go_on() { Ok(()) } else { Err(Self) }
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("the engine's work was stopped at the script's limit")
    }
}

impl From<Stopped> for String {
    fn from(stopped: Stopped) -> Self {
        stopped.to_string()
    }
}
