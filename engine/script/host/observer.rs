//! The one way in for tests and inspection.

use super::{handlers::Handler, state::Lua};
use crate::Fault;
use crate::sim::{Event, EventId};
use std::any::Any;

/// Is told what a match does. It must not change the match.
pub trait Observer: Any {
    /// Whether the engine's events are to be made even where no handler wants them.
    fn wants_every_event(&self) -> bool {
        false
    }

    /// The handlers of `tick` or `tick_end` are about to run.
    fn before_phase(&self, _lua: &mut Lua, _phase: EventId) {}

    fn before_event(&self, _lua: &mut Lua, _event: &Event) {}

    fn after_event(&self, _lua: &mut Lua, _event: &Event) {}

    /// A handler is about to run, for one event or for all the entities of a phase.
    fn before_handler(&self, _handler: &Handler) {}

    fn after_handler(&self, _handler: &Handler) {}

    /// Nothing catches an error, and the calls that led to it are still there. Returns the fault
    /// with whatever it can add.
    fn on_failure(&self, _lua: &mut Lua, fault: Fault) -> Fault {
        fault
    }
}
