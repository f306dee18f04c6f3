//! Reading how a table is stored, through `portable.h`. Luau's public API takes about ten times as
//! long to visit a key.

use super::{stack::Lua, value::Table};
use mlua::ffi::{lua_State, lua_topointer};
use std::ffi::{c_int, c_void};

unsafe extern "C" {
    fn gridwright_array_size(table: *const c_void) -> c_int;
    fn gridwright_fingerprint(table: *const c_void, words: *mut u64, most_keys: c_int) -> c_int;
}

/// A table's keys as words, in the order of its storage. Two tables with the same fingerprint have
/// the same keys, as long as the texts among the first one's keys stay alive.
#[derive(Default)]
pub struct Fingerprint(Vec<u64>);

impl Fingerprint {
    /// No table with more keys than this has one.
    pub const MOST_KEYS: usize = 1 << 16;

    pub fn words(&self) -> &[u64] {
        &self.0
    }
}

/// # Safety
/// The table must be on the state's stack.
unsafe fn storage_of(state: *mut lua_State, table: Table) -> *const c_void {
    // SAFETY: the caller vouches for both.
    unsafe { lua_topointer(state, table.0.index) }
}

// SAFETY: for every block here, a `Table` is a table on this stack, and nothing runs meanwhile.
impl<H> Lua<'_, H> {
    /// How many places the table has for the keys 1, 2, 3 and so on.
    pub(super) fn array_size(&self, table: Table) -> c_int {
        self.with_stack(0, |state| unsafe {
            gridwright_array_size(storage_of(state, table))
        })
    }

    /// Overwrites a fingerprint with a table's. Returns false if the table has too many keys, or
    /// one that is neither a number nor a text.
    #[inline]
    pub fn take_fingerprint(&self, table: Table, Fingerprint(words): &mut Fingerprint) -> bool {
        words.clear();
        words.reserve(Fingerprint::MOST_KEYS + 1);
        self.with_stack(0, |state| unsafe {
            let most_keys = Fingerprint::MOST_KEYS as c_int;
            let storage = storage_of(state, table);
            let count = gridwright_fingerprint(storage, words.as_mut_ptr(), most_keys);
            // It has written so many words, and at most one more than there are keys.
            words.set_len(count as usize);
        });
        !words.is_empty()
    }
}
