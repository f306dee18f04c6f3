//! Small numbers for names.

use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Numbers names in order of first use. The numbers are never stored in a match.
#[derive(Clone, Default, Debug)]
pub struct Names {
    list: Vec<Arc<str>>,
    index: FxHashMap<Box<[u8]>, u32>,
}

impl Names {
    pub fn intern(&mut self, name: &str) -> u32 {
        self.find(name.as_bytes()).unwrap_or_else(|| {
            let id = self.list.len() as u32;
            self.list.push(name.into());
            self.index.insert(name.as_bytes().into(), id);
            id
        })
    }

    #[inline]
    pub fn find(&self, name: &[u8]) -> Option<u32> {
        self.index.get(name).copied()
    }

    pub fn name(&self, id: u32) -> &str {
        &self.list[id as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.list.iter().map(|name| &**name)
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }
}
