//! Numbers that stand in for the addresses of tables, functions and coroutines.
//!
//! Lua shows such an object's address in `tostring`, and orders it by its address as a key. That
//! differs from run to run. Here an object gets the next number when it first becomes a key or is
//! first shown. The count starts afresh in each *era*, so that a number depends only on what has
//! happened since the era began, and not on how the VM got there.

use rustc_hash::FxHashMap;

/// An object's place in the order of keys.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Identity {
    pub(super) number: u64,
    /// It settles a tie between objects of two eras that had the same label.
    address: usize,
}

/// The era of objects that keep their numbers for good.
const LASTING: u64 = 0;

struct Entry {
    number: u64,
    era: u64,
}

#[derive(Default)]
pub(super) struct Identities {
    by_address: FxHashMap<usize, Entry>,
    era: u64,
    last_number: u64,
    last_lasting_number: u64,
    /// While this is set, new numbers are for good.
    pub are_lasting: bool,
}

impl Identities {
    pub fn begin_era(&mut self, label: u64) {
        self.era += 1;
        self.last_number = label.wrapping_add(1) << 32;
    }

    /// The object's identity in this era.
    pub fn renew(&mut self, address: usize) -> Identity {
        match self.by_address.get(&address) {
            Some(&Entry { number, era }) if era == self.era || era == LASTING => {
                Identity { number, address }
            }
            _ => self.assign(address),
        }
    }

    /// The identity that the object was last given.
    pub fn recall(&mut self, address: usize) -> Identity {
        match self.by_address.get(&address) {
            Some(&Entry { number, .. }) => Identity { number, address },
            None => self.assign(address),
        }
    }

    fn assign(&mut self, address: usize) -> Identity {
        let (counter, era) = if self.are_lasting || self.era == LASTING {
            (&mut self.last_lasting_number, LASTING)
        } else {
            (&mut self.last_number, self.era)
        };
        *counter = counter.wrapping_add(1);
        let number = *counter;
        self.by_address.insert(address, Entry { number, era });
        Identity { number, address }
    }

    /// Call it when the object is freed, since another may come to have its address.
    pub fn forget(&mut self, address: usize) {
        self.by_address.remove(&address);
    }

    pub fn is_empty(&self) -> bool {
        self.by_address.is_empty()
    }
}
