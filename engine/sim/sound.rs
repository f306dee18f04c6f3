//! How sound spreads, and who hears it.

use super::cell::area;
use super::{ANY, Cell, Data, EntityId, Heard, Map, MapKind, Slot, Stopped, World, builtin};
use crate::limits;
use std::mem;

impl World {
    /// Makes a sound, which spreads at the start of the next tick.
    ///
    /// Fails if its source is off the board, or if the tick is at its limit of sounds.
    pub fn sound(&mut self, sound: Heard) -> Result<(), String> {
        self.check_inside(sound.source)?;
        if self.sounds.made.len() >= limits::BLASTS_AND_SOUNDS {
            let most = limits::BLASTS_AND_SOUNDS;
            return Err(format!("this tick is at its limit of {most} sounds"));
        }
        self.sounds.made.push(sound);
        Ok(())
    }

    /// Returns the sounds that spread in the next tick.
    pub fn sounds_made(&self) -> &[Heard] {
        &self.sounds.made
    }

    /// Returns how many times a sound has reached a listener in this tick.
    pub fn heard_count(&self) -> usize {
        self.sounds.heard_count
    }

    /// Returns the sounds that have reached a listener in this tick.
    pub fn heard_by(&self, id: EntityId) -> &[Heard] {
        self.sounds.heard.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Spreads the sounds made since the last call, and emits `heard`.
    ///
    /// It gives up half done and returns false if `go_on` returns false, or if listeners have
    /// already heard more sounds than a tick may have events.
    pub fn spread_sounds(&mut self, go_on: impl Fn(&Self) -> bool) -> bool {
        self.sounds.heard.clear();
        self.sounds.heard_count = 0;
        let made = mem::take(&mut self.sounds.made);
        if self.listeners.count() == 0 {
            return true;
        }
        for sound in made {
            if self.sounds.heard_count > limits::EVENTS_IN_A_TICK {
                return false;
            }
            let Ok(map) = self.sound_map(sound.source, sound.volume, || go_on(self)) else {
                return false;
            };
            for slot in self.listeners_near(&map) {
                self.hear(slot, &sound, &map);
            }
        }
        true
    }

    /// Lets a listener hear a sound as loud as it is in the loudest of the listener's cells.
    fn hear(&mut self, slot: Slot, sound: &Heard, map: &Map) {
        let listener = &self.entities[slot as usize];
        let cells = area(listener.cell(), listener.traits.size);
        let Some(volume) = cells.filter_map(|cell| map.at(cell)).max() else {
            return;
        };
        let heard = Heard {
            volume,
            ..sound.clone()
        };
        let data = || Data::Heard(Box::new(heard.clone()));
        self.events
            .report(builtin::HEARD, &listener.traits, slot, None, data);
        self.sounds
            .heard
            .entry(listener.id)
            .or_default()
            .push(heard);
        self.sounds.heard_count += 1;
    }

    /// Returns those who may hear a sound, oldest first. It goes through the listeners or the
    /// map's cells, whichever are fewer.
    fn listeners_near(&self, map: &Map) -> Vec<Slot> {
        if self.listeners.count() < map.values.len() {
            return self.listeners.slots().collect();
        }
        let mut near: Vec<Slot> = map
            .cells()
            .flat_map(|(cell, _)| self.occupants(cell, ANY))
            .filter(|&slot| self.entity(slot).traits.hears)
            .collect();
        near.sort_unstable_by_key(|&slot| self.entity(slot).id);
        near.dedup();
        near
    }

    /// Returns how loud a sound from a cell of the board would be in each cell. It loses 1 on
    /// entering a cell, and the damping of what is there.
    ///
    /// Fails if `go_on` returns false.
    pub fn sound_map(
        &self,
        (x, y): Cell,
        volume: i32,
        go_on: impl Fn() -> bool,
    ) -> Result<Map, Stopped> {
        // The map has the square that the volume can reach, and a rim of silent cells around that,
        // which spares the flood its tests for edges.
        let reach = (volume - 1).max(0);
        let left = (x - reach).max(0);
        let top = (y - reach).max(0);
        let right = (x + reach).min(self.grid.width - 1);
        let bottom = (y + reach).min(self.grid.height - 1);
        let mut map = Map::new(MapKind::Sound, (left - 1, top - 1), (right + 1, bottom + 1));
        let highest_cost = self.write_entry_costs(&mut map, volume, &go_on)?;
        let row_length = map.size.0 as usize;
        let source = (y - top + 1) as usize * row_length + (x - left + 1) as usize;
        map.values[source] = volume;
        flood_sound(&mut map.values, row_length, source, highest_cost, &go_on)?;
        Ok(map)
    }

    /// Gives each cell within a map's rim minus the cost of entering it, which it holds until the
    /// sound gets there. Returns the highest cost.
    #[inline]
    fn write_entry_costs(
        &self,
        map: &mut Map,
        volume: i32,
        go_on: &impl Fn() -> bool,
    ) -> Result<i32, Stopped> {
        let (rim_left, rim_top) = map.corner;
        let (width, height) = map.size;
        let columns = width as usize - 2;
        let rows = map.values.chunks_mut(width as usize).skip(1);
        let mut highest_cost = 1;
        for (y, row) in (rim_top + 1..rim_top + height - 1).zip(rows) {
            Stopped::unless(go_on)?;
            let values = &mut row[1..=columns];
            let start = self.grid.index((rim_left + 1, y));
            let Some(dampings) = self.grid.damping.get(start..start + columns) else {
                values.fill(-1);
                continue;
            };
            for (value, &damping) in values.iter_mut().zip(dampings) {
                let cost = damping.min(volume as u32) as i32 + 1;
                highest_cost = highest_cost.max(cost);
                *value = -cost;
            }
        }
        Ok(highest_cost)
    }
}

/// Spreads the volume at `source` over the negative values, loudest cells first. A cell costs the
/// same to enter from every side, so the first volume to reach it that way is the best.
///
/// Cells wait in a bucket for their volume. Those that wait are never further below the current
/// volume than the highest cost, so a ring of that many buckets is enough.
#[inline]
fn flood_sound(
    values: &mut [i32],
    row_length: usize,
    source: usize,
    highest_cost: i32,
    go_on: &impl Fn() -> bool,
) -> Result<(), Stopped> {
    let bucket_count = (highest_cost as usize + 1).next_power_of_two();
    let bucket_of = |volume: i32| volume as usize & (bucket_count - 1);
    let mut buckets = vec![Vec::new(); bucket_count];
    let loudest = values[source];
    buckets[bucket_of(loudest)].push(source as u32);
    for volume in (2..=loudest).rev() {
        Stopped::unless(go_on)?;
        let mut cells = mem::take(&mut buckets[bucket_of(volume)]);
        for cell in cells.drain(..) {
            let cell = cell as usize;
            for start in [cell - row_length - 1, cell - 1, cell + row_length - 1] {
                let row = &mut values[start..start + 3];
                // One test of the sign bits tells that the sound has reached all three.
                if (row[0] | row[1] | row[2]) >= 0 {
                    continue;
                }
                for (column, value) in row.iter_mut().enumerate() {
                    if *value >= 0 {
                        continue;
                    }
                    *value = (volume + *value).max(0);
                    if *value > 1 {
                        buckets[bucket_of(*value)].push((start + column) as u32);
                    }
                }
            }
        }
        buckets[bucket_of(volume)] = cells;
        // Looking once in each turn of the ring is often enough.
        if bucket_of(volume) == 0 && buckets.iter().all(Vec::is_empty) {
            break;
        }
    }
    Ok(())
}
