//! Asking who is in a cell. Each method here panics if the cell is off the board.

use super::crowds::{CROWD, Crowd};
use super::grid::set_bits;
use super::marks::RUN;
use super::obstacles::{Obstacles, RunObstacles};
use super::{Cell, Entity, SelectorId, Slot, Stopped, Traits, World};
use std::cell::RefMut;

impl World {
    /// Returns those in a cell that a selector matches, in no defined order.
    #[inline]
    pub fn occupants(&self, cell: Cell, selector: SelectorId) -> impl Iterator<Item = Slot> + '_ {
        self.grid
            .occupants(cell)
            .filter(move |&slot| self.entity(slot).traits.is(selector))
    }

    /// Returns the oldest in a cell that a selector matches.
    #[inline]
    pub fn oldest_at(&self, cell: Cell, selector: SelectorId) -> Option<Slot> {
        if self.is_crowded(cell) {
            return self.crowd(cell).oldest(selector);
        }
        self.occupants(cell, selector)
            .min_by_key(|&slot| self.entity(slot).id)
    }

    /// Returns whether the traits of anyone in a cell pass a test. A cell may hold millions, so it
    /// fails as soon as `go_on` returns false.
    #[inline]
    pub(super) fn holds(
        &self,
        cell: Cell,
        test: impl Fn(&Traits) -> bool,
        go_on: &impl Fn() -> bool,
    ) -> Result<bool, Stopped> {
        for slot in self.grid.occupants(cell) {
            Stopped::unless(go_on)?;
            if test(&self.entity(slot).traits) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns what is in a walker's way in a run of cells, and adds that to what is known.
    #[inline]
    pub(super) fn obstacles_in(&self, run: usize, known: &mut Obstacles) -> RunObstacles {
        let (occupied, mut found) = (self.grid.occupied_in(run), RunObstacles::default());
        if occupied == 0 {
            return found;
        }
        known.of(run, |blocked_by| {
            for bit in set_bits(occupied) {
                if let Some(slot) = self.grid.sole_occupant(run * RUN + bit) {
                    let blocks = self.entity(slot).traits.is_any_of_sorted(blocked_by);
                    found.blocked |= u64::from(blocks) << bit;
                } else {
                    found.shared |= 1 << bit;
                }
            }
            found
        })
    }

    /// Returns whether a cell holds anything that a mover cannot enter.
    pub(super) fn has_blocker(&self, cell: Cell, mover: &Entity) -> bool {
        let blocked_by = &mover.traits.blocked_by;
        if blocked_by.is_empty() {
            return false;
        }
        if self.is_crowded(cell) {
            return self.crowd(cell).has_any(blocked_by);
        }
        self.grid
            .occupants(cell)
            .any(|slot| self.entity(slot).traits.is_any_of_sorted(blocked_by))
    }

    #[inline]
    pub(super) fn is_crowded(&self, cell: Cell) -> bool {
        self.grid.occupants(cell).nth(CROWD).is_some()
    }

    fn crowd(&self, cell: Cell) -> RefMut<'_, Crowd> {
        self.crowds.of(cell, || {
            let slots = self.grid.occupants(cell);
            Crowd::new(slots.map(|slot| (slot, self.entity(slot))))
        })
    }
}
