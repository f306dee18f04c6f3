//! The world as plain data. Equal worlds give equal records, whatever their slots and history.
//!
//! `format` converts these types to the stored ones, field by field.

use super::{
    ANY, Cell, Direction, EntityId, Heard, KindId, Names, Payload, Slot, Traits, UNIT, World,
    blast::{Flame, Spark},
    entity::HALF,
    random::StreamRecord,
    timers::{Timer, Timers},
};
use crate::limits;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A place in the list of payloads plus one, or 0 for none.
type PayloadRef = u32;

/// A place in [`WorldRecord::names`].
type NameRef = u32;

pub struct EntityRecord {
    pub id: EntityId,
    pub kind: NameRef,
    pub cell: Cell,
    pub age: u32,
    pub facing: Direction,
    pub motion: Option<MotionRecord>,
}

#[derive(Default, PartialEq, Clone, Copy)]
pub struct MotionRecord {
    pub offset: (i32, i32),
    pub going: Option<Direction>,
    pub step: Option<Direction>,
}

pub struct TimerRecord {
    pub owner: Option<EntityId>,
    pub name: NameRef,
    pub left: u32,
    pub paused: bool,
    pub data: PayloadRef,
}

pub struct SparkRecord {
    pub left: u32,
    pub kind: NameRef,
    pub cell: Cell,
    pub direction: Option<Direction>,
    pub power: u32,
    pub fields: PayloadRef,
}

pub struct FlameRecord {
    pub id: EntityId,
    pub left: u32,
    pub shielded: bool,
    pub caught: Vec<EntityId>,
}

pub struct SoundRecord {
    pub source: Cell,
    pub volume: u16,
    pub data: PayloadRef,
}

pub struct ListenerRecord {
    pub id: EntityId,
    pub sounds: Vec<SoundRecord>,
}

/// Times are counted from `tick`, so a checkpoint can be restored at a later one.
pub struct WorldRecord {
    pub tick: u64,
    pub last_id: EntityId,
    pub size: (i32, i32),
    /// Of kinds and events, in order of first use.
    pub names: Vec<String>,
    /// Oldest first.
    pub entities: Vec<EntityRecord>,
    pub timers: Vec<TimerRecord>,
    pub sparks: Vec<SparkRecord>,
    pub flames: Vec<FlameRecord>,
    pub made: Vec<SoundRecord>,
    pub heard: Vec<ListenerRecord>,
    pub seed: u64,
    pub streams: Vec<StreamRecord>,
}

impl WorldRecord {
    /// Names and values for people to read. Those of an entity begin with `#` and its id.
    pub fn listing(&self) -> Vec<(String, String)> {
        let name = |at: NameRef| self.names.get(at as usize).map_or("?", |name| name);
        let mut lines = vec![
            ("board".into(), format!("{:?}", self.size)),
            ("last id".into(), self.last_id.to_string()),
        ];
        for EntityRecord {
            id,
            kind,
            cell,
            facing,
            motion,
            ..
        } in &self.entities
        {
            let MotionRecord { offset, going, .. } = motion.unwrap_or_default();
            let mut add = |field, value| lines.push((format!("#{id}{field}"), value));
            add(".kind", format!("{:?}", name(*kind)));
            add(".x", cell.0.to_string());
            add(".y", cell.1.to_string());
            add(".facing", format!("{:?}", facing.name()));
            going.inspect(|going| add(":going()", format!("{:?}", going.name())));
            if offset != (0, 0) {
                add(
                    " offset",
                    format!(
                        "{:.3}, {:.3}",
                        offset.0 as f32 / UNIT as f32,
                        offset.1 as f32 / UNIT as f32
                    ),
                );
            }
        }
        for timer in &self.timers {
            let owner = timer.owner.map(|id| format!("#{id} ")).unwrap_or_default();
            let left = format!(
                "{} ticks{}",
                timer.left,
                if timer.paused { ", paused" } else { "" }
            );
            lines.push((format!("{owner}timer {}", name(timer.name)), left));
        }
        lines.push(("spreading flames".into(), self.sparks.len().to_string()));
        lines.push(("sounds made".into(), self.made.len().to_string()));
        lines.extend(self.streams.iter().map(StreamRecord::listing));
        lines
    }
}

