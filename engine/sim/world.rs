//! The board and the entities on it.

use super::{
    ANY, Cell, Data, Direction, Entity, EntityId, Event, EventId, KindId, Payload, SelectorId,
    Slot, Streams, Subject, TimerOwner, Traits,
    blast::Blasts,
    builtin,
    crowds::Crowds,
    events::Events,
    grid::Grid,
    groups::Group,
    movement::Movement,
    sound::Sounds,
    timers::{Timer, Timers},
};
use crate::limits;
use std::rc::Rc;

/// Where an entity stood before it moved, or `None` for a jump. It serves smooth drawing.
pub type Trail = (EntityId, Option<(f32, f32)>);

#[derive(Default)]
pub struct World {
    pub tick: u64,
    pub events: Events,
    pub timers: Timers,
    pub streams: Streams,
    /// Collects moves while it is `Some`.
    pub trails: Option<Vec<Trail>>,
    pub(super) kinds: Vec<Rc<Traits>>,
    pub(super) entities: Vec<Entity>,
    pub(super) grid: Grid,
    pub(super) crowds: Crowds,
    pub(super) last_id: EntityId,
    pub(super) listeners: Group,
    pub(super) movement: Movement,
    pub(super) blasts: Blasts,
    pub(super) sounds: Sounds,
    groups: Vec<Group>,
    free: Vec<Slot>,
    /// Removed, but queued events may still name them.
    removed: Vec<Slot>,
}

impl World {
    pub fn new(kinds: Vec<Traits>) -> Self {
        Self {
            kinds: kinds.into_iter().map(Rc::new).collect(),
            ..Self::default()
        }
    }

    pub fn size(&self) -> (i32, i32) {
        (self.grid.width, self.grid.height)
    }

    #[inline]
    pub fn inside(&self, cell: Cell) -> bool {
        self.grid.inside(cell)
    }

    #[inline]
    pub fn entity(&self, slot: Slot) -> &Entity {
        &self.entities[slot as usize]
    }

    pub fn get(&self, slot: Slot) -> Option<&Entity> {
        self.entities.get(slot as usize)
    }

    pub fn last_id(&self) -> EntityId {
        self.last_id
    }

    pub fn kind_traits(&self, kind: KindId) -> &Rc<Traits> {
        &self.kinds[kind as usize]
    }

    /// Starts an empty board. What was on the old one goes without events.
    pub fn reset(&mut self, width: i32, height: i32) -> Result<(), String> {
        let side = 0..=limits::BOARD_SIDE;
        if !side.contains(&width) || !side.contains(&height) {
            return Err(format!(
                "a board of {width} × {height} is past the limit of {} a side",
                side.end()
            ));
        }
        for slot in self.all(ANY).collect::<Vec<_>>() {
            self.retire(slot);
        }
        self.groups.iter_mut().for_each(Group::clear);
        (self.listeners, self.crowds) = Default::default();
        self.grid = Grid::new(width, height);
        self.blasts = Blasts::default();
        self.sounds = Sounds::default();
        Ok(())
    }

    pub fn spawn(&mut self, kind: KindId, cell: Cell) -> Result<Slot, String> {
        self.spawn_with(kind, cell, None)
    }

    pub fn spawn_with(
        &mut self,
        kind: KindId,
        cell: Cell,
        own_traits: Option<Traits>,
    ) -> Result<Slot, String> {
        let shared = self.kind_traits(kind);
        let traits = own_traits
            .filter(|own| *own != **shared)
            .map_or_else(|| shared.clone(), Rc::new);
        let id = self
            .last_id
            .checked_add(1)
            .ok_or("the match has used up its entity ids")?;
        let slot = self.insert(id, kind, traits, cell)?;
        self.last_id = id;
        self.announce(builtin::SPAWN, slot, None);
        Ok(slot)
    }

    pub(super) fn insert(
        &mut self,
        id: EntityId,
        kind: KindId,
        traits: Rc<Traits>,
        cell: Cell,
    ) -> Result<Slot, String> {
        self.check_fit(cell, traits.size)?;
        if self.entities.len() - self.free.len() + self.grid.part_count() >= limits::ENTITIES {
            return Err(format!(
                "the match is at its limit of {} entities",
                limits::ENTITIES
            ));
        }
        let entity = Entity {
            id,
            kind,
            alive: true,
            facing: Direction::Down,
            going: None,
            offset: (0, 0),
            born: self.tick as u32,
            traits,
            x: cell.0 as u16,
            y: cell.1 as u16,
            step: None,
            is_flame: false,
            listed: false,
            spent: 0,
            request: 0,
        };
        let slot = match self.free.pop() {
            Some(slot) => {
                // The list of movers may still hold the slot, and must not hold it twice.
                let listed = self.entities[slot as usize].listed;
                self.entities[slot as usize] = Entity { listed, ..entity };
                slot
            }
            None => {
                self.entities.push(entity);
                self.entities.len() as Slot - 1
            }
        };
        self.enrol(slot);
        Ok(slot)
    }

    #[inline]
    fn check_fit(&self, (x, y): Cell, size: (i32, i32)) -> Result<(), String> {
        if self.grid.fits((x, y), size) {
            return Ok(());
        }
        let (width, height) = self.size();
        Err(match self.inside((x, y)) {
            true => format!(
                "a size of {} × {} at ({x}, {y}) reaches off the {width} × {height} board",
                size.0, size.1
            ),
            false => format!("cell ({x}, {y}) is off the {width} × {height} board"),
        })
    }

    #[inline]
    pub fn check_inside(&self, cell: Cell) -> Result<Cell, String> {
        self.check_fit(cell, (1, 1)).map(|()| cell)
    }

