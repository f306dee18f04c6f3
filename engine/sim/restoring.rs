//! From a record to a world. The record may come from a damaged file.

use super::cell::HALF;
use super::flames::{Flame, Spark};
use super::record::{NameRef, PayloadRef};
use super::rewinding::{DAMAGED, Rewind};
use super::timers::Timer;
use super::{
    Direction, EntityId, EntityRecord, Heard, KindId, MotionRecord, Payload, Slot, SoundRecord,
    Traits, World, WorldRecord,
};
use rustc_hash::FxHashMap;
use std::mem;
use std::rc::Rc;

/// A record, with what its references stand for.
struct RecordReader<'a> {
    record: &'a WorldRecord,
    kinds: &'a [Result<KindId, String>],
    payloads: &'a [Payload],
}

impl RecordReader<'_> {
    fn name(&self, name: NameRef) -> Result<&str, String> {
        Ok(self.record.names.get(name as usize).ok_or(DAMAGED)?)
    }

    fn kind(&self, name: NameRef) -> Result<KindId, String> {
        self.kinds.get(name as usize).ok_or(DAMAGED)?.clone()
    }

    fn payload(&self, reference: PayloadRef) -> Payload {
        let index = reference.checked_sub(1)?;
        self.payloads.get(index as usize)?.clone()
    }

    fn sound(&self, saved: &SoundRecord) -> Heard {
        Heard {
            source: saved.source,
            volume: saved.volume.into(),
            data: self.payload(saved.data),
        }
    }
}

impl World {
    /// Empties the world and its event queue. It keeps its kinds, the names of events and the
    /// random streams, which the scripts hold numbers of.
    pub fn clear(&mut self) {
        let old = mem::take(self);
        self.kinds = old.kinds;
        self.streams = old.streams;
        self.events = old.events;
        self.events.queue.clear();
        if old.trails.is_some() {
            self.trails = Some(Vec::new());
        }
    }

    /// Ends what [`Self::begin_restore`] has begun.
    ///
    /// `kinds` has the kind for each of the record's names that is one. `own_traits` has the traits
    /// of the entities that have set any, by their slots.
    ///
    /// Fails if the record is damaged, names a kind that is gone, or no longer fits the board or
    /// the limits. The world is then of no use until it is restored again.
    pub fn finish_restore(
        &mut self,
        rewind: &Rewind,
        record: &WorldRecord,
        kinds: &[Result<KindId, String>],
        own_traits: &FxHashMap<Slot, Rc<Traits>>,
        payloads: &[Payload],
    ) -> Result<(), String> {
        let kind_name = |kind: KindId| {
            let place = kinds.iter().position(|known| *known == Ok(kind));
            record.names[place.expect("the record has named it")].clone()
        };
        self.finish_rewind(rewind, own_traits, kind_name)?;
        self.restore_all_but_entities(&RecordReader {
            record,
            kinds,
            payloads,
        })
    }

    /// Replaces the board and what is on it, without events. Returns the slot of each of the
    /// record's entities. `own_traits` goes by their places in the record.
    ///
    /// Fails, half done, as [`Self::finish_restore`] does.
    pub fn restore_board(
        &mut self,
        record: &WorldRecord,
        kinds: &[Result<KindId, String>],
        own_traits: &FxHashMap<u32, Rc<Traits>>,
        payloads: &[Payload],
    ) -> Result<Vec<Slot>, String> {
        let is_in_order = record.entities.is_sorted_by(|a, b| a.id < b.id);
        let youngest = record.entities.last().map_or(0, |entity| entity.id);
        if !is_in_order || youngest > self.last_id {
            return Err(DAMAGED.into());
        }
        self.reset(record.size.0, record.size.1)?;
        let reader = RecordReader {
            record,
            kinds,
            payloads,
        };
        let mut slots = Vec::with_capacity(record.entities.len());
        for (place, saved) in (0..).zip(&record.entities) {
            slots.push(self.restore_entity(&reader, saved, own_traits.get(&place))?);
        }
        self.restore_all_but_entities(&reader)?;
        Ok(slots)
    }

