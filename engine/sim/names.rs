//! Small numbers for names.

use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Numbers names from 0, in order of first use. The numbers are never stored in a match.
#[derive(Clone, Default, Debug)]
pub struct Names {
    list: Vec<Arc<str>>,
    /// Its keys are bytes, so that a script's string needs no check for UTF-8.
    index: FxHashMap<Box<[u8]>, u32>,
}

impl Names {
    /// Returns a name's number, and gives it the next one if it is new.
    pub fn intern(&mut self, name: &str) -> u32 {
        if let Some(id) = self.find(name.as_bytes()) {
            return id;
        }
        let id = self.list.len() as u32;
        self.list.push(name.into());
        self.index.insert(name.as_bytes().into(), id);
        id
    }

    /// Returns a name's number, if it has one.
    #[inline]
    pub fn find(&self, name: &[u8]) -> Option<u32> {
        self.index.get(name).copied()
    }

    /// Returns the name that has a number. Panics if none has.
    pub fn name(&self, id: u32) -> &str {
        &self.list[id as usize]
    }

    /// Returns the names in the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.list.iter().map(|name| &**name)
    }

    /// Returns how many names there are.
    pub fn len(&self) -> usize {
        self.list.len()
    }
}
