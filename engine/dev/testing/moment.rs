//! A test's match at one moment, with all that the test can see of it.

use super::{context::TestContext, journal::Journal};
use crate::{
    luau::{Table, TableRef},
    script::{
        Snapshot,
        convert::{Read, entities},
        host::{Host, Lua},
        store::snapshot::{self, OpenSnapshot},
    },
    sim::{ANY, Input, Slot},
};
use std::{collections::BTreeMap, rc::Rc, sync::Arc};

/// What a moment takes besides its records: its own lists, and what the allocator adds to each.
const FIXED_BYTES: usize = 700;
/// Of an event in a journal, with what keeps its entities.
const EVENT_BYTES: usize = 200;

/// The Lua values of some living entities. A restore makes a new value for an entity that has been
/// removed meanwhile. These take its place, so that a test's variables stay good.
struct KeptEntities {
    /// A search's positions all share the list of its start, so that none counts against the
    /// scripts' memory.
    values: Rc<TableRef>,
    /// Whether each of the list is one of these.
    are_kept: Vec<bool>,
}

fn is_in_world(lua: &mut Lua, values: Table, index: usize) -> bool {
    lua.scope(|lua| {
        let entity = lua.entity(lua.get_item(values, index + 1));
        entity.is_some_and(|entity| entity.slot().is_some())
    })
}

impl KeptEntities {
    fn everyone(lua: &mut Lua) -> Self {
        let world = lua.host().world.borrow();
        let count = world.count(ANY);
        let values = lua.scope(|lua| {
            let list = entities::new_list(lua, world.all(ANY), count);
            Rc::new(lua.keep_table(list))
        });
        let are_kept = vec![true; count];
        Self { values, are_kept }
    }

    fn indexes(&self) -> impl Iterator<Item = usize> {
        (0..self.are_kept.len()).filter(|&index| self.are_kept[index])
    }

    fn are_all_in_world(&self, lua: &mut Lua) -> bool {
        lua.scope(|lua| {
            let values = lua.fetch_table(&self.values);
            self.indexes().all(|index| is_in_world(lua, values, index))
        })
    }

    fn still_in_world(&self, lua: &mut Lua) -> Self {
        let mut are_kept = self.are_kept.clone();
        lua.scope(|lua| {
            let values = lua.fetch_table(&self.values);
            for index in self.indexes() {
                are_kept[index] = is_in_world(lua, values, index);
            }
        });
        let values = self.values.clone();
        Self { values, are_kept }
    }

    /// Empties the match, and leaves these values where the next restore looks for them.
    fn offer(&self, lua: &mut Lua) {
        snapshot::clear(lua);
        lua.scope(|lua| {
            let values = lua.fetch_table(&self.values);
            for index in self.indexes() {
                lua.scope(|lua| {
                    entities::rebind(lua, lua.get_item(values, index + 1), index as Slot);
                });
            }
        });
    }
}

#[derive(Clone)]
pub struct Moment {
    snapshot: Snapshot,
    entities: Rc<KeptEntities>,
    /// The input for the next tick.
    input: Input,
    slots: BTreeMap<String, Snapshot>,
    pub journal: Journal,
    /// About how much memory it takes, less what it shares with the moment that it came from.
    pub bytes: usize,
}

impl Moment {
    /// Takes the match, whose events must all have been delivered. Fails if it holds what cannot be
    /// stored.
    pub fn take(lua: &mut Lua, context: &TestContext) -> Read<Self> {
        lua.outside_budget(|lua| {
            let entities = Rc::new(KeptEntities::everyone(lua));
            Self::with_entities(lua, context, entities)
        })
    }

    fn bytes_beyond(&self, earlier: &Self) -> usize {
        let (ours, theirs) = (&self.snapshot, &earlier.snapshot);
        let mut bytes = FIXED_BYTES + ours.now.bytes_beyond(&theirs.now);
        bytes += size_of_val(&*ours.checkpoints);
        let is_new = |record: &&Arc<_>| {
            let mut newest_first = theirs.checkpoints.iter().rev();
            !newest_first.any(|old| Arc::ptr_eq(old, record))
        };
        for checkpoint in ours.checkpoints.iter().rev().take_while(is_new) {
            bytes += checkpoint.bytes_beyond(&ours.now);
        }
        for (name, saved) in &self.slots {
            bytes += FIXED_BYTES;
            if !(earlier.slots.get(name)).is_some_and(|it| Arc::ptr_eq(&it.now, &saved.now)) {
                bytes += saved.now.bytes_beyond(&ours.now);
            }
        }
        let (events, earlier_events) = (self.journal.length(), earlier.journal.length());
        bytes + events.saturating_sub(earlier_events) * EVENT_BYTES
    }

