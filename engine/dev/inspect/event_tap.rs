//! The events that are delivered, with their data, for a panel that shows them as they come.

use super::values::{ValueRow, rows_of_value};
use crate::{
    script::{host::Lua, run::event_data},
    sim::{Event, EventId},
};
use rustc_hash::FxHashMap;

/// Of each name, so many events are kept in a tick. A flood would otherwise stall the window.
const MOST_OF_A_NAME: usize = 25;
const MOST_ROWS_OF_DATA: usize = 100;

/// Reads the data of events, as far as there is time for that.
#[derive(Default)]
pub(super) struct EventTap {
    tick: u64,
    counts_in_tick: FxHashMap<EventId, usize>,
}

impl EventTap {
    /// Returns an event's data as rows, or `None` if this tick has had too many like it.
    pub fn read(&mut self, lua: &mut Lua, event: &Event) -> Option<Vec<ValueRow>> {
        let tick = lua.host().world.borrow().tick;
        if tick != self.tick {
            self.tick = tick;
            self.counts_in_tick.clear();
        }
        let count = self.counts_in_tick.entry(event.name).or_default();
        *count += 1;
        if *count > MOST_OF_A_NAME {
            return None;
        }
        let data = event_data::push(lua, &event.data);
        Some(rows_of_value(lua, "data", data, MOST_ROWS_OF_DATA))
    }
}
