//! Spawning entities, changing and placing them, and removing them.

use super::crowds::Crowds;
use super::flames::Blasts;
use super::grid::Grid;
use super::groups::Group;
use super::soundscape::Soundscape;
use super::traits::LONG_LIST;
use super::world::{MOST_TRAILS, Trail};
use super::{
    ANY, Cell, Direction, Entity, EntityId, EntityPages, KindId, Slot, Traits, World, builtin,
};
use crate::limits;
use std::rc::Rc;

impl World {
    /// Starts an empty board. What was on the old one goes without events.
    ///
    /// Fails if a side is negative or past the limit.
    pub fn reset(&mut self, width: i32, height: i32) -> Result<(), String> {
        let most = limits::BOARD_SIDE;
        if !(0..=most).contains(&width) || !(0..=most).contains(&height) {
            return Err(format!(
                "a board of {width} × {height} is past the limit of {most} a side"
            ));
        }
        let everyone: Vec<Slot> = self.all(ANY).collect();
        for slot in everyone {
            self.retire(slot);
        }
        for group in &mut self.groups {
            group.clear();
        }
        // With nobody left, no page needs to be looked at again.
        self.entities.take_changed_pages();
        self.paged.pages = EntityPages::default();
        self.paged.with_own_traits.clear();
        self.listeners = Group::default();
        self.crowds = Crowds::default();
        self.grid = Grid::new(width, height);
        self.blasts = Blasts::default();
        self.sounds = Soundscape::default();
        Ok(())
    }

    /// Adds an entity with its kind's traits. Fails as [`World::spawn_with`] does.
    pub fn spawn(&mut self, kind: KindId, cell: Cell) -> Result<Slot, String> {
        self.spawn_with(kind, cell, None)
    }

    /// Adds an entity, and emits `spawn`.
    ///
    /// Fails if it does not fit on the board, or if the match is at a limit.
    pub fn spawn_with(
        &mut self,
        kind: KindId,
        cell: Cell,
        own_traits: Option<Traits>,
    ) -> Result<Slot, String> {
        let traits = self.shared_traits(kind, own_traits);
        let Some(id) = self.last_id.checked_add(1) else {
            return Err("the match has used up its entity ids".into());
        };
        let slot = self.insert(id, kind, traits, cell)?;
        self.last_id = id;
        self.announce(builtin::SPAWN, slot, None);
        Ok(slot)
    }

    /// Returns a kind's own traits, unless an entity's differ from them.
    #[inline]
    pub(super) fn shared_traits(&self, kind: KindId, own_traits: Option<Traits>) -> Rc<Traits> {
        let shared = self.kind_traits(kind);
        match own_traits {
            Some(own) if own != **shared => Rc::new(own),
            _ => shared.clone(),
        }
    }

    /// Adds an entity that already has an id, without an event.
    pub(super) fn insert(
        &mut self,
        id: EntityId,
        kind: KindId,
        traits: Rc<Traits>,
        cell: Cell,
    ) -> Result<Slot, String> {
        self.check_fit(cell, traits.size)?;
        self.check_room_for(1)?;
        self.recount_tags(0, self.tag_cost(kind, &traits))?;
        let slot = self.store(id, kind, traits, cell);
        self.add_to_indexes(slot);
        Ok(slot)
    }

    /// Puts an entity that has only been stored on the board. Fails as [`Self::insert`] does.
    pub(super) fn admit(&mut self, slot: Slot) -> Result<(), String> {
        let entity = self.entity(slot);
        self.check_fit(entity.cell(), entity.traits.size)?;
        self.check_room_for(0)?;
        self.recount_tags(0, self.tag_cost(entity.kind, &entity.traits))?;
        self.add_to_indexes(slot);
        Ok(())
    }

    /// Takes back [`Self::admit`], and leaves the entity with its kind's traits.
    pub(super) fn withdraw(&mut self, slot: Slot) {
        self.remove_from_indexes(slot);
        self.release_traits(slot);
    }

