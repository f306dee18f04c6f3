//! The one Lua value of each entity, from its first use to its grave.

use super::raw::{Handle, Lua, Ref};
use crate::{
    content::Look,
    sim::{ANY, Cell, Direction, Entity, EntityId, KindId, SelectorId, Slot, Subject},
};
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};

/// A removed entity whose kind no longer exists.
pub const LOST_KIND: KindId = KindId::MAX;

#[derive(Default)]
pub struct Entities {
    /// By slot. An entity that no script has touched has none.
    handles: RefCell<Vec<Ref>>,
    /// Of those that have set a field that changes how they are drawn.
    pub looks: RefCell<FxHashMap<Slot, Look>>,
    /// Each kind's table in `content`.
    pub kinds: OnceCell<Vec<Ref>>,
}

impl Entities {
    #[inline]
    pub fn handle(&self, slot: Slot) -> Ref {
        self.handles
            .borrow()
            .get(slot as usize)
            .copied()
            .unwrap_or_default()
    }

    pub fn bind(&self, slot: Slot, handle: Ref) {
        let mut handles = self.handles.borrow_mut();
        if handles.len() <= slot as usize {
            handles.resize(slot as usize + 1, Ref::default());
        }
        handles[slot as usize] = handle;
    }

    /// Unbinds every handle, and returns each with its old slot.
    pub fn take_all(&self) -> impl Iterator<Item = (Slot, Ref)> + use<> {
        self.looks.borrow_mut().clear();
        (0..)
            .zip(self.handles.take())
            .filter(|(_, handle)| handle.is_some())
    }
}

impl Lua<'_> {
    /// The world must not be borrowed for writing.
    #[inline]
    pub fn push_entity(self, slot: Slot) {
        match self.host().entities.handle(slot) {
            handle if handle.is_some() => self.push(handle),
            _ => self.first_touch(slot),
        }
    }

    fn first_touch(self, slot: Slot) {
        let world = self.host().world.borrow();
        let Entity { id, kind, .. } = *world.entity(slot);
        self.push_handle(Handle {
            id,
            kind: kind.into(),
            slot: Ok(slot).into(),
            fields: Default::default(),
        });
        self.host().entities.bind(slot, self.keep(-1));
    }

    pub fn push_entities(self, slots: impl Iterator<Item = Slot>, count: usize) {
        self.new_table(count, 0);
        for (number, slot) in (1..).zip(slots) {
            self.push_entity(slot);
            self.set_item(-2, number);
        }
    }

    /// Pushes an entity that was removed before a snapshot was taken.
    pub fn push_removed(self, id: EntityId, kind: &str, place: (Cell, Direction)) {
        let known = self.host().content().kinds.follow(kind);
        self.push_handle(Handle {
            id,
            kind: known.unwrap_or(LOST_KIND).into(),
            slot: Err(place).into(),
            fields: Default::default(),
        });
        if known.is_none() {
            self.push_grave(-1);
            self.put(c"kind", kind);
            self.pop(1);
        }
    }

    /// Pushes a metatable of the entity's own. A removed entity keeps its fields there, so that they
    /// are collected with it.
    pub fn push_grave(self, entity: i32) {
        let entity = self.absolute(entity);
        self.get_metatable(entity);
        if self.is_frozen(-1) {
            self.clone_table(-1);
            self.replace(-2);
            self.copy(-1);
            self.set_metatable(entity);
        }
    }

    /// Cuts a handle off from the world, and releases it. After a failed restore it has no entity.
    pub fn bury(self, kept: Ref, entity: Option<&Entity>) {
        self.push(kept);
        if let Some(handle) = self.handle(-1) {
            handle
                .slot
                .set(Err(entity.map_or(((0, 0), Direction::Down), |entity| {
                    (entity.cell(), entity.facing)
                })));
            let fields = handle.fields.take();
            if fields.is_some() {
                self.push_grave(-1);
                self.put(c"fields", fields);
                self.pop(1);
                self.release(fields);
            }
        }
        self.pop(1);
        self.release(kept);
    }

    /// Lets go of removed entities and delivered data. The queue must be empty.
    pub fn sweep(self) {
        let entities = &self.host().entities;
        self.host().world.borrow_mut().sweep(|slot, entity| {
            let kept = entities.handle(slot);
            if kept.is_some() {
                self.bury(kept, Some(entity));
                entities.bind(slot, Ref::default());
                entities.looks.borrow_mut().remove(&slot);
            }
        });
        self.release_payloads();
    }

    /// Pushes an entity's own fields, if it has a table of them.
    #[inline]
    pub fn push_fields(self, entity: i32, handle: &Handle) -> bool {
        if handle.fields.get().is_some() {
            self.push(handle.fields.get());
            return true;
        }
        handle.slot.get().is_err() && self.get_metatable(entity) && {
            let found = self.get_field(-1, c"fields");
            self.replace(-2);
            self.pop(i32::from(!found));
            found
        }
    }

    pub fn kind_name(self, entity: i32) -> String {
        match self.handle(entity).map(|handle| handle.kind.get()) {
            Some(LOST_KIND) | None => {
                self.get_metatable(entity);
                self.get_field(-1, c"kind");
                let name = self.stringify(-1);
                self.pop(2);
                name
            }
            Some(kind) => self.host().content().kinds.names.name(kind.into()).into(),
        }
    }

    pub fn entity_is(self, entity: i32, selector: SelectorId) -> bool {
        let (Some(handle), kinds) = (self.handle(entity), &self.host().content().kinds) else {
            return false;
        };
        if let Ok(slot) = handle.slot.get() {
            return self.host().world.borrow().entity(slot).traits.is(selector);
        }
        let (top, kind) = (self.top(), kinds.traits.get(usize::from(handle.kind.get())));
        let has_tags = self.push_fields(entity, handle) && self.get_field(-1, c"tags");
        let tags = has_tags.then(|| {
            self.list(-1, "", |tag| self.selector(tag))
                .unwrap_or_default()
        });
        self.set_top(top);
        selector == ANY
            || match tags {
                Some(tags) => {
                    tags.contains(&selector) || selector == SelectorId::from(handle.kind.get()) + 1
                }
                None => kind.is_some_and(|kind| kind.is(selector)),
            }
    }

    /// An entity as an event holds it.
    pub fn subject(self, index: i32) -> Option<Subject> {
        self.handle(index)?
            .slot
            .get()
            .map(Subject::Slot)
            .ok()
            .or_else(|| self.payload(index).map(Subject::Gone))
    }
}