const DAMAGED: &str = "the match's data is damaged";

impl World {
    /// Returns the record, and the payloads that it refers to by their place.
    pub fn record(&self, kinds: &Names) -> (WorldRecord, Vec<Payload>) {
        let (mut names, mut payloads) = (Names::default(), Vec::new());
        let mut keep = |payload: &Payload| {
            payloads.extend(payload.clone().map(Some));
            if payload.is_some() {
                payloads.len() as PayloadRef
            } else {
                0
            }
        };
        let mut kind_names = vec![None; kinds.len()];
        let mut kind = |id: KindId| {
            *kind_names[id as usize].get_or_insert_with(|| names.intern(kinds.name(id.into())))
        };
        let until = |tick: u64| tick.saturating_sub(self.tick) as u32;

        let entities = self.all(ANY).map(|slot| self.entity(slot)).map(|entity| {
            let motion = MotionRecord {
                offset: entity.offset,
                going: entity.going,
                step: entity.step,
            };
            EntityRecord {
                id: entity.id,
                kind: kind(entity.kind),
                cell: entity.cell(),
                age: (self.tick as u32).wrapping_sub(entity.born),
                facing: entity.facing,
                motion: (motion != MotionRecord::default()).then_some(motion),
            }
        });
        let entities = entities.collect();
        let sparks = self
            .blasts
            .sparks
            .iter()
            .flat_map(|(&due, sparks)| sparks.iter().map(move |spark| (due, spark)));
        let sparks = sparks.map(
            |(
                due,
                &Spark {
                    kind: id,
                    cell,
                    direction,
                    power,
                    ref fields,
                },
            )| SparkRecord {
                left: until(due),
                kind: kind(id),
                cell,
                direction,
                power,
                fields: keep(fields),
            },
        );
        let sparks = sparks.collect();
        let timers = self
            .timers
            .list(self.tick)
            .into_iter()
            .map(|timer| TimerRecord {
                owner: timer.owner.map(|slot| self.entity(slot).id),
                name: names.intern(self.events.names.name(timer.name)),
                left: timer.left as u32,
                paused: timer.paused,
                data: keep(&timer.data),
            });
        let timers = timers.collect();
        let flames = self
            .blasts
            .flames
            .iter()
            .filter(|flame| self.is_burning(flame))
            .map(|flame| FlameRecord {
                id: flame.id,
                left: until(flame.last_tick),
                shielded: flame.shielded,
                caught: flame.caught.clone(),
            });
        let mut sounds = |list: &[Heard]| {
            list.iter()
                .map(|s| SoundRecord {
                    source: s.source,
                    volume: s.volume as u16,
                    data: keep(&s.data),
                })
                .collect()
        };
        let record = WorldRecord {
            tick: self.tick,
            last_id: self.last_id,
            size: self.size(),
            names: names.iter().map(str::to_owned).collect(),
            entities,
            timers,
            sparks,
            flames: flames.collect(),
            made: sounds(&self.sounds.made),
            heard: self
                .sounds
                .heard
                .iter()
                .map(|(&id, list)| ListenerRecord {
                    id,
                    sounds: sounds(list),
                })
                .collect(),
            seed: self.streams.seed(),
            streams: self.streams.record(),
        };
        (record, payloads)
    }

    /// Empties the world, with no regard for events that name its entities.
    pub fn clear(&mut self) {
        let mut fresh = Self::default();
        std::mem::swap(&mut fresh.kinds, &mut self.kinds);
        std::mem::swap(&mut fresh.events, &mut self.events);
        std::mem::swap(&mut fresh.streams, &mut self.streams);
        fresh.trails = self.trails.as_ref().map(|_| Vec::new());
        fresh.events.queue.clear();
        *self = fresh;
    }

