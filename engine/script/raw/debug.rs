//! What Luau knows about running code.

use super::Lua;
use mlua::ffi::*;
use std::{
    collections::BTreeMap,
    ffi::{CStr, c_char, c_int, c_void},
};

/// The name of the engine's own Lua chunks, which no error points at.
const ENGINE: &str = "[engine]";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub file: String,
    pub line: usize,
}

impl Frame {
    pub const ENGINE: &str = ENGINE;
}

impl std::fmt::Display for Frame {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

pub(super) fn string(text: *const c_char) -> String {
    // SAFETY: Luau's names are null or end in a zero.
    if text.is_null() {
        String::new()
    } else {
        unsafe { CStr::from_ptr(text) }
            .to_string_lossy()
            .into_owned()
    }
}

fn script(about: &lua_Debug, line: c_int) -> Option<Frame> {
    let file = string(about.source).get(1..)?.to_owned();
    (line > 0 && file != ENGINE).then_some(Frame {
        file,
        line: line as usize,
    })
}

unsafe extern "C-unwind" fn count_lines(
    lines: *mut c_void,
    _: *const c_char,
    _: c_int,
    _: c_int,
    hits: *const c_int,
    size: usize,
) {
    // SAFETY: `coverage` passes its map, and Luau a list of that size.
    let (lines, hits) = unsafe {
        (
            &mut *lines.cast::<BTreeMap<usize, bool>>(),
            std::slice::from_raw_parts(hits, size),
        )
    };
    for (line, &count) in hits.iter().enumerate().filter(|(_, count)| **count >= 0) {
        *lines.entry(line).or_default() |= count > 0;
    }
}

// SAFETY: for all of these, the state is live, and a function is at the index where one is asked for.
impl Lua<'_> {
    /// Levels count up from the running function, and stack indices down from -1.
    fn about(self, level: c_int, what: &CStr) -> Option<lua_Debug> {
        unsafe {
            let mut about = std::mem::zeroed();
            (lua_getinfo(self.0, level, what.as_ptr(), &mut about) != 0).then_some(about)
        }
    }

    /// The scripts' calls that led here, innermost first.
    pub fn frames(self) -> impl Iterator<Item = Frame> {
        (0..200)
            .map_while(move |level| self.about(level, c"sl"))
            .filter_map(|about| script(&about, about.currentline))
    }

    /// Finds the innermost calling file for which `find` has an answer, without allocating.
    pub fn find_caller<T>(self, mut find: impl FnMut(&[u8]) -> Option<T>) -> Option<T> {
        let mut calls = (1..200).map_while(|level| self.about(level, c"s"));
        calls.find_map(|about| {
            find(
                unsafe { CStr::from_ptr(about.source) }
                    .to_bytes()
                    .get(1..)?,
            )
        })
    }

    pub(super) fn function_name(self) -> String {
        self.about(0, c"n")
            .map(|about| string(about.name))
            .unwrap_or_default()
    }

    /// Where the function on top was written.
    pub fn definition(self) -> Option<Frame> {
        self.about(-1, c"s")
            .and_then(|about| script(&about, about.linedefined))
    }

    /// Whether the function on top can see more than this many arguments.
    pub fn takes_more_than(self, count: usize) -> bool {
        self.about(-1, c"a")
            .is_none_or(|about| about.isvararg != 0 || usize::from(about.nparams) > count)
    }

    /// Pushes an upvalue of a function and returns its name, if it has that many.
    pub fn get_upvalue(self, function: i32, number: i32) -> Option<String> {
        let name = unsafe { lua_getupvalue(self.0, function, number) };
        (!name.is_null()).then(|| string(name))
    }

    /// For each line of the chunk on top that has code, whether it ran.
    pub fn coverage(self) -> BTreeMap<usize, bool> {
        let mut lines = BTreeMap::new();
        unsafe { lua_getcoverage(self.0, -1, (&raw mut lines).cast(), count_lines) };
        lines
    }
}
