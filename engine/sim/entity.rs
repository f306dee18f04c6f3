//! One entity, as the hot paths see it.

use super::{Cell, Direction, KindId, Traits, UNIT};
use std::rc::Rc;

/// An entity's number. It counts up from 1 and is never reused, so it also gives age.
pub type EntityId = u32;

/// Where an entity is stored. Slots are reused, and are no part of the match.
pub type Slot = u32;

/// An entity's turn in collisions and blasts: the highest priority is first, and then the oldest.
///
/// Every move of every round is compared by it. With both parts in one integer, that takes one
/// comparison and no branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Precedence(u64);

impl Precedence {
    #[inline]
    fn new(priority: i32, id: EntityId) -> Self {
        let below_highest = i32::MAX.abs_diff(priority);
        Self(u64::from(below_highest) << EntityId::BITS | u64::from(id))
    }
}

/// Something on the board. The fields that scripts give it are kept by the scripts.
#[derive(Clone, Debug)]
pub struct Entity {
    /// Its number in the match.
    pub id: EntityId,
    /// Its kind, which never changes.
    pub kind: KindId,
    /// False once it has been removed.
    pub alive: bool,
    /// The way that it last moved or was turned.
    pub facing: Direction,
    /// The way that it keeps moving under `go`.
    pub going: Option<Direction>,
    /// How far it is from its cell's centre, in [`UNIT`]s.
    pub offset: (i32, i32),
    /// Its kind's traits, or its own if it has set any.
    pub traits: Rc<Traits>,
    /// What the world's clock of ages showed when it was spawned.
    pub(super) born: u32,
    /// Whether it may have been written to since the last snapshot.
    pub(super) is_changed: bool,
    pub(super) x: u16,
    pub(super) y: u16,
    /// The step that it has asked for.
    pub(super) step: Option<Direction>,
    pub(super) is_flame: bool,
    /// Whether its slot is in the list of movers.
    pub(super) is_listed: bool,
    /// The distance that it has gone under `go` in this tick.
    pub(super) spent: i32,
    /// Its place among this round's moves, plus one. It may be left over from an earlier round.
    pub(super) move_number: u32,
}

impl Entity {
    /// Returns the step that it has asked for, until that is tried.
    pub fn asked_step(&self) -> Option<Direction> {
        self.step
    }

    /// Returns its cell, which for a large entity is the top left one.
    #[inline]
    pub fn cell(&self) -> Cell {
        (self.x.into(), self.y.into())
    }

    /// Returns where its top left corner is, in cells, with its offset.
    pub fn position(&self) -> (f32, f32) {
        let in_cells = |offset: i32| offset as f32 / UNIT as f32;
        (
            f32::from(self.x) + in_cells(self.offset.0),
            f32::from(self.y) + in_cells(self.offset.1),
        )
    }

    /// Returns whether any part of it is in a cell.
    pub fn covers(&self, (x, y): Cell) -> bool {
        let (left, top) = self.cell();
        let (width, height) = self.traits.size;
        (left..left + width).contains(&x) && (top..top + height).contains(&y)
    }

    #[inline]
    pub(super) fn precedence(&self) -> Precedence {
        Precedence::new(self.traits.priority, self.id)
    }
}