    /// Replaces the world. The record's entities get the slots from 0 up, in order. `kinds` has the
    /// kind for each of the record's names that is one, and `own_traits` those of entities that have
    /// set any, by their place. After an error the world is of no use until it is restored again.
    pub fn restore(
        &mut self,
        record: &WorldRecord,
        kinds: &[Result<KindId, String>],
        own_traits: &FxHashMap<Slot, Rc<Traits>>,
        payloads: &[Payload],
    ) -> Result<(), String> {
        let kind = |name: NameRef| kinds.get(name as usize).ok_or(DAMAGED)?.clone();
        let payload = |at: PayloadRef| {
            at.checked_sub(1)
                .and_then(|at| payloads.get(at as usize)?.clone())
        };
        let slot_of = |id| {
            record
                .entities
                .binary_search_by_key(&id, |e| e.id)
                .map(|at| at as Slot)
                .or(Err(DAMAGED))
        };
        let ordered = record.entities.is_sorted_by(|a, b| a.id < b.id);
        if !ordered
            || record
                .entities
                .last()
                .is_some_and(|e| e.id > record.last_id)
            || record.tick > limits::TICKS
        {
            return Err(DAMAGED.into());
        }

        self.clear();
        self.reset(record.size.0, record.size.1)?;
        (self.tick, self.last_id, self.timers) = (record.tick, record.last_id, Timers::default());
        self.streams.restore(record.seed, &record.streams);
        for (slot, saved) in (0..).zip(&record.entities) {
            let id = kind(saved.kind)?;
            let traits = own_traits
                .get(&slot)
                .unwrap_or(self.kind_traits(id))
                .clone();
            self.insert(saved.id, id, traits, saved.cell)
                .map_err(|cause| {
                    format!("a live {}: {cause}", record.names[saved.kind as usize])
                })?;
            let MotionRecord {
                offset,
                going,
                step,
            } = saved.motion.unwrap_or_default();
            if !(-HALF..=HALF).contains(&offset.0) || !(-HALF..=HALF).contains(&offset.1) {
                return Err(DAMAGED.into());
            }
            let entity = &mut self.entities[slot as usize];
            entity.born = (record.tick as u32).wrapping_sub(saved.age);
            (entity.facing, entity.offset, entity.going, entity.step) =
                (saved.facing, offset, going, step);
            if going.or(step).is_some() {
                self.enlist(slot);
            }
        }
        for saved in &record.timers {
            let timer = Timer {
                owner: saved.owner.map(slot_of).transpose()?,
                name: self
                    .events
                    .names
                    .intern(record.names.get(saved.name as usize).ok_or(DAMAGED)?),
                left: saved.left.max(1).into(),
                paused: saved.paused,
                data: payload(saved.data),
            };
            self.timers.set(self.tick, timer);
        }
        for &SparkRecord {
            left,
            kind: name,
            cell,
            direction,
            power,
            fields,
        } in &record.sparks
        {
            let spark = Spark {
                kind: kind(name)?,
                cell,
                direction,
                power,
                fields: payload(fields),
            };
            self.blasts
                .sparks
                .entry(self.tick + u64::from(left))
                .or_default()
                .push(spark);
        }
        for &FlameRecord {
            id,
            left,
            shielded,
            ref caught,
        } in &record.flames
        {
            let (slot, last_tick) = (slot_of(id)?, self.tick + u64::from(left));
            self.entities[slot as usize].is_flame = true;
            self.blasts.flames.push(Flame {
                id,
                slot,
                last_tick,
                shielded,
                caught: caught.clone(),
            });
        }
        let sound = |&SoundRecord {
                         source,
                         volume,
                         data,
                     }: &SoundRecord| Heard {
            source,
            volume: volume.into(),
            data: payload(data),
        };
        record
            .made
            .iter()
            .try_for_each(|made| self.sound(sound(made)))?;
        self.sounds.heard = record
            .heard
            .iter()
            .map(|listener| (listener.id, listener.sounds.iter().map(sound).collect()))
            .collect();
        Ok(())
    }
}
