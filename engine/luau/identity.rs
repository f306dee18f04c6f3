//! Numbers that stand in for the addresses of tables, functions and coroutines.
//!
//! Lua shows such an object's address in `tostring`, and orders it by its address as a key. That
//! differs from run to run. Here an object gets the next number when it first becomes a key or is
//! first shown. The count starts afresh in each *era*, so that a number depends only on what has
//! happened since the era began, and not on how the VM got there.

use rustc_hash::FxHashMap;

/// An object's place in the order of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    /// Two eras may have had the same label, so this counts first.
    era: u64,
    pub(super) number: u64,
}

/// The era of objects that keep their numbers for good.
const LASTING: u64 = 0;

#[derive(Default)]
pub(super) struct Identities {
    by_address: FxHashMap<usize, Identity>,
    /// The identities that have been replaced, while they are to be put back.
    replaced: Option<FxHashMap<usize, Identity>>,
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
            Some(&known) if known.era == self.era || known.era == LASTING => known,
            _ => self.assign(address),
        }
    }

    /// The identity that the object was last given.
    pub fn recall(&mut self, address: usize) -> Identity {
        match self.by_address.get(&address) {
            Some(&known) => known,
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
        let identity = Identity {
            era,
            number: *counter,
        };
        if let Some(old) = self.by_address.insert(address, identity)
            && let Some(replaced) = &mut self.replaced
        {
            replaced.entry(address).or_insert(old);
        }
        identity
    }

    /// Puts an object after all others, in an era of its own, unless it has its number for good.
    pub fn put_last(&mut self, address: usize) -> Identity {
        let known = self.by_address.get(&address).copied();
        if let Some(lasting) = known.filter(|known| known.era == LASTING) {
            return lasting;
        }
        let identity = Identity {
            era: self.era + 1,
            number: 0,
        };
        self.era += 2;
        self.by_address.insert(address, identity);
        identity
    }

    /// From now on, keeps each identity that is replaced.
    pub fn preserve(&mut self) {
        self.replaced = Some(FxHashMap::default());
    }

    /// Gives objects back the identities that they had at [`Self::preserve`].
    pub fn put_back(&mut self) {
        self.by_address
            .extend(self.replaced.take().unwrap_or_default());
    }

    /// Call it when the object is freed, since another may come to have its address.
    pub fn forget(&mut self, address: usize) {
        self.by_address.remove(&address);
        if let Some(replaced) = &mut self.replaced {
            replaced.remove(&address);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_address.is_empty()
    }
}
