//! Keeping values beyond their scope.

use super::{
    operand::Operand,
    shared::Shared,
    stack::Lua,
    value::{Table, Value},
};
use mlua::ffi::*;
use std::{
    cell::{OnceCell, RefCell},
    ffi::c_int,
    rc::Rc,
};

/// Keeps a value alive until it is dropped. Using it with another VM than its own panics.
pub struct Ref {
    key: c_int,
    owner: Rc<Shared>,
}

/// A [`Ref`] to a table.
pub struct TableRef(Ref);

/// # Safety
/// The key must have come from `lua_ref` in this VM, and must not be released again.
unsafe fn release(owner: &Shared, key: c_int) {
    let state = owner.state.get();
    if !state.is_null() {
        // SAFETY: this touches only the registry, so it may happen while an error unwinds.
        unsafe { lua_unref(state, key) };
    }
}

impl Drop for Ref {
    fn drop(&mut self) {
        // SAFETY: this is the key's one owner.
        unsafe { release(&self.owner, self.key) };
    }
}

impl<'a> From<&'a Ref> for Operand<'a> {
    #[inline]
    fn from(kept: &'a Ref) -> Self {
        Self::kept(&kept.owner, kept.key)
    }
}

impl<'a> From<&'a TableRef> for Operand<'a> {
    #[inline]
    fn from(kept: &'a TableRef) -> Self {
        Self::from(&kept.0)
    }
}

impl<'s, H> Lua<'s, H> {
    fn new_key(&self, value: Value) -> c_int {
        // SAFETY: the value is on this stack.
        self.with_stack(0, |state| unsafe { lua_ref(state, value.index) })
    }

    pub fn keep(&self, value: Value) -> Ref {
        Ref {
            key: self.new_key(value),
            owner: self.shared.share(),
        }
    }

    pub fn keep_table(&self, table: Table) -> TableRef {
        TableRef(self.keep(table.value()))
    }

    #[inline]
    pub fn fetch_table(&self, kept: &TableRef) -> Table<'s> {
        // The reference was made from a table, and pushing checks that it is this VM's.
        Table(self.push(kept))
    }
}

/// References by index, at four bytes each. Using it with a second VM panics.
#[derive(Default)]
pub struct RefList {
    keys: RefCell<Vec<c_int>>,
    owner: OnceCell<Rc<Shared>>,
}

impl RefList {
    /// The result should be used before that index changes. Afterwards it is some other value.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Operand<'_>> {
        let key = *self.keys.borrow().get(index)?;
        if key == LUA_REFNIL {
            return None;
        }
        Some(Operand::kept(self.owner.get()?, key))
    }

    pub fn set<H>(&self, lua: &Lua<H>, index: usize, value: Value) {
        let owner = self.owner.get_or_init(|| lua.shared.share());
        assert!(
            std::ptr::eq(&**owner, lua.shared),
            "this list belongs to another VM"
        );
        self.remove(index);
        let key = lua.new_key(value);
        let mut keys = self.keys.borrow_mut();
        if keys.len() <= index {
            keys.resize(index + 1, LUA_REFNIL);
        }
        keys[index] = key;
    }

    pub fn remove(&self, index: usize) {
        if let (Some(key), Some(owner)) = (self.keys.borrow_mut().get_mut(index), self.owner.get())
        {
            // SAFETY: the list owns the key, and forgets it here.
            unsafe { release(owner, std::mem::replace(key, LUA_REFNIL)) };
        }
    }

    /// Returns the indexes that have a value, in order.
    pub fn indexes(&self) -> Vec<usize> {
        /// So many keys are compared at once, which makes short work of a sparse list.
        const RUN: usize = 64;
        let mut indexes = Vec::new();
        for (number, run) in self.keys.borrow().chunks(RUN).enumerate() {
            if *run != [LUA_REFNIL; RUN] {
                let used = (0..run.len()).filter(|&place| run[place] != LUA_REFNIL);
                indexes.extend(used.map(|place| number * RUN + place));
            }
        }
        indexes
    }

    /// Removes every value.
    pub fn clear(&self) {
        for index in self.indexes() {
            self.remove(index);
        }
    }

    /// Moves everything into a new list.
    pub fn take(&self) -> Self {
        Self {
            keys: RefCell::new(self.keys.take()),
            owner: self.owner.clone(),
        }
    }
}

impl Drop for RefList {
    fn drop(&mut self) {
        self.clear();
    }
}