    fn enrol(&mut self, slot: Slot) {
        let entity = &self.entities[slot as usize];
        self.grid.insert(slot, entity.cell(), &entity.traits);
        for &selector in &entity.traits.selectors {
            if self.groups.len() <= selector as usize {
                self.groups
                    .resize_with(selector as usize + 1, Group::default);
            }
            self.groups[selector as usize].join(entity.id, slot);
        }
        if entity.traits.hears {
            self.listeners.join(entity.id, slot);
        }
        self.tell_crowds(slot, true);
    }

    fn withdraw(&mut self, slot: Slot) {
        self.tell_crowds(slot, false);
        let entity = &self.entities[slot as usize];
        self.grid.remove(slot, entity.cell(), &entity.traits);
        for &selector in &entity.traits.selectors {
            self.groups[selector as usize].leave(entity.id);
        }
        if entity.traits.hears {
            self.listeners.leave(entity.id);
        }
    }

    fn retire(&mut self, slot: Slot) {
        self.stop(slot);
        self.entities[slot as usize].alive = false;
        self.timers.cancel_all(slot);
        self.removed.push(slot);
    }

    pub fn remove(&mut self, slot: Slot) {
        if self.entity(slot).alive {
            self.withdraw(slot);
            self.retire(slot);
            self.announce(builtin::REMOVE, slot, None);
        }
    }

    pub(super) fn announce(&mut self, event: EventId, first: Slot, second: Option<Slot>) {
        self.events.report(
            event,
            &self.entities[first as usize].traits,
            first,
            second,
            || Data::Script(None),
        );
    }

    /// Frees the slots of removed entities, after showing each to `bury`. The queue must be empty.
    #[inline]
    pub fn sweep(&mut self, mut bury: impl FnMut(Slot, &Entity)) {
        while let Some(slot) = self.removed.pop() {
            bury(slot, &self.entities[slot as usize]);
            self.free.push(slot);
        }
    }

    pub fn set_traits(&mut self, slot: Slot, traits: Rc<Traits>) -> Result<(), String> {
        let entity = self.entity(slot);
        let old = &entity.traits;
        let refile = entity.alive
            && (old.size, old.damping, old.hears, &old.selectors)
                != (traits.size, traits.damping, traits.hears, &traits.selectors);
        if refile {
            self.check_fit(entity.cell(), traits.size)?;
            self.withdraw(slot);
        }
        self.entities[slot as usize].traits = traits;
        if refile {
            self.enrol(slot);
        }
        Ok(())
    }

    pub fn face(&mut self, slot: Slot, direction: Direction) {
        self.entities[slot as usize].facing = direction;
    }

    /// Jumps, and meets nothing.
    #[inline]
    pub fn place(&mut self, slot: Slot, cell: Cell, offset: (i32, i32)) -> Result<(), String> {
        self.check_fit(cell, self.entity(slot).traits.size)?;
        self.relocate(slot, cell);
        self.entities[slot as usize].offset = offset;
        if let Some(trails) = &mut self.trails {
            trails.push((self.entities[slot as usize].id, None));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn relocate(&mut self, slot: Slot, cell: Cell) {
        self.tell_crowds(slot, false);
        let entity = &mut self.entities[slot as usize];
        self.grid.remove(slot, entity.cell(), &entity.traits);
        (entity.x, entity.y) = (cell.0 as u16, cell.1 as u16);
        self.grid.insert(slot, cell, &entity.traits);
        self.tell_crowds(slot, true);
    }

    /// Oldest first.
    pub fn all(&self, selector: SelectorId) -> impl Iterator<Item = Slot> + '_ {
        self.groups
            .get(selector as usize)
            .into_iter()
            .flat_map(Group::slots)
    }

    pub fn count(&self, selector: SelectorId) -> usize {
        self.groups.get(selector as usize).map_or(0, Group::count)
    }

    /// Changes whenever what the selector matches does.
    pub fn version(&self, selector: SelectorId) -> u64 {
        self.groups
            .get(selector as usize)
            .map_or(0, |group| group.version)
    }

    /// Those in a cell that a selector matches, in no defined order.
    #[inline]
    pub fn occupants(&self, cell: Cell, selector: SelectorId) -> impl Iterator<Item = Slot> + '_ {
        self.grid
            .occupants(cell)
            .filter(move |&slot| self.entity(slot).traits.is(selector))
    }

    #[inline]
    pub(super) fn holds(&self, cell: Cell, test: impl Fn(&Traits) -> bool) -> bool {
        self.grid
            .occupants(cell)
            .any(|slot| test(&self.entity(slot).traits))
    }

    pub fn after(
        &mut self,
        ticks: u64,
        owner: TimerOwner,
        name: EventId,
        data: Payload,
    ) -> Result<(), String> {
        if self.timers.count() >= limits::TIMERS {
            return Err(format!(
                "the match is at its limit of {} timers",
                limits::TIMERS
            ));
        }
        self.timers.set(
            self.tick,
            Timer {
                owner,
                name,
                left: ticks,
                paused: false,
                data,
            },
        );
        Ok(())
    }

    /// The event of the next timer that is due. One at a time, so that its handlers can still stop the rest.
    pub fn fire_timer(&mut self) -> Option<Event> {
        let timer = self.timers.pop_due(self.tick)?;
        let subjects = [
            timer.owner.map_or(Subject::None, Subject::Slot),
            Subject::None,
        ];
        Some(Event {
            name: timer.name,
            subjects,
            data: Data::Script(timer.data),
            depth: 0,
            cause: 0,
        })
    }
}
