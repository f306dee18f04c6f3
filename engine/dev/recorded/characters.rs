//! Telling the characters of a stretch of play from its scenery and its passing sparks.

use crate::script::host::Host;
use crate::sim::{Cell, EntityId, SelectorId};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A kind that ever has more entities than this is a crowd.
const MOST_OF_A_KIND: usize = 16;
/// The share of the ticks that one of a character's kind is there for, if any of them moves.
const LEAST_STAY_OF_MOVERS: f64 = 0.25;
/// The same if none does. A bomb that burns for a while is no character.
const LEAST_STAY_OF_OTHERS: f64 = 0.5;

/// What has been seen of one entity.
struct Sighting {
    first_cell: Cell,
    ticks: u64,
}

/// What has been seen of one kind.
#[derive(Clone, Default)]
struct KindHistory {
    is_crowd: bool,
    has_moved: bool,
    /// One of them has had fields of its own, or something that blocks its way.
    could_act: bool,
    /// The most ticks that one of them has been there for.
    longest_stay: u64,
}

/// Watches a match from tick to tick.
#[derive(Default)]
pub struct CharacterFinder {
    ticks: u64,
    /// For each of the game's kinds.
    kinds: Vec<KindHistory>,
    sightings: FxHashMap<EntityId, Sighting>,
}

impl CharacterFinder {
    /// Takes in the match as it is now.
    pub fn look(&mut self, host: &Host) {
        let world = host.world.borrow();
        let kind_count = host.content().kinds.names.len();
        self.ticks += 1;
        self.kinds.resize(kind_count, KindHistory::default());
        // The selector 0 is "*", and each kind's follows.
        for (selector, kind) in (1 as SelectorId..).zip(&mut self.kinds) {
            kind.is_crowd |= world.count(selector) > MOST_OF_A_KIND;
            if kind.is_crowd {
                continue;
            }
            for slot in world.all(selector) {
                let entity = world.entity(slot);
                let sighting = self.sightings.entry(entity.id).or_insert(Sighting {
                    first_cell: entity.cell(),
                    ticks: 0,
                });
                sighting.ticks += 1;
                kind.longest_stay = kind.longest_stay.max(sighting.ticks);
                kind.has_moved |= entity.cell() != sighting.first_cell;
                kind.could_act |= !entity.traits.blocked_by.is_empty()
                    || host.entities.fields.get(slot as usize).is_some();
            }
        }
    }

    /// Returns the names of the characters' kinds. Those that moved and stayed longest come first.
    pub fn characters(&self, host: &Host) -> Vec<String> {
        let names = host.content().kinds.names.iter();
        let mut kinds: Vec<_> = names.zip(&self.kinds).collect();
        kinds.retain(|(_, kind)| {
            let stay = kind.longest_stay as f64 / self.ticks as f64;
            let is_mover = kind.has_moved && stay >= LEAST_STAY_OF_MOVERS;
            !kind.is_crowd && (is_mover || (kind.could_act && stay >= LEAST_STAY_OF_OTHERS))
        });
        kinds.sort_by_key(|(_, kind)| Reverse((kind.has_moved, kind.longest_stay)));
        kinds.into_iter().map(|(name, _)| name.into()).collect()
    }
}