    /// Gives a new entity a slot, and puts it in no cell or group.
    #[inline]
    pub(super) fn store(
        &mut self,
        id: EntityId,
        kind: KindId,
        traits: Rc<Traits>,
        cell: Cell,
    ) -> Slot {
        let slot = self.free_slots.pop().unwrap_or(self.entities.len() as Slot);
        // The list of movers may still hold the slot, and must not hold it twice.
        let is_listed = self.get(slot).is_some_and(|earlier| earlier.is_listed);
        let entity = Entity {
            id,
            kind,
            alive: true,
            facing: Direction::Down,
            going: None,
            offset: (0, 0),
            born: self.age_clock(),
            is_changed: true,
            traits,
            x: cell.0 as u16,
            y: cell.1 as u16,
            step: None,
            is_flame: false,
            is_listed,
            spent: 0,
            move_number: 0,
        };
        self.entities.set(slot as usize, entity);
        slot
    }

    /// Fails unless the limit of entities allows for some more covered cells.
    #[inline]
    fn check_room_for(&self, cells: usize) -> Result<(), String> {
        let used = self.entities.len() - self.free_slots.len() + self.grid.part_count();
        if used + cells > limits::ENTITIES {
            let most = limits::ENTITIES;
            return Err(format!("the match is at its limit of {most} entities"));
        }
        Ok(())
    }

    /// Returns what an entity counts towards [`limits::ENTITY_TAGS`]. Each selector takes memory
    /// in a group and in the index of each crowd, and an entity's own traits hold their own lists.
    #[inline]
    fn tag_cost(&self, kind: KindId, traits: &Rc<Traits>) -> usize {
        let indexed = traits.selectors.len() * traits.cell_count();
        if traits.blocked_by.len() > LONG_LIST && !self.are_kinds_traits(kind, traits) {
            return indexed + traits.blocked_by.len();
        }
        indexed
    }

    fn are_kinds_traits(&self, kind: KindId, traits: &Rc<Traits>) -> bool {
        let shared = self.kind_traits(kind);
        Rc::ptr_eq(traits, shared) || traits == shared
    }

    /// Replaces one entity's share of the count. Fails, and changes nothing, past the limit.
    #[inline]
    fn recount_tags(&mut self, old_cost: usize, new_cost: usize) -> Result<(), String> {
        let count = self.tag_count - old_cost + new_cost;
        if count > limits::ENTITY_TAGS {
            return Err(format!(
                "the match is at its limit of {} tags and blocked_by entries on all entities",
                limits::ENTITY_TAGS
            ));
        }
        self.tag_count = count;
        Ok(())
    }

    fn add_to_indexes(&mut self, slot: Slot) {
        let entity = &self.entities[slot as usize];
        self.grid.insert(slot, entity.cell(), &entity.traits);
        self.crowds.enter(slot, entity);
        self.movement.gatherings.note_selectors(slot, entity);
        for &selector in &entity.traits.selectors {
            let group = selector as usize;
            if self.groups.len() <= group {
                self.groups.resize_with(group + 1, Group::default);
            }
            self.groups[group].join(entity.id, slot);
        }
        if entity.traits.hears {
            self.listeners.join(entity.id, slot);
        }
    }

    pub(super) fn remove_from_indexes(&mut self, slot: Slot) {
        let entity = &self.entities[slot as usize];
        self.crowds.leave(slot, entity);
        self.movement.gatherings.forget_selectors(slot, entity);
        self.grid.remove(slot, entity.cell(), &entity.traits);
        for &selector in &entity.traits.selectors {
            self.groups[selector as usize].leave(entity.id);
        }
        if entity.traits.hears {
            self.listeners.leave(entity.id);
        }
    }

