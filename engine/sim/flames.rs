//! The blasts that are under way.

use super::{Cell, Direction, EntityId, KindId, Payload, Slot};
use crate::limits;
use std::collections::BTreeMap;

/// A cell that is about to light.
#[derive(Clone)]
pub struct Spark {
    /// The kind of its flame.
    pub kind: KindId,
    /// Where it lights. An arm's next cell may be off the board.
    pub cell: Cell,
    /// The way that its arm spreads, or `None` at the centre.
    pub direction: Option<Direction>,
    /// How many cells its arm still has, with this one.
    pub power: u32,
    /// The fields that its flame gets.
    pub fields: Payload,
}

/// What a blast knows of one of its entities. A script may have removed that since.
pub(super) struct Flame {
    pub id: EntityId,
    pub slot: Slot,
    pub last_tick: u64,
    /// Whether it has caught a shield, and so catches nothing more.
    pub shielded: bool,
    /// Those that it has caught, sorted. It catches each only once.
    pub caught: Vec<EntityId>,
}

/// A mover who entered a flame's cell in this tick, and may have left it again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Passer {
    pub flame: EntityId,
    pub slot: Slot,
    pub id: EntityId,
}

/// Sparks by the tick in which they light.
#[derive(Default)]
pub(super) struct Sparks {
    by_tick: BTreeMap<u64, Vec<Spark>>,
    count: usize,
}

impl Sparks {
    /// Adds a spark after the others of its tick. Fails if the match is at its limit of them.
    pub fn schedule(&mut self, tick: u64, spark: Spark) -> Result<(), String> {
        if self.count >= limits::SPARKS {
            return Err(format!(
                "the match is at its limit of {} cells that blasts are about to light",
                limits::SPARKS
            ));
        }
        self.count += 1;
        self.by_tick.entry(tick).or_default().push(spark);
        Ok(())
    }

    /// Takes the sparks of the earliest tick, unless that is still to come.
    pub fn take_due(&mut self, now: u64) -> Option<Vec<Spark>> {
        let earliest = self.by_tick.first_entry()?;
        if *earliest.key() > now {
            return None;
        }
        let due = earliest.remove();
        self.count -= due.len();
        Some(due)
    }

    /// Returns each spark with its tick, in the order in which they light.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &Spark)> {
        self.by_tick
            .iter()
            .flat_map(|(&tick, sparks)| sparks.iter().map(move |spark| (tick, spark)))
    }
}

#[derive(Default)]
pub(super) struct Blasts {
    pub sparks: Sparks,
    /// Oldest first.
    pub flames: Vec<Flame>,
    /// They are sorted by flame once movement is over.
    pub passers: Vec<Passer>,
    /// The length of all the flames' `caught` together. It is counted anew in each tick.
    pub caught_count: usize,
    /// How many of the flames have looked at their cell in this tick.
    pub looked: usize,
    /// How many blasts have started in this tick.
    pub started: usize,
}

impl Blasts {
    /// Returns whether the flames have had to remember more entities than the limit allows.
    pub fn is_overfull(&self) -> bool {
        self.caught_count > limits::CATCHES || self.passers.len() > limits::CATCHES
    }
}