    fn with_entities(
        lua: &mut Lua,
        context: &TestContext,
        entities: Rc<KeptEntities>,
    ) -> Read<Self> {
        let snapshot = lua.scope(snapshot::take)?;
        Ok(Self {
            bytes: FIXED_BYTES + snapshot.now.bytes(),
            snapshot,
            entities,
            input: context.input.borrow().clone(),
            slots: context.slots.borrow().clone(),
            journal: context.journal.borrow().clone(),
        })
    }

    /// Unpacks it, so that it can be restored.
    pub fn open(&self, host: &Host) -> Read<OpenMoment<'_>> {
        Ok(OpenMoment {
            moment: self,
            snapshot: OpenSnapshot::new(host, &self.snapshot)?,
            population: None,
        })
    }
}

/// It stays the same for as long as no entity comes or goes.
#[derive(Clone, Copy, PartialEq)]
struct Population {
    version: u64,
    /// Going back to a board of another size counts the versions afresh.
    board_size: (i32, i32),
}

impl Population {
    fn of(host: &Host) -> Self {
        let world = host.world.borrow();
        Self {
            version: world.version(ANY),
            board_size: world.size(),
        }
    }
}

/// A moment that is ready to be restored, and played on from, several times in a row.
pub struct OpenMoment<'a> {
    moment: &'a Moment,
    snapshot: OpenSnapshot<'a>,
    /// As it was after the last restore.
    population: Option<Population>,
}

impl OpenMoment<'_> {
    fn has_its_entities(&self, lua: &mut Lua) -> bool {
        self.population == Some(Population::of(lua.host()))
            || self.moment.entities.are_all_in_world(lua)
    }

    /// Replaces the match.
    pub fn restore(&mut self, lua: &mut Lua, context: &TestContext) -> Read<()> {
        let moment = self.moment;
        context.collect_effects(lua.host());
        lua.outside_budget(|lua| {
            if !self.has_its_entities(lua) {
                moment.entities.offer(lua);
            }
            lua.scope(|lua| self.snapshot.restore(lua))
        })?;
        self.population = Some(Population::of(lua.host()));
        context.input.borrow_mut().0.clone_from(&moment.input.0);
        context.slots.replace(moment.slots.clone());
        context.slot_tasks.take();
        context.journal.replace(moment.journal.clone());
        Ok(())
    }

    /// Does as [`Moment::take`] does, for a match that has been played on from this moment. It
    /// keeps the values of only those entities that were there then.
    pub fn take_next(&self, lua: &mut Lua, context: &TestContext) -> Read<Moment> {
        lua.outside_budget(|lua| {
            let mut entities = self.moment.entities.clone();
            let mut list_bytes = 0;
            if !self.has_its_entities(lua) {
                entities = Rc::new(entities.still_in_world(lua));
                list_bytes = entities.are_kept.len();
            }
            let mut next = Moment::with_entities(lua, context, entities)?;
            next.bytes = list_bytes + next.bytes_beyond(self.moment);
            Ok(next)
        })
    }
}

/// A moment with the input of its last two ticks, which only a test's own code can still ask about.
pub struct TestSnapshot {
    pub moment: Moment,
    last_input: Input,
    input_before: Input,
}

impl TestSnapshot {
    /// Fails as [`Moment::take`] does.
    pub fn take(lua: &mut Lua, context: &TestContext) -> Read<Self> {
        context.collect_effects(lua.host());
        let moment = Moment::take(lua, context)?;
        let status = lua.host().status.borrow();
        Ok(Self {
            moment,
            last_input: status.input.clone(),
            input_before: status.previous_input.clone(),
        })
    }

    /// Replaces the match.
    pub fn restore(&self, lua: &mut Lua, context: &TestContext) -> Read<()> {
        self.moment.open(lua.host())?.restore(lua, context)?;
        let mut status = lua.host().status.borrow_mut();
        status.input = self.last_input.clone();
        status.previous_input = self.input_before.clone();
        Ok(())
    }
}