    fn restore_all_but_entities(&mut self, reader: &RecordReader) -> Result<(), String> {
        self.restore_timers(reader)?;
        self.restore_blasts(reader)?;
        self.restore_sounds(reader)
    }

    fn restored_slot(&self, id: EntityId) -> Result<Slot, String> {
        self.slot_of(id).ok_or_else(|| DAMAGED.into())
    }

    fn restore_entity(
        &mut self,
        reader: &RecordReader,
        saved: &EntityRecord,
        own_traits: Option<&Rc<Traits>>,
    ) -> Result<Slot, String> {
        let kind = reader.kind(saved.kind)?;
        let traits = own_traits.unwrap_or(self.kind_traits(kind)).clone();
        let slot = match self.insert(saved.id, kind, traits, saved.cell) {
            Ok(slot) => slot,
            Err(cause) => return Err(format!("a live {}: {cause}", reader.name(saved.kind)?)),
        };
        self.entity_mut(slot).born = self.age_clock().wrapping_sub(saved.age);
        self.restore_stance(slot, saved.facing, saved.motion)?;
        Ok(slot)
    }

    /// Sets how an entity faces and moves. Fails if that is damaged.
    #[inline]
    pub(super) fn restore_stance(
        &mut self,
        slot: Slot,
        facing: Direction,
        motion: Option<MotionRecord>,
    ) -> Result<(), String> {
        let motion = motion.unwrap_or_default();
        let within_cell = -HALF..=HALF;
        if !within_cell.contains(&motion.offset.0) || !within_cell.contains(&motion.offset.1) {
            return Err(DAMAGED.into());
        }
        let entity = &mut self.entities[slot as usize];
        entity.facing = facing;
        entity.offset = motion.offset;
        entity.going = motion.going;
        entity.step = motion.step;
        if motion.going.is_some() || motion.step.is_some() {
            self.enlist(slot);
        }
        Ok(())
    }

    fn restore_timers(&mut self, reader: &RecordReader) -> Result<(), String> {
        let mut timers = Vec::with_capacity(reader.record.timers.len());
        for saved in &reader.record.timers {
            timers.push(Timer {
                owner: saved.owner.map(|id| self.restored_slot(id)).transpose()?,
                name: self.events.names.intern(reader.name(saved.name)?),
                left: saved.left.max(1).into(),
                paused: saved.paused,
                data: reader.payload(saved.data),
            });
        }
        self.timers.set_all(self.tick, timers);
        Ok(())
    }

    fn restore_blasts(&mut self, reader: &RecordReader) -> Result<(), String> {
        for saved in &reader.record.sparks {
            let spark = Spark {
                kind: reader.kind(saved.kind)?,
                cell: saved.cell,
                direction: saved.direction,
                power: saved.power,
                fields: reader.payload(saved.fields),
            };
            let due = self.tick + u64::from(saved.left);
            self.blasts.sparks.schedule(due, spark)?;
        }
        for saved in &reader.record.flames {
            let slot = self.restored_slot(saved.id)?;
            self.entity_mut(slot).is_flame = true;
            self.blasts.flames.push(Flame {
                id: saved.id,
                slot,
                last_tick: self.tick + u64::from(saved.left),
                shielded: saved.shielded,
                caught: saved.caught.clone(),
            });
        }
        Ok(())
    }

    fn restore_sounds(&mut self, reader: &RecordReader) -> Result<(), String> {
        for saved in &reader.record.made {
            self.sound(reader.sound(saved))?;
        }
        for listener in &reader.record.heard {
            let sounds = listener.sounds.iter().map(|saved| reader.sound(saved));
            self.sounds.heard.insert(listener.id, sounds.collect());
        }
        Ok(())
    }
}
