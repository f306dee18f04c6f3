//! Lua values that are kept only to save making them again. They are no part of the match.

use crate::{
    luau::{Fingerprint, TableRef},
    sim::SelectorId,
};
use rustc_hash::FxHashMap;
use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::Rc,
};

/// A table's keys in order: 1 to `list_length`, and then those in the list `others`.
pub struct KeptKeys {
    pub list_length: usize,
    pub others: TableRef,
}

/// The sets of keys that have been sorted.
#[derive(Default)]
pub struct KeySets {
    /// Each as a list in order, by the words of its fingerprint.
    pub lists: FxHashMap<Box<[u64]>, TableRef>,
    /// About how many keys they have together.
    pub cost: usize,
    /// Room for the fingerprint that is being looked up.
    pub scratch: Fingerprint,
}

/// A table that `next` is walking, so that a whole walk sorts once.
pub struct Traversal {
    /// It keeps the address from going to another table.
    pub _table: TableRef,
    pub address: usize,
    pub keys: KeptKeys,
    /// The position of the key that was given last.
    pub position: usize,
}

/// A selector's entities as a Lua list.
pub struct VisitList {
    /// The version of the group that it was made from.
    pub version: u64,
    pub entities: TableRef,
}

#[derive(Default)]
pub struct Caches {
    /// The data of `collide` and `arrive`, by direction and then by kind of hit.
    pub movement_data: [[OnceCell<TableRef>; 5]; 8],
    /// The one that was used last comes last.
    pub traversals: RefCell<Vec<Traversal>>,
    pub key_sets: RefCell<KeySets>,
    /// The size of the profile's entries as JSON, once this tick has worked it out.
    pub profile_bytes: Cell<Option<usize>>,
    /// The keys of tables in `content`, by their address.
    pub content_keys: RefCell<FxHashMap<usize, KeptKeys>>,
    /// Which of the fields that only look like the engine's have been set on some entity.
    pub look_alikes_seen: [Cell<bool>; 3],
    pub visit_lists: RefCell<FxHashMap<SelectorId, Rc<VisitList>>>,
    /// The list that is being visited, until one of its entities may have been removed.
    pub current_visit: RefCell<Option<Rc<VisitList>>>,
}

impl Caches {
    /// Drops what refers to a match that is being replaced. A new world counts its groups' versions
    /// afresh.
    pub fn forget_match(&self) {
        self.traversals.take();
        self.profile_bytes.take();
        self.current_visit.take();
        self.visit_lists.take();
    }
}
