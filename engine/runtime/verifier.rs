//! Noticing that recorded input no longer gives the recorded match.

use crate::fault::Fault;
use crate::format::ENGINE_VERSION;

/// What a session does when a replay does not play as it was recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum OnDifference {
    /// It stops with an error that names the tick.
    #[default]
    Fail,
    /// It gives one warning, and goes on from the next keyframe. If there is none, it goes on
    /// from its own result.
    GoOn,
}

/// What a session knows about how its play compares with the recorded hashes.
#[derive(Default)]
pub struct Verifier {
    pub on_difference: OnDifference,
    /// The version of the engine that recorded the history, if that came from a file.
    pub recorded_by: Option<String>,
    /// The last tick at which the match was known to be the recorded one.
    pub agreed_tick: u64,
    /// The match has just parted from the recording, and should go to the next keyframe.
    pub is_astray: bool,
    has_warned: bool,
    /// It is kept apart from the other effects, which a seek drops.
    warning: Option<Fault>,
}

impl Verifier {
    /// Describes a hash that is not the recorded one.
    pub fn difference(&self, tick: u64) -> Fault {
        let message = format!("by tick {tick}, the match has not played as it was recorded");
        let fault =
            Fault::new(message).note(format!("it last agreed at tick {}", self.agreed_tick));
        self.name_engines(fault)
            .note("a script keeps state in a local, which check can name, or the engine differs")
    }

    /// Adds both engines' versions to a fault, if the history came from a file.
    pub fn name_engines(&self, fault: Fault) -> Fault {
        let Some(engine) = &self.recorded_by else {
            return fault;
        };
        fault.note(format!(
            "Gridwright {engine} recorded it, and this is {ENGINE_VERSION}"
        ))
    }

    /// Turns the first difference into a warning. The later ones mostly have the same reason.
    pub fn warn(&mut self, difference: Fault) {
        if !self.has_warned {
            self.has_warned = true;
            let note = "wherever it differs, it goes on from its next keyframe, if it has one";
            self.warning = Some(difference.note(note).warning());
        }
    }

    /// Returns the warning, once.
    pub fn take_warning(&mut self) -> Option<Fault> {
        self.warning.take()
    }
}
