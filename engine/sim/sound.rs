//! How sound spreads, and who hears it.

use super::{ANY, Cell, Data, EntityId, Map, MapKind, Payload, Slot, World, builtin, entity::area};
use crate::limits;
use std::collections::BTreeMap;

/// A sound as it is made, or with its volume on arrival.
#[derive(Clone, Debug)]
pub struct Heard {
    pub source: Cell,
    pub volume: i32,
    pub data: Payload,
}

#[derive(Default)]
pub struct Sounds {
    pub made: Vec<Heard>,
    pub heard: BTreeMap<EntityId, Vec<Heard>>,
    heard_count: usize,
}

impl World {
    pub fn sound(&mut self, sound: Heard) -> Result<(), String> {
        self.check_inside(sound.source)?;
        if self.sounds.made.len() >= limits::BLASTS_AND_SOUNDS {
            return Err(format!(
                "this tick is at its limit of {} sounds",
                limits::BLASTS_AND_SOUNDS
            ));
        }
        self.sounds.made.push(sound);
        Ok(())
    }

    /// Those that spread in the next tick.
    pub fn sounds_made(&self) -> &[Heard] {
        &self.sounds.made
    }

    /// How many times a sound reached a listener in this tick.
    pub fn heard_count(&self) -> usize {
        self.sounds.heard_count
    }

    pub fn heard_by(&self, id: EntityId) -> &[Heard] {
        self.sounds.heard.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Spreads the sounds made since the last call, and returns false if `go_on` cut that short.
    pub fn spread_sounds(&mut self, go_on: impl Fn(&Self) -> bool) -> bool {
        self.sounds.heard.clear();
        self.sounds.heard_count = 0;
        for sound in std::mem::take(&mut self.sounds.made) {
            if self.listeners.count() == 0 || !go_on(self) {
                return self.listeners.count() == 0;
            }
            let map = self.sound_map(sound.source, sound.volume);
            for slot in self.listeners_near(&map) {
                let listener = &self.entities[slot as usize];
                let loudest = area(listener.cell(), listener.traits.size)
                    .filter_map(|cell| map.at(cell))
                    .max();
                let Some(volume) = loudest else { continue };
                let heard = Heard {
                    volume,
                    ..sound.clone()
                };
                self.events
                    .report(builtin::HEARD, &listener.traits, slot, None, || {
                        Data::Heard(heard.clone().into())
                    });
                self.sounds
                    .heard
                    .entry(listener.id)
                    .or_default()
                    .push(heard);
                self.sounds.heard_count += 1;
            }
        }
        true
    }

    /// Oldest first, by way of the listeners or the cells, whichever are fewer.
    fn listeners_near(&self, map: &Map) -> Vec<Slot> {
        if self.listeners.count() < map.values.len() {
            return self.listeners.slots().collect();
        }
        let occupants = map.cells().flat_map(|(cell, _)| self.occupants(cell, ANY));
        let mut near: Vec<_> = occupants
            .filter(|&slot| self.entity(slot).traits.hears)
            .collect();
        near.sort_unstable_by_key(|&slot| self.entity(slot).id);
        near.dedup();
        near
    }

    /// Floods only the square that the volume can reach, loudest cells first. The cost of entering a
    /// cell is the same from every side, so the first value to reach it that way is the best.
    pub fn sound_map(&self, (x, y): Cell, volume: i32) -> Map {
        let reach = (volume - 1).max(0);
        let (left, top) = ((x - reach).max(0), (y - reach).max(0));
        let (right, bottom) = (
            (x + reach).min(self.grid.width - 1),
            (y + reach).min(self.grid.height - 1),
        );
        // A rim of silent cells spares the inner loop its edge tests.
        let mut map = Map::new(MapKind::Sound, (left - 1, top - 1), (right + 1, bottom + 1));
        let (stride, columns) = (map.size.0 as usize, (right - left + 1) as usize);

        // Until the sound gets there, a cell holds minus the cost of entering it.
        let mut dearest = 1;
        for (row, values) in (top..=bottom).zip(map.values.chunks_mut(stride).skip(1)) {
            let (values, start) = (&mut values[1..=columns], self.grid.index((left, row)));
            let Some(damping) = self.grid.damping.get(start..start + columns) else {
                values.fill(-1);
                continue;
            };
            for (value, &damping) in values.iter_mut().zip(damping) {
                let cost = damping.min(volume as u32) as i32 + 1;
                dearest = dearest.max(cost);
                *value = -cost;
            }
        }

        let mask = (dearest as usize + 1).next_power_of_two() - 1;
        let mut buckets = vec![Vec::new(); mask + 1];
        let source = (y - top + 1) as usize * stride + (x - left + 1) as usize;
        let values = &mut map.values[..];
        values[source] = volume;
        buckets[volume as usize & mask].push(source as u32);
        for level in (2..=volume).rev() {
            let mut cells = std::mem::take(&mut buckets[level as usize & mask]);
            for cell in cells.drain(..) {
                let cell = cell as usize;
                for start in [cell - stride - 1, cell - 1, cell + stride - 1] {
                    let row = &mut values[start..start + 3];
                    if (row[0] | row[1] | row[2]) >= 0 {
                        continue;
                    }
                    for (column, value) in
                        row.iter_mut().enumerate().filter(|(_, value)| **value < 0)
                    {
                        *value = (level + *value).max(0);
                        if *value > 1 {
                            buckets[*value as usize & mask].push((start + column) as u32);
                        }
                    }
                }
            }
            buckets[level as usize & mask] = cells;
            // Looking once in each turn of the buckets is often enough.
            if level as usize & mask == 0 && buckets.iter().all(Vec::is_empty) {
                break;
            }
        }
        map
    }
}
