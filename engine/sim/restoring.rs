//! From a record to a world. The record may come from a damaged file.

use super::cell::HALF;
use super::flames::{Flame, Spark};
use super::record::{NameRef, PayloadRef};
use super::timers::Timer;
use super::{
    EntityId, EntityRecord, Heard, KindId, Payload, Slot, SoundRecord, Traits, World, WorldRecord,
};
use crate::limits;
use rustc_hash::FxHashMap;
use std::mem;
use std::rc::Rc;

const DAMAGED: &str = "the match's data is damaged";

/// A record, with what its references stand for.
struct RecordReader<'a> {
    record: &'a WorldRecord,
    kinds: &'a [Result<KindId, String>],
    payloads: &'a [Payload],
    /// The slot of each of the record's entities that has been restored.
    slots: Vec<Slot>,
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

    fn slot(&self, id: EntityId) -> Result<Slot, String> {
        match self
            .record
            .entities
            .binary_search_by_key(&id, |entity| entity.id)
        {
            Ok(index) => Ok(self.slots[index]),
            Err(_) => Err(DAMAGED.into()),
        }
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

    /// Replaces the world. The record's entities get the slots from 0 up, in order.
    ///
    /// `kinds` has the kind for each of the record's names that is one. `own_traits` has the traits
    /// of the entities that have set any, by their slots.
    ///
    /// Fails if the record is damaged, names a kind that is gone, or no longer fits the board or
    /// the limits. The world is then of no use until it is restored again.
    pub fn restore(
        &mut self,
        record: &WorldRecord,
        kinds: &[Result<KindId, String>],
        own_traits: &FxHashMap<Slot, Rc<Traits>>,
        payloads: &[Payload],
    ) -> Result<(), String> {
        if record.tick > limits::TICKS {
            return Err(DAMAGED.into());
        }
        self.clear();
        self.tick = record.tick;
        self.last_id = record.last_id;
        self.streams.restore(record.seed, &record.streams);
        self.restore_board(record, kinds, own_traits, payloads)?;
        Ok(())
    }

    /// Replaces the board and what is on it, without events. Returns the slot of each of the
    /// record's entities. `own_traits` goes by their places in the record.
    ///
    /// Fails, half done, as [`Self::restore`] does.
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
        let mut reader = RecordReader {
            record,
            kinds,
            payloads,
            slots: Vec::with_capacity(record.entities.len()),
        };
        for (place, saved) in (0..).zip(&record.entities) {
            let slot = self.restore_entity(&reader, saved, own_traits.get(&place))?;
            reader.slots.push(slot);
        }
        self.restore_timers(&reader)?;
        self.restore_blasts(&reader)?;
        self.restore_sounds(&reader)?;
        Ok(reader.slots)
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
        let motion = saved.motion.unwrap_or_default();
        let within_cell = -HALF..=HALF;
        if !within_cell.contains(&motion.offset.0) || !within_cell.contains(&motion.offset.1) {
            return Err(DAMAGED.into());
        }
        let entity = &mut self.entities[slot as usize];
        entity.born = (self.tick as u32).wrapping_sub(saved.age);
        entity.facing = saved.facing;
        entity.offset = motion.offset;
        entity.going = motion.going;
        entity.step = motion.step;
        if motion.going.is_some() || motion.step.is_some() {
            self.enlist(slot);
        }
        Ok(slot)
    }

    fn restore_timers(&mut self, reader: &RecordReader) -> Result<(), String> {
        for saved in &reader.record.timers {
            let timer = Timer {
                owner: saved.owner.map(|id| reader.slot(id)).transpose()?,
                name: self.events.names.intern(reader.name(saved.name)?),
                left: saved.left.max(1).into(),
                paused: saved.paused,
                data: reader.payload(saved.data),
            };
            self.timers.set(self.tick, timer);
        }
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
            let slot = reader.slot(saved.id)?;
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
