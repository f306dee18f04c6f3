//! Four-armed blasts of flame entities.
//!
//! In each tick, after movement, come [`World::expire_flames`] and then rounds of
//! [`World::light_sparks`] and [`World::catch`], until that returns false.

use super::flames::{Flame, Passer, Spark};
use super::{
    BlastResponse, Cell, Direction, EntityId, KindId, Payload, Slot, Stopped, World, builtin,
};
use crate::limits;
use std::mem;

impl World {
    /// Starts a blast whose arms are `power` cells long, counting its centre.
    ///
    /// Fails if the cell is off the board, or if the tick or the match is at a limit.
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
            let most = limits::BLASTS_AND_SOUNDS;
            return Err(format!("this tick is at its limit of {most} blasts"));
        }
        if power == 0 {
            return Ok(());
        }
        let centre = Spark {
            kind,
            cell,
            direction: None,
            power,
            fields,
        };
        self.blasts.sparks.schedule(self.tick, centre)
    }

    /// Notes a mover for a flame to catch, wherever that mover ends the tick.
    pub(super) fn walk_into_flame(&mut self, mover: Slot, flame: Slot) {
        // Movement cannot fail, so it is for `light_sparks` to report the limit.
        if self.blasts.passers.len() > limits::CATCHES {
            return;
        }
        let passer = Passer {
            flame: self.entity(flame).id,
            slot: mover,
            id: self.entity(mover).id,
        };
        self.blasts.passers.push(passer);
    }

    /// Returns whether an entity is alive, given the slot that it had.
    fn still_has_slot(&self, id: EntityId, slot: Slot) -> bool {
        let entity = self.entity(slot);
        entity.alive && entity.id == id
    }

    pub(super) fn is_burning(&self, flame: &Flame) -> bool {
        // A flame that is lifted and put back may get its old slot, but is a flame no longer.
        self.still_has_slot(flame.id, flame.slot) && self.entity(flame.slot).is_flame
    }

    /// Puts out the flames whose time is up, and makes the rest ready for this tick's rounds.
    pub fn expire_flames(&mut self) {
        let mut flames = mem::take(&mut self.blasts.flames);
        for flame in &flames {
            if flame.last_tick < self.tick && self.is_burning(flame) {
                self.remove(flame.slot);
            }
        }
        flames.retain(|flame| self.is_burning(flame));
        self.blasts.caught_count = flames.iter().map(|flame| flame.caught.len()).sum();
        self.blasts.flames = flames;
        self.blasts.passers.sort_unstable();
        self.blasts.looked = 0;
    }

    /// Lights what is due, and returns each new flame with its spark.
    ///
    /// Fails, half done, if `go_on` returns false or the match is at a limit.
    pub fn light_sparks(&mut self, go_on: impl Fn() -> bool) -> Result<Vec<(Slot, Spark)>, String> {
        if self.blasts.is_overfull() {
            return Err(format!(
                "the match is at its limit of {} catches by flames that still burn",
                limits::CATCHES
            ));
        }
        let mut lit = Vec::new();
        while let Some(due) = self.blasts.sparks.take_due(self.tick) {
            for spark in due {
                Stopped::unless(&go_on)?;
                let fits = self
                    .grid
                    .fits(spark.cell, self.kind_traits(spark.kind).size);
                if !fits || self.meets(&spark, BlastResponse::Blocker, &go_on)? {
                    continue;
                }
                if spark.power > 1 && !self.meets(&spark, BlastResponse::Stopper, &go_on)? {
                    self.spread(&spark)?;
                }
                lit.push((self.light(&spark)?, spark));
            }
        }
        Ok(lit)
    }

    /// Returns whether a spark's cell holds something with a response. Nothing holds a centre back.
    fn meets(
        &self,
        spark: &Spark,
        response: BlastResponse,
        go_on: &impl Fn() -> bool,
    ) -> Result<bool, Stopped> {
        if spark.direction.is_none() {
            return Ok(false);
        }
        self.holds(spark.cell, |traits| traits.blast == response, go_on)
    }

    /// Schedules the next cell of a spark's arm, or of all four arms from a centre.
    fn spread(&mut self, spark: &Spark) -> Result<(), String> {
        let tick = self.tick + u64::from(self.kind_traits(spark.kind).spread_ticks);
        for &direction in Direction::ways(false) {
            if spark.direction.is_none_or(|arm| arm == direction) {
                let onward = Spark {
                    cell: direction.ahead_of(spark.cell),
                    direction: Some(direction),
                    power: spark.power - 1,
                    ..spark.clone()
                };
                self.blasts.sparks.schedule(tick, onward)?;
            }
        }
        Ok(())
    }

    fn light(&mut self, spark: &Spark) -> Result<Slot, String> {
        let slot = self.spawn(spark.kind, spark.cell)?;
        let entity = &mut self.entities[slot as usize];
        entity.is_flame = true;
        if let Some(direction) = spark.direction {
            entity.facing = direction;
        }
        self.blasts.flames.push(Flame {
            id: entity.id,
            slot,
            last_tick: self.tick + u64::from(entity.traits.burn_ticks),
            shielded: false,
            caught: Vec::new(),
        });
        Ok(slot)
    }

    /// Lets each flame that has not yet done so in this tick catch what is in its cell, and emits
    /// `caught`. Returns false if there was no such flame.
    ///
    /// It gives up half done if `go_on` returns false or the event queue is overfull. It does so
    /// too past the limit of catches, which the next [`World::light_sparks`] reports.
    pub fn catch(&mut self, go_on: impl Fn() -> bool) -> bool {
        let passers = mem::take(&mut self.blasts.passers);
        let first = mem::replace(&mut self.blasts.looked, self.blasts.flames.len());
        if first >= self.blasts.flames.len() {
            self.blasts.started = 0;
            return false;
        }
        let mut flames = mem::take(&mut self.blasts.flames);
        let mut victims = Vec::new();
        for flame in &mut flames[first..] {
            if self.events.is_overfull() || self.blasts.is_overfull() || !go_on() {
                break;
            }
            if !flame.shielded && self.is_burning(flame) {
                self.list_victims(flame, &passers, &mut victims);
                self.catch_victims(flame, &victims);
            }
        }
        self.blasts.flames = flames;
        true
    }

    /// Lists those in a flame's cell and those who passed through it, in order of precedence.
    fn list_victims(&self, flame: &Flame, passers: &[Passer], victims: &mut Vec<Slot>) {
        victims.clear();
        victims.extend(self.grid.occupants(self.entity(flame.slot).cell()));
        let first = passers.partition_point(|passer| passer.flame < flame.id);
        for passer in passers[first..]
            .iter()
            .take_while(|passer| passer.flame == flame.id)
        {
            if self.still_has_slot(passer.id, passer.slot) {
                victims.push(passer.slot);
            }
        }
        victims.retain(|&slot| !self.entity(slot).is_flame);
        victims.sort_unstable_by_key(|&slot| self.entity(slot).precedence());
        victims.dedup();
    }

    /// Catches the first shield alone if there is one, and otherwise all who are new to the flame.
    fn catch_victims(&mut self, flame: &mut Flame, mut victims: &[Slot]) {
        if let Some(shield) = victims
            .iter()
            .find(|&&slot| self.entity(slot).traits.shields)
        {
            flame.shielded = true;
            victims = std::slice::from_ref(shield);
        }
        let known = flame.caught.len();
        for &slot in victims {
            let id = self.entity(slot).id;
            if flame.caught[..known].binary_search(&id).is_err() {
                flame.caught.push(id);
                self.announce(builtin::CAUGHT, slot, Some(flame.slot));
            }
        }
        // Inserting each in its place would take time with the square of a crowd's size.
        if flame.caught.len() > known {
            self.blasts.caught_count += flame.caught.len() - known;
            flame.caught.sort();
        }
    }
}
