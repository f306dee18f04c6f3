//! Telling when a match does what it has not done before.

use crate::luau::{Table, Type, Value};
use crate::script::Match;
use crate::script::host::{Lua, Observer};
use crate::sim::{Event, EventId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// After so many values, a place in `state` is taken for a clock or a score, and is news no more.
const VALUES_OF_A_PLACE: usize = 12;
/// Only so many places are told apart, since a table may have ever new keys.
const MOST_PLACES: usize = 400;
/// `state.menu.items[2]` is three deep.
const DEEPEST_PLACE: usize = 3;
/// A longer list is data, such as a map, and not a part of what the game is doing.
const LONGEST_LIST: usize = 8;
/// One look at `state` reads at most so many entries.
const ENTRIES_IN_A_LOOK: usize = 150;

/// Notes which events are delivered.
#[derive(Default)]
pub struct EventNotes(RefCell<FxHashSet<EventId>>);

impl EventNotes {
    /// For [`VmOptions::observer`](crate::script::VmOptions::observer).
    pub fn observer() -> Rc<dyn Observer> {
        Rc::new(Self::default())
    }

    fn of(game: &Match) -> Rc<Self> {
        let observer = game.host().observer();
        let notes = observer.and_then(|it| (it as Rc<dyn Any>).downcast().ok());
        notes.unwrap_or_default()
    }
}

impl Observer for EventNotes {
    fn before_event(&self, _: &mut Lua, event: &Event) {
        self.0.borrow_mut().insert(event.name);
    }
}

/// What one VM has done so far. It must be instrumented, with [`EventNotes`] as its observer.
#[derive(Default)]
pub struct Novelty {
    events: Rc<EventNotes>,
    events_seen: usize,
    lines_seen: usize,
    /// The lines that have code, as of the last look at them.
    pub line_count: usize,
    /// How often any line had run by then.
    pub line_runs: u64,
    /// The hashes of the values of each place in `state`, by the hash of its path.
    values: FxHashMap<u64, Vec<u64>>,
    entries_left: usize,
}

impl Novelty {
    pub fn new(game: &Match) -> Self {
        Self {
            events: EventNotes::of(game),
            ..Self::default()
        }
    }

    /// Returns the names of the events that have been delivered.
    pub fn event_names(&self, game: &Match) -> BTreeSet<String> {
        let names = &game.world().events.names;
        let events = self.events.0.borrow();
        events.iter().map(|&it| names.name(it).into()).collect()
    }

    /// Returns whether an event has had its first delivery since the last call.
    pub fn has_new_event(&mut self) -> bool {
        let seen = self.events.0.borrow().len();
        std::mem::replace(&mut self.events_seen, seen) < seen
    }

    /// Returns whether a line has had its first run since the last call. It reads all the code.
    pub fn has_new_line(&mut self, game: &Match) -> bool {
        let counts = game.run_engine(|lua| {
            let mut counts = Vec::new();
            for chunk in &lua.host().modules.borrow().chunks {
                counts.extend(lua.scope(|lua| lua.line_counts(lua.push(&chunk.function))));
            }
            Ok(counts)
        });
        let Ok(counts) = counts else {
            return false;
        };
        self.line_count = counts.len();
        self.line_runs = counts.iter().map(|count| count.runs).sum();
        let seen = counts.iter().filter(|count| count.runs > 0).count();
        std::mem::replace(&mut self.lines_seen, seen) < seen
    }

    /// Returns whether `state` holds a new value. That tells apart what the same lines do, such as
    /// the items of a menu, or the progress through a code.
    pub fn has_new_value(&mut self, game: &Match) -> bool {
        self.entries_left = ENTRIES_IN_A_LOOK;
        let is_new = game.run_engine(|lua| {
            let state = lua.fetch_table(lua.host().state());
            Ok(self.note_table(lua, state, 0, 1))
        });
        is_new.unwrap_or(false)
    }

    /// The table's own values come first, so that those of a large child cannot crowd them out.
    fn note_table(&mut self, lua: &mut Lua, table: Table, path: u64, depth: usize) -> bool {
        let mut is_new = false;
        let mut children = 0;
        self.visit_entries(lua, table, path, |novelty, _, place, value| {
            children += usize::from(value.type_of() == Type::Table);
            is_new |= novelty.note_value(place, value);
        });
        if children == 0 || depth == DEEPEST_PLACE {
            return is_new;
        }
        self.visit_entries(lua, table, path, |novelty, lua, place, value| {
            if let Some(child) = value.as_table()
                && child.length() <= LONGEST_LIST
            {
                is_new |= novelty.note_table(lua, child, place, depth + 1);
            }
        });
        is_new
    }

    /// Gives `visit` the hash of each entry's path, and its value, as far as this look may read.
    fn visit_entries(
        &mut self,
        lua: &mut Lua,
        table: Table,
        path: u64,
        mut visit: impl for<'i> FnMut(&mut Self, &mut Lua<'i>, u64, Value<'i>),
    ) {
        let _may_have_stopped = lua.try_for_each(table, |lua, key, value| {
            self.entries_left = self.entries_left.checked_sub(1).ok_or(())?;
            if let Some(place) = hash_of(key, path) {
                visit(self, lua, place, value);
            }
            Ok::<(), ()>(())
        });
    }

    fn note_value(&mut self, place: u64, value: Value) -> bool {
        let Some(hash) = hash_of(value, 0) else {
            return false;
        };
        if self.values.len() >= MOST_PLACES && !self.values.contains_key(&place) {
            return false;
        }
        let known = self.values.entry(place).or_default();
        let is_new = known.len() < VALUES_OF_A_PLACE && !known.contains(&hash);
        if is_new {
            known.push(hash);
        }
        is_new
    }
}

/// Returns `None` for all but text, booleans and whole numbers.
fn hash_of(value: Value, seed: u64) -> Option<u64> {
    match value.type_of() {
        Type::Text => Some(xxh3_64_with_seed(value.as_bytes()?, seed)),
        Type::Boolean => Some(xxh3_64_with_seed(&[value.is_truthy().into()], seed)),
        Type::Number => {
            let whole = value.as_number().filter(|number| number.fract() == 0.0)?;
            Some(xxh3_64_with_seed(&whole.to_le_bytes(), seed))
        }
        _ => None,
    }
}
