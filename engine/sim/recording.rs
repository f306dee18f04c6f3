//! From a world to its record.

use super::record::{NameRef, PayloadRef};
use super::{
    ANY, EntityPages, EntityRecord, FlameRecord, Heard, KindId, ListenerRecord, Names, Payload,
    SoundRecord, SparkRecord, TimerRecord, World, WorldRecord,
};

impl World {
    /// Returns the world's record, and the payloads that this refers to by their place. It
    /// leaves the entities to their pages. `kinds` has the name of each kind.
    pub fn record(&self, entities: &EntityPages, kinds: &Names) -> (WorldRecord, Vec<Payload>) {
        let mut recorder = WorldRecorder::new(self, kinds);
        // Names and payloads are numbered as they are met, so a match's hash depends on this order.
        for &kind in entities.kinds() {
            recorder.kind(kind);
        }
        let sparks = recorder.sparks();
        let timers = recorder.timers();
        let made = recorder.sounds(&self.sounds.made);
        let heard = recorder.listeners();
        let record = WorldRecord {
            tick: self.tick,
            last_id: self.last_id,
            size: self.size(),
            names: recorder.names.iter().map(str::to_owned).collect(),
            entities: Vec::new(),
            timers,
            sparks,
            flames: recorder.flames(),
            made,
            heard,
            seed: self.streams.seed(),
            streams: self.streams.record(),
        };
        (record, recorder.payloads)
    }

    /// Does as [`Self::record`] does for only the board and its blasts, and lists its entities.
    pub fn record_board(&self, kinds: &Names) -> (WorldRecord, Vec<Payload>) {
        let mut recorder = WorldRecorder::new(self, kinds);
        let record = WorldRecord {
            size: self.size(),
            entities: recorder.entities(),
            sparks: recorder.sparks(),
            flames: recorder.flames(),
            names: recorder.names.iter().map(str::to_owned).collect(),
            ..WorldRecord::default()
        };
        (record, recorder.payloads)
    }
}

struct WorldRecorder<'a> {
    world: &'a World,
    kinds: &'a Names,
    /// The name of each kind that has been met, which spares each entity a look-up by text.
    kind_names: Vec<Option<NameRef>>,
    names: Names,
    payloads: Vec<Payload>,
}

impl<'a> WorldRecorder<'a> {
    fn new(world: &'a World, kinds: &'a Names) -> Self {
        Self {
            world,
            kinds,
            kind_names: vec![None; kinds.len()],
            names: Names::default(),
            payloads: Vec::new(),
        }
    }

    #[inline]
    fn kind(&mut self, kind: KindId) -> NameRef {
        let name = &mut self.kind_names[usize::from(kind)];
        *name.get_or_insert_with(|| self.names.intern(self.kinds.name(kind.into())))
    }

    fn payload(&mut self, payload: &Payload) -> PayloadRef {
        if payload.is_none() {
            return 0;
        }
        self.payloads.push(payload.clone());
        self.payloads.len() as PayloadRef
    }

    fn ticks_until(&self, tick: u64) -> u32 {
        tick.saturating_sub(self.world.tick) as u32
    }

    fn entities(&mut self) -> Vec<EntityRecord> {
        let world = self.world;
        let mut records = Vec::with_capacity(world.count(ANY));
        for slot in world.all(ANY) {
            let entity = world.entity(slot);
            records.push(EntityRecord {
                id: entity.id,
                kind: self.kind(entity.kind),
                cell: entity.cell(),
                age: world.age_of(entity),
                facing: entity.facing,
                motion: entity.motion(),
            });
        }
        records
    }

    fn sparks(&mut self) -> Vec<SparkRecord> {
        let mut records = Vec::new();
        for (due, spark) in self.world.blasts.sparks.iter() {
            records.push(SparkRecord {
                left: self.ticks_until(due),
                kind: self.kind(spark.kind),
                cell: spark.cell,
                direction: spark.direction,
                power: spark.power,
                fields: self.payload(&spark.fields),
            });
        }
        records
    }

    fn timers(&mut self) -> Vec<TimerRecord> {
        let world = self.world;
        let mut records = Vec::with_capacity(world.timers.count());
        for timer in world.timers.list(world.tick) {
            records.push(TimerRecord {
                owner: timer.owner.map(|slot| world.entity(slot).id),
                name: self.names.intern(world.events.names.name(timer.name)),
                left: timer.left as u32,
                paused: timer.paused,
                data: self.payload(&timer.data),
            });
        }
        records
    }

    fn flames(&self) -> Vec<FlameRecord> {
        let flames = self.world.blasts.flames.iter();
        flames
            .filter(|flame| self.world.is_burning(flame))
            .map(|flame| FlameRecord {
                id: flame.id,
                left: self.ticks_until(flame.last_tick),
                shielded: flame.shielded,
                caught: flame.caught.clone(),
            })
            .collect()
    }

    fn sounds(&mut self, sounds: &[Heard]) -> Vec<SoundRecord> {
        let mut records = Vec::with_capacity(sounds.len());
        for sound in sounds {
            records.push(SoundRecord {
                source: sound.source,
                volume: sound.volume as u16,
                data: self.payload(&sound.data),
            });
        }
        records
    }

    fn listeners(&mut self) -> Vec<ListenerRecord> {
        let mut records = Vec::new();
        for (&id, sounds) in &self.world.sounds.heard {
            let sounds = self.sounds(sounds);
            records.push(ListenerRecord { id, sounds });
        }
        records
    }
}