    /// Takes an entity off the board, cancels its timers and emits `remove`, unless it is gone.
    pub fn remove(&mut self, slot: Slot) {
        if self.entity(slot).alive {
            self.remove_from_indexes(slot);
            self.retire(slot);
            self.announce(builtin::REMOVE, slot, None);
        }
    }

    pub(super) fn retire(&mut self, slot: Slot) {
        let entity = self.entity_mut(slot);
        entity.alive = false;
        entity.going = None;
        entity.step = None;
        self.timers.cancel_all(slot);
        self.removed_slots.push(slot);
    }

    /// Frees the slots of removed entities, after showing each to `bury`. The event queue must be
    /// empty, since its events name entities by their slots.
    #[inline]
    pub fn sweep(&mut self, mut bury: impl FnMut(Slot, &Entity)) {
        while let Some(slot) = self.removed_slots.pop() {
            bury(slot, self.entity(slot));
            // The slot may stay free for long, and must not hold on to traits that are not counted.
            self.release_traits(slot);
            self.free_slots.push(slot);
        }
    }

    fn release_traits(&mut self, slot: Slot) {
        let entity = self.entity(slot);
        let shared = self.kind_traits(entity.kind).clone();
        self.tag_count -= self.tag_cost(entity.kind, &entity.traits);
        self.entity_mut(slot).traits = shared;
    }

    /// Gives an entity other traits.
    ///
    /// Fails, and changes nothing, if it would no longer fit on the board or within the limits.
    pub fn set_traits(&mut self, slot: Slot, mut traits: Rc<Traits>) -> Result<(), String> {
        let entity = self.entity(slot);
        if self.are_kinds_traits(entity.kind, &traits) {
            traits = self.kind_traits(entity.kind).clone();
        }
        let old = &entity.traits;
        let changes_indexes = entity.alive && !are_indexed_alike(old, &traits);
        if changes_indexes {
            self.check_fit(entity.cell(), traits.size)?;
            if traits.cell_count() > old.cell_count() {
                self.check_room_for(traits.cell_count() - old.cell_count())?;
            }
        }
        self.recount_tags(
            self.tag_cost(entity.kind, old),
            self.tag_cost(entity.kind, &traits),
        )?;
        if changes_indexes {
            self.remove_from_indexes(slot);
        }
        self.entity_mut(slot).traits = traits;
        if changes_indexes {
            self.add_to_indexes(slot);
        }
        Ok(())
    }

    /// Turns an entity without moving it.
    pub fn face(&mut self, slot: Slot, direction: Direction) {
        self.entity_mut(slot).facing = direction;
    }

    /// Makes a living entity jump to a cell, where it meets nothing. Fails if it does not fit.
    #[inline]
    pub fn place(&mut self, slot: Slot, cell: Cell, offset: (i32, i32)) -> Result<(), String> {
        self.check_fit(cell, self.entity(slot).traits.size)?;
        self.relocate(slot, cell);
        let entity = &mut self.entities[slot as usize];
        entity.offset = offset;
        if let Some(trails) = &mut self.trails
            && trails.len() < MOST_TRAILS
        {
            let (id, from) = (entity.id, None);
            trails.push(Trail { id, slot, from });
        }
        Ok(())
    }

    #[inline]
    pub(super) fn relocate(&mut self, slot: Slot, cell: Cell) {
        let entity = &mut self.entities[slot as usize];
        self.crowds.leave(slot, entity);
        self.grid.remove(slot, entity.cell(), &entity.traits);
        entity.x = cell.0 as u16;
        entity.y = cell.1 as u16;
        self.grid.insert(slot, cell, &entity.traits);
        self.crowds.enter(slot, entity);
    }
}

/// Returns whether the grid, the groups and the crowds make no difference between two traits.
pub(super) fn are_indexed_alike(first: &Traits, second: &Traits) -> bool {
    first.size == second.size
        && first.damping == second.damping
        && first.hears == second.hears
        && first.selectors == second.selectors
}
