//! Four-armed blasts of flame entities.

use super::{BlastResponse, Cell, Direction, EntityId, KindId, Payload, Slot, World, builtin};
use crate::limits;
use std::{collections::BTreeMap, mem::take};

/// A cell that is about to light.
#[derive(Clone)]
pub struct Spark {
    pub kind: KindId,
    pub cell: Cell,
    /// `None` at the centre.
    pub direction: Option<Direction>,
    pub power: u32,
    pub fields: Payload,
}

pub struct Flame {
    pub id: EntityId,
    pub slot: Slot,
    pub last_tick: u64,
    pub shielded: bool,
    /// Sorted.
    pub caught: Vec<EntityId>,
}

#[derive(Default)]
pub struct Blasts {
    pub sparks: BTreeMap<u64, Vec<Spark>>,
    /// Oldest first.
    pub flames: Vec<Flame>,
    /// Flame and mover, for those who entered a burning cell in this tick and may have left again.
    passers: Vec<(EntityId, Slot, EntityId)>,
    /// How many of the flames have looked at their cell in this tick.
    looked: usize,
    started: usize,
}

impl World {
    pub fn blast(
        &mut self,
        kind: KindId,
        cell: Cell,
        power: u32,
        fields: Payload,
    ) -> Result<(), String> {
        self.check_inside(cell)?;
        self.blasts.started += 1;
        if self.blasts.started > limits::BLASTS_AND_SOUNDS {
            return Err(format!(
                "this tick is at its limit of {} blasts",
                limits::BLASTS_AND_SOUNDS
            ));
        }
        if power > 0 {
            self.blasts
                .sparks
                .entry(self.tick)
                .or_default()
                .push(Spark {
                    kind,
                    cell,
                    direction: None,
                    power,
                    fields,
                });
        }
        Ok(())
    }

    pub(super) fn walk_into_flame(&mut self, mover: Slot, flame: Slot) {
        self.blasts
            .passers
            .push((self.entity(flame).id, mover, self.entity(mover).id));
    }

    fn is_current(&self, slot: Slot, id: EntityId) -> bool {
        self.entity(slot).alive && self.entity(slot).id == id
    }

    pub(super) fn is_burning(&self, flame: &Flame) -> bool {
        self.is_current(flame.slot, flame.id)
    }

    /// Puts out the flames whose time is up. It comes before a tick's rounds.
    pub fn expire_flames(&mut self) {
        let mut flames = take(&mut self.blasts.flames);
        flames.retain(|flame| {
            if flame.last_tick < self.tick && self.is_burning(flame) {
                self.remove(flame.slot);
            }
            self.is_burning(flame)
        });
        self.blasts.flames = flames;
        self.blasts.passers.sort_unstable();
        self.blasts.looked = 0;
    }

    /// Lights what is due, and returns each new flame with its spark.
    pub fn light_sparks(&mut self) -> Result<Vec<(Slot, Spark)>, String> {
        let mut lit = Vec::new();
        while let Some(due) = self
            .blasts
            .sparks
            .first_entry()
            .filter(|entry| *entry.key() <= self.tick)
        {
            for spark in due.remove() {
                let traits = self.kind_traits(spark.kind).clone();
                let meets = |response| {
                    spark.direction.is_some() && self.holds(spark.cell, |t| t.blast == response)
                };
                if !self.grid.fits(spark.cell, traits.size) || meets(BlastResponse::Blocker) {
                    continue;
                }
                if spark.power > 1 && !meets(BlastResponse::Stopper) {
                    let onward = self
                        .blasts
                        .sparks
                        .entry(self.tick + u64::from(traits.spread_ticks))
                        .or_default();
                    for &way in Direction::ways(false)
                        .iter()
                        .filter(|&&way| spark.direction.is_none_or(|d| d == way))
                    {
                        let cell = (spark.cell.0 + way.offset().0, spark.cell.1 + way.offset().1);
                        onward.push(Spark {
                            cell,
                            direction: Some(way),
                            power: spark.power - 1,
                            ..spark.clone()
                        });
                    }
                }
                let slot = self.spawn(spark.kind, spark.cell)?;
                let entity = &mut self.entities[slot as usize];
                entity.is_flame = true;
                entity.facing = spark.direction.unwrap_or(entity.facing);
                let last_tick = self.tick + u64::from(traits.burn_ticks);
                self.blasts.flames.push(Flame {
                    id: entity.id,
                    slot,
                    last_tick,
                    shielded: false,
                    caught: Vec::new(),
                });
                lit.push((slot, spark));
            }
        }
        Ok(lit)
    }

    /// Reports what the flames that have not yet looked in this tick catch. Returns false if there
    /// were none. It gives up half done if `go_on` says so or the queue is overfull.
    pub fn catch(&mut self, go_on: impl Fn() -> bool) -> bool {
        let (mut flames, passers) = (
            take(&mut self.blasts.flames),
            take(&mut self.blasts.passers),
        );
        let from = std::mem::replace(&mut self.blasts.looked, flames.len()).min(flames.len());
        let mut victims = Vec::new();
        for flame in &mut flames[from..] {
            if self.events.is_overfull() || !go_on() {
                break;
            } else if flame.shielded || !self.is_burning(flame) {
                continue;
            }
            let passed = passers[passers.partition_point(|passer| passer.0 < flame.id)..].iter();
            let passed = passed
                .take_while(|passer| passer.0 == flame.id)
                .filter(|p| self.is_current(p.1, p.2));
            victims.clear();
            victims.extend(
                self.grid
                    .occupants(self.entity(flame.slot).cell())
                    .chain(passed.map(|passer| passer.1)),
            );
            victims.retain(|&slot| !self.entity(slot).is_flame);
            victims.sort_unstable_by_key(|&slot| self.entity(slot).order());
            if let Some(&shield) = victims
                .iter()
                .find(|&&slot| self.entity(slot).traits.shields)
            {
                (victims, flame.shielded) = (vec![shield], true);
            }
            for &slot in &victims {
                if let Err(place) = flame.caught.binary_search(&self.entity(slot).id) {
                    flame.caught.insert(place, self.entity(slot).id);
                    self.announce(builtin::CAUGHT, slot, Some(flame.slot));
                }
            }
        }
        let looked = from < flames.len();
        self.blasts.flames = flames;
        if !looked {
            self.blasts.started = 0;
        }
        looked
    }
}
