//! The board and the entities on it.

use super::crowds::Crowds;
use super::events::Events;
use super::flames::Blasts;
use super::grid::Grid;
use super::groups::Group;
use super::moves::Movement;
use super::pages::PageNumber;
use super::slots::EntitySlots;
use super::soundscape::Soundscape;
use super::timers::{Timer, Timers};
use super::{
    ANY, Cell, Data, Entity, EntityId, EntityPages, Event, EventId, KindId, Payload, SelectorId,
    Slot, Streams, Subject, TimerOwner, Traits,
};
use crate::limits;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// One move of an entity. It serves smooth drawing.
pub struct Trail {
    /// The entity that moved.
    pub id: EntityId,
    /// Where it was stored then.
    pub slot: Slot,
    /// Where it stood before, or `None` for a jump.
    pub from: Option<(f32, f32)>,
}

/// Moves past this many in one tick leave no trail, and so are drawn as jumps.
pub(super) const MOST_TRAILS: usize = 2 * limits::ENTITIES;

/// The entities as they were at the last snapshot or restore.
#[derive(Default)]
pub(super) struct LastPages {
    pub pages: EntityPages,
    /// The pages in which some entity had other traits than its kind's.
    pub with_own_traits: FxHashSet<PageNumber>,
    /// A restore has not finished, or the board has gone to another world.
    pub is_spoiled: bool,
}

/// All that the simulation knows of a match.
#[derive(Default)]
pub struct World {
    /// The number of the tick that is running, or that ran last.
    pub tick: u64,
    /// The events that wait for their handlers.
    pub events: Events,
    /// The timers of the match and of its entities.
    pub timers: Timers,
    /// The random streams.
    pub streams: Streams,
    /// The moves since this was last emptied. They are collected only while it is `Some`.
    pub trails: Option<Vec<Trail>>,
    pub(super) kinds: Vec<Rc<Traits>>,
    pub(super) entities: EntitySlots,
    pub(super) paged: LastPages,
    /// How far the clock of ages is ahead of `tick`. Going back to a checkpoint sets that clock
    /// back while the ticks go on, so that no entity needs a new time of birth.
    pub(super) age_clock_lead: u32,
    pub(super) free_slots: Vec<Slot>,
    /// The slots of entities that have been removed, but that queued events may still name.
    pub(super) removed_slots: Vec<Slot>,
    /// What the entities in all slots that are not free count towards [`limits::ENTITY_TAGS`].
    pub(super) tag_count: usize,
    pub(super) last_id: EntityId,
    pub(super) grid: Grid,
    pub(super) crowds: Crowds,
    /// What each selector matches. Those past the end have never matched anything.
    pub(super) groups: Vec<Group>,
    pub(super) listeners: Group,
    pub(super) movement: Movement,
    pub(super) blasts: Blasts,
    pub(super) sounds: Soundscape,
}

impl World {
    /// Makes a world with a board of no cells, given the traits of each kind.
    pub fn new(kinds: Vec<Traits>) -> Self {
        Self {
            kinds: kinds.into_iter().map(Rc::new).collect(),
            ..Self::default()
        }
    }

    /// Returns the board's width and height.
    pub fn size(&self) -> (i32, i32) {
        (self.grid.width, self.grid.height)
    }

    /// Returns whether a cell is on the board.
    #[inline]
    pub fn inside(&self, cell: Cell) -> bool {
        self.grid.inside(cell)
    }

    /// Returns the cell itself. Fails if it is off the board.
    #[inline]
    pub fn check_inside(&self, cell: Cell) -> Result<Cell, String> {
        self.check_fit(cell, (1, 1))?;
        Ok(cell)
    }

    /// Fails unless all of a rectangle is on the board.
    #[inline]
    pub(super) fn check_fit(&self, cell: Cell, size: (i32, i32)) -> Result<(), String> {
        if self.grid.fits(cell, size) {
            return Ok(());
        }
        Err(self.describe_misfit(cell, size))
    }

