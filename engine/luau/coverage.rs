//! Counting how often the lines of an instrumented chunk have run.

use super::{stack::Lua, value::Value};
use mlua::ffi::lua_getcoverage;
use std::{
    collections::BTreeMap,
    ffi::{c_char, c_int, c_void},
};

/// How often one line of one function has run. Luau stops counting at about eight million.
pub struct LineCount {
    pub line: usize,
    pub runs: u64,
}

/// Luau calls this for each function of a chunk.
unsafe extern "C-unwind" fn note_function(
    found: *mut c_void,
    _name: *const c_char,
    _first_line: c_int,
    _depth: c_int,
    counts: *const c_int,
    length: usize,
) {
    // SAFETY: `line_counts` passes its list, and Luau a list of that length.
    let found = unsafe { &mut *found.cast::<Vec<LineCount>>() };
    let counts = unsafe { std::slice::from_raw_parts(counts, length) };
    for (line, &count) in counts.iter().enumerate() {
        // A line without code has the count -1.
        if let Ok(runs) = u64::try_from(count) {
            found.push(LineCount { line, runs });
        }
    }
}

impl<H> Lua<'_, H> {
    /// The counts of an instrumented chunk's lines that have code, function by function. So a line
    /// that two functions share comes twice.
    pub fn line_counts(&self, chunk: Value) -> Vec<LineCount> {
        let mut found = Vec::new();
        // SAFETY: a Lua function is on top of the stack, and the list outlives the call.
        self.with_lua_function(chunk, |state| unsafe {
            lua_getcoverage(state, -1, (&raw mut found).cast(), note_function);
        });
        found
    }

    /// For each line of an instrumented chunk that has code, how often it has run.
    pub fn coverage(&self, chunk: Value) -> BTreeMap<usize, u64> {
        let mut lines = BTreeMap::new();
        for LineCount { line, runs } in self.line_counts(chunk) {
            let most: &mut u64 = lines.entry(line).or_default();
            *most = runs.max(*most);
        }
        lines
    }
}
