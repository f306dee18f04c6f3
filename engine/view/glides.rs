//! Where entities are drawn between ticks.

use crate::{
    content::Look,
    sim::{Entity, EntityId, World},
};
use rustc_hash::FxHashMap;

const TICKS_BETWEEN_SWEEPS: u64 = 256;
const REMEMBERED_TICKS: u64 = 1000;

/// The latest move of each entity that has made one lately. It is no part of the match.
#[derive(Default)]
pub struct Glides(FxHashMap<EntityId, Glide>);

#[derive(Clone, Copy)]
struct Glide {
    from: (f32, f32),
    tick: u64,
}

/// An entity as it is drawn at one moment.
pub struct Pose {
    /// Its top left corner, in cells.
    pub corner: (f32, f32),
    pub is_moving: bool,
}

impl Glides {
    /// Takes in the moves of the tick that has just run.
    pub fn follow(&mut self, world: &mut World) {
        let tick = world.tick;
        let Some(trails) = &mut world.trails else {
            return;
        };
        for (id, from) in trails.drain(..) {
            let Some(from) = from else {
                // It was placed, and so jumps.
                self.0.remove(&id);
                continue;
            };
            let is_first_move_of_tick = self.0.get(&id).is_none_or(|glide| glide.tick != tick);
            if is_first_move_of_tick {
                self.0.insert(id, Glide { from, tick });
            }
        }
        if tick.is_multiple_of(TICKS_BETWEEN_SWEEPS) {
            self.0
                .retain(|_, glide| glide.tick + REMEMBERED_TICKS > tick);
        }
    }

    pub(super) fn pose(&self, world: &World, entity: &Entity, look: &Look, time: f64) -> Pose {
        let to = entity.position();
        let Some(&Glide { from, tick }) = self.0.get(&entity.id) else {
            return Pose {
                corner: to,
                is_moving: false,
            };
        };
        let moves_every_tick = entity.going.is_some() || entity.offset != (0, 0);
        let ticks = if moves_every_tick {
            1.0
        } else {
            look.glide_ticks
        };
        let progress = (time - tick as f64) as f32 / ticks;
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let (width, height) = world.size();
        let has_wrapped = entity.traits.wraps
            && (dx.abs() > width as f32 / 2.0 || dy.abs() > height as f32 / 2.0);
        if progress >= 1.0 || ticks == 0.0 || has_wrapped {
            return Pose {
                corner: to,
                is_moving: tick == world.tick,
            };
        }
        Pose {
            corner: (from.0 + dx * progress, from.1 + dy * progress),
            is_moving: true,
        }
    }
}
