//! A test's match at one moment, with all that the test can see of it.

use super::{context::TestContext, journal::Journal};
use crate::{
    luau::{TableRef, Value},
    script::{
        Snapshot,
        convert::{Read, entities},
        host::Lua,
        store::snapshot,
    },
    sim::{ANY, Input, Slot},
};
use std::{collections::BTreeMap, rc::Rc, sync::Arc};

/// What a moment takes besides its records: its own lists, and what the allocator adds to each.
const FIXED_BYTES: usize = 700;
/// Of an item in a Lua list.
const LUA_ITEM_BYTES: usize = 16;
/// Of an event in a journal, with what keeps its entities.
const EVENT_BYTES: usize = 200;

/// The Lua values of some living entities. A restore makes a new value for an entity that has been
/// removed meanwhile. These take its place, so that a test's variables stay good.
struct KeptEntities {
    values: TableRef,
    count: usize,
}

fn is_in_world(lua: &Lua, value: Value) -> bool {
    lua.entity(value).is_some_and(|it| it.slot().is_some())
}

impl KeptEntities {
    fn everyone(lua: &mut Lua) -> Self {
        let world = lua.host().world.borrow();
        let count = world.count(ANY);
        let values = lua.scope(|lua| {
            let list = entities::new_list(lua, world.all(ANY), count);
            lua.keep_table(list)
        });
        Self { values, count }
    }

    fn are_all_in_world(&self, lua: &mut Lua) -> bool {
        lua.scope(|lua| {
            let values = lua.fetch_table(&self.values);
            (1..=self.count).all(|at| lua.scope(|lua| is_in_world(lua, lua.get_item(values, at))))
        })
    }

    fn still_in_world(&self, lua: &mut Lua) -> Self {
        lua.scope(|lua| {
            let (values, rest) = (lua.fetch_table(&self.values), lua.new_table(self.count, 0));
            let mut count = 0;
            lua.for_each(values, |lua, _, value| {
                if is_in_world(lua, value) {
                    count += 1;
                    lua.set_item(rest, count, value);
                }
            });
            let values = lua.keep_table(rest);
            Self { values, count }
        })
    }

    /// Empties the match, and leaves these values where the next restore looks for them.
    fn offer(&self, lua: &mut Lua) {
        snapshot::clear(lua);
        lua.scope(|lua| {
            let values = lua.fetch_table(&self.values);
            for at in 0..self.count {
                lua.scope(|lua| entities::rebind(lua, lua.get_item(values, at + 1), at as Slot));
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

    /// Does as [`Self::take`] does, for a match that has been played on from this moment. It keeps
    /// the values of only those entities that were there then.
    pub fn take_next(&self, lua: &mut Lua, context: &TestContext) -> Read<Self> {
        lua.outside_budget(|lua| {
            let mut entities = self.entities.clone();
            let mut list_bytes = 0;
            if !entities.are_all_in_world(lua) {
                entities = Rc::new(entities.still_in_world(lua));
                list_bytes = entities.count * LUA_ITEM_BYTES;
            }
            let mut next = Self::with_entities(lua, context, entities)?;
            next.bytes = list_bytes + next.bytes_beyond(self);
            Ok(next)
        })
    }

    fn bytes_beyond(&self, earlier: &Self) -> usize {
        let (ours, theirs) = (&self.snapshot, &earlier.snapshot);
        let mut bytes = FIXED_BYTES + ours.now.bytes_beyond(&theirs.now);
        bytes += size_of_val(&*ours.checkpoints);
        let is_new = |record: &&Arc<_>| {
            !theirs
                .checkpoints
                .iter()
                .rev()
                .any(|it| Arc::ptr_eq(it, record))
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
        let new_events = self
            .journal
            .length()
            .saturating_sub(earlier.journal.length());
        bytes + new_events * EVENT_BYTES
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

    /// Replaces the match.
    pub fn restore(&self, lua: &mut Lua, context: &TestContext) -> Read<()> {
        context.collect_effects(lua.host());
        lua.outside_budget(|lua| {
            if !self.entities.are_all_in_world(lua) {
                self.entities.offer(lua);
            }
            lua.scope(|lua| snapshot::restore(lua, &self.snapshot))
        })?;
        context.input.borrow_mut().0.clone_from(&self.input.0);
        context.slots.replace(self.slots.clone());
        context.slot_tasks.take();
        context.journal.replace(self.journal.clone());
        Ok(())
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
        self.moment.restore(lua, context)?;
        let mut status = lua.host().status.borrow_mut();
        status.input = self.last_input.clone();
        status.previous_input = self.input_before.clone();
        Ok(())
    }
}
