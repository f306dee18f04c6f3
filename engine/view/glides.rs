//! Where entities are drawn between ticks.

use crate::{
    content::Look,
    sim::{Entity, EntityId, Slot, World},
};
use rustc_hash::FxHashMap;

const TICKS_BETWEEN_SWEEPS: u64 = 256;
/// No glide takes longer.
pub const LONGEST_GLIDE: f64 = 1000.0;

/// How an entity has last moved on screen. None of it is part of the match.
#[derive(Default)]
pub struct Glides {
    latest: FxHashMap<Slot, Glide>,
    /// Those who may be gliding to a cell that is far from where they are drawn.
    placed: FxHashMap<Slot, u64>,
}

#[derive(Clone, Copy)]
struct Glide {
    id: EntityId,
    /// Where the entity was drawn when it began, in cells.
    from: (f32, f32),
    tick: u64,
    /// How long it takes, if a `place` has said so. Otherwise the entity's look decides.
    placed_ticks: Option<f32>,
}

/// An entity as it is drawn at one moment.
pub struct Pose {
    /// Its top left corner, in cells.
    pub corner: (f32, f32),
    pub is_moving: bool,
}

impl Glide {
    /// Returns where it has got on its way to a position, unless it is over.
    fn corner(
        &self,
        world: &World,
        entity: &Entity,
        look: &Look,
        to: (f32, f32),
        time: f64,
    ) -> Option<(f32, f32)> {
        let moves_every_tick = entity.going.is_some() || entity.offset != (0, 0);
        let ticks = match self.placed_ticks {
            Some(ticks) => ticks,
            None if moves_every_tick => 1.0,
            None => look.glide_ticks,
        };
        let progress = (time - self.tick as f64) as f32 / ticks;
        let (dx, dy) = (to.0 - self.from.0, to.1 - self.from.1);
        let (width, height) = world.size();
        let has_wrapped = entity.traits.wraps
            && self.placed_ticks.is_none()
            && (dx.abs() > width as f32 / 2.0 || dy.abs() > height as f32 / 2.0);
        if progress >= 1.0 || ticks == 0.0 || has_wrapped {
            return None;
        }
        Some((self.from.0 + dx * progress, self.from.1 + dy * progress))
    }
}

impl Glides {
    fn latest(&self, world: &World, slot: Slot) -> Option<&Glide> {
        let glide = self.latest.get(&slot)?;
        (glide.id == world.get(slot)?.id).then_some(glide)
    }

    /// Takes in the moves that have been made since the last call.
    pub fn follow<'a>(&mut self, world: &mut World, look_of: impl Fn(&World, Slot) -> &'a Look) {
        let Some(mut trails) = world.trails.take() else {
            return;
        };
        for trail in trails.drain(..) {
            if world.get(trail.slot).is_none_or(|now| now.id != trail.id) {
                continue;
            }
            match trail.from {
                Some(from) => self.begin(world, trail.slot, look_of(world, trail.slot), from, None),
                None => {
                    self.latest.remove(&trail.slot);
                }
            }
        }
        world.trails = Some(trails);
        let now = world.tick;
        if now.is_multiple_of(TICKS_BETWEEN_SWEEPS) {
            let is_recent = |tick: u64| tick + LONGEST_GLIDE as u64 > now;
            self.latest.retain(|_, glide| is_recent(glide.tick));
            self.placed.retain(|_, tick| is_recent(*tick));
        }
    }

    /// Turns the jump that an entity has just made from a position into a glide. The moves before
    /// that jump must have been [followed](Self::follow).
    pub fn smooth_jump(
        &mut self,
        world: &mut World,
        slot: Slot,
        look: &Look,
        from: (f32, f32),
        ticks: f32,
    ) {
        let Some(trails) = &mut world.trails else {
            return;
        };
        trails.clear();
        self.begin(world, slot, look, from, Some(ticks));
        self.placed.insert(slot, world.tick);
    }

    /// Starts a glide from where the entity is drawn, which is short of the position that it has
    /// left if it had not arrived there yet.
    fn begin(
        &mut self,
        world: &World,
        slot: Slot,
        look: &Look,
        left: (f32, f32),
        placed_ticks: Option<f32>,
    ) {
        let (entity, tick) = (world.entity(slot), world.tick);
        let earlier = self.latest(world, slot);
        let drawn = match earlier {
            Some(glide) if glide.tick == tick => Some(glide.from),
            Some(glide) => glide.corner(world, entity, look, left, tick as f64),
            None => None,
        };
        let glide = Glide {
            id: entity.id,
            from: drawn.unwrap_or(left),
            tick,
            placed_ticks,
        };
        self.latest.insert(slot, glide);
    }

    /// Returns the slots of those who have lately been placed with a glide. Some may have gone.
    pub(super) fn placed(&self) -> impl Iterator<Item = Slot> {
        self.placed.keys().copied()
    }

    pub(super) fn pose(&self, world: &World, slot: Slot, look: &Look, time: f64) -> Pose {
        let entity = world.entity(slot);
        let to = entity.position();
        let glide = self.latest(world, slot);
        match glide.and_then(|glide| glide.corner(world, entity, look, to, time)) {
            Some(corner) => Pose {
                corner,
                is_moving: true,
            },
            None => Pose {
                corner: to,
                is_moving: glide.is_some_and(|glide| glide.tick == world.tick),
            },
        }
    }
}