    #[cold]
    fn describe_misfit(&self, (x, y): Cell, (width, height): (i32, i32)) -> String {
        let board = format!("the {} × {} board", self.grid.width, self.grid.height);
        if self.inside((x, y)) {
            format!("a size of {width} × {height} at ({x}, {y}) reaches off {board}")
        } else {
            format!("cell ({x}, {y}) is off {board}")
        }
    }

    /// Returns the entity in a slot. Panics if that slot has never been used.
    #[inline]
    pub fn entity(&self, slot: Slot) -> &Entity {
        &self.entities[slot as usize]
    }

    #[inline]
    pub(super) fn entity_mut(&mut self, slot: Slot) -> &mut Entity {
        &mut self.entities[slot as usize]
    }

    /// Returns the entity in a slot, or the last one that was in it, if there has been any.
    pub fn get(&self, slot: Slot) -> Option<&Entity> {
        self.entities.get(slot as usize)
    }

    /// Returns the slot of the living entity with an id, if there is one.
    pub fn slot_of(&self, id: EntityId) -> Option<Slot> {
        self.groups.get(ANY as usize)?.slot_of(id)
    }

    #[inline]
    pub(super) fn age_clock(&self) -> u32 {
        (self.tick as u32).wrapping_add(self.age_clock_lead)
    }

    /// Returns the ticks that an entity has spent on a board.
    #[inline]
    pub fn age_of(&self, entity: &Entity) -> u32 {
        self.age_clock().wrapping_sub(entity.born)
    }

    /// Returns the id of the youngest entity that there has been, or 0.
    pub fn last_id(&self) -> EntityId {
        self.last_id
    }

    /// Returns the traits that a kind gives its entities. Panics if there is no such kind.
    pub fn kind_traits(&self, kind: KindId) -> &Rc<Traits> {
        &self.kinds[kind as usize]
    }

    /// Returns the entities that a selector matches, oldest first.
    pub fn all(&self, selector: SelectorId) -> impl Iterator<Item = Slot> + '_ {
        let group = self.groups.get(selector as usize);
        group.into_iter().flat_map(Group::slots)
    }

    /// Returns how many entities a selector matches.
    pub fn count(&self, selector: SelectorId) -> usize {
        self.groups.get(selector as usize).map_or(0, Group::count)
    }

    /// Returns a number that changes whenever what a selector matches does.
    pub fn version(&self, selector: SelectorId) -> u64 {
        let group = self.groups.get(selector as usize);
        group.map_or(0, |group| group.version)
    }

    /// Emits one of the engine's events that has no data, if somebody wants it for `first`.
    pub(super) fn announce(&mut self, event: EventId, first: Slot, second: Option<Slot>) {
        let traits = &self.entities[first as usize].traits;
        self.events
            .report(event, traits, first, second, || Data::Script(None));
    }

    /// Sets a timer. Fails if the match is at its limit of timers.
    pub fn after(
        &mut self,
        ticks: u64,
        owner: TimerOwner,
        name: EventId,
        data: Payload,
    ) -> Result<(), String> {
        self.add_timer(Timer {
            owner,
            name,
            left: ticks,
            paused: false,
            data,
        })
    }

    /// Adds a timer, which may be paused. Fails if the match is at its limit of timers.
    pub fn add_timer(&mut self, timer: Timer) -> Result<(), String> {
        if self.timers.count() >= limits::TIMERS {
            let most = limits::TIMERS;
            return Err(format!("the match is at its limit of {most} timers"));
        }
        self.timers.set(self.tick, timer);
        Ok(())
    }

    /// Takes the next timer that is due, and returns its event. They come one at a time, so that
    /// the handlers of one can still cancel the rest.
    pub fn fire_timer(&mut self) -> Option<Event> {
        let timer = self.timers.pop_due(self.tick)?;
        let owner = timer.owner.map_or(Subject::None, Subject::Slot);
        Some(Event {
            name: timer.name,
            subjects: [owner, Subject::None],
            data: Data::Script(timer.data),
            depth: 0,
            cause: 0,
        })
    }
}
