//! What Luau knows about the calls that are in progress.

use super::{location::Location, timesheet::Work};
use mlua::ffi::*;
use std::{
    ffi::{CStr, c_char, c_int},
    marker::PhantomData,
};

/// The name for the host's own chunks. No location is ever in one of them.
pub const ENGINE_CHUNK: &str = "[engine]";

/// Nothing is read of calls that are further out than this.
const MOST_LEVELS: c_int = 200;

/// # Safety
/// The text must be null, or end in a zero.
pub(super) unsafe fn owned_text(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller vouches for it.
    unsafe { CStr::from_ptr(text) }
        .to_string_lossy()
        .into_owned()
}

/// What `lua_getinfo` tells of a function that outlives `'s`.
pub(super) struct FunctionInfo<'s>(pub lua_Debug, PhantomData<&'s ()>);

impl FunctionInfo<'_> {
    /// A level counts outwards from the running function, or is -1 for the top of the stack.
    ///
    /// # Safety
    /// The function there must outlive the result, and `what` must not ask for a push.
    pub unsafe fn new(state: *mut lua_State, level: c_int, what: &CStr) -> Option<Self> {
        // SAFETY: zeros are null pointers and the number 0, and Luau checks the level.
        unsafe {
            let mut info = std::mem::zeroed();
            (lua_getinfo(state, level, what.as_ptr(), &mut info) != 0)
                .then_some(Self(info, PhantomData))
        }
    }

    /// The chunk's name, without the mark that Luau puts before it.
    fn file(&self) -> Option<&[u8]> {
        if self.0.source.is_null() {
            return None;
        }
        // SAFETY: the function keeps its chunk's name alive.
        unsafe { CStr::from_ptr(self.0.source) }.to_bytes().get(1..)
    }

    pub fn location(&self, line: c_int) -> Option<Location> {
        let file = String::from_utf8_lossy(self.file()?);
        (line > 0 && file != ENGINE_CHUNK).then(|| Location {
            file: file.into(),
            line: line as usize,
        })
    }
}

/// The calls of one thread.
#[derive(Clone, Copy)]
pub struct Calls<'s> {
    pub(super) state: *mut lua_State,
    scope: PhantomData<&'s ()>,
}

impl<'s> Calls<'s> {
    /// # Safety
    /// The thread must outlive `'s`, and none of its present calls may return within that.
    pub(super) unsafe fn new(state: *mut lua_State) -> Self {
        Self {
            state,
            scope: PhantomData,
        }
    }

    fn info(self, level: c_int, what: &CStr) -> Option<FunctionInfo<'s>> {
        // SAFETY: a call keeps its function alive.
        unsafe { FunctionInfo::new(self.state, level, what) }
    }

    /// Where the scripts are, innermost first.
    pub fn locations(self) -> impl Iterator<Item = Location> {
        (0..MOST_LEVELS)
            .map_while(move |level| self.info(level, c"sl"))
            .filter_map(|info| info.location(info.0.currentline))
    }

    /// Finds the innermost calling file for which `find` has an answer, without allocating.
    pub fn find_caller<T>(self, mut find: impl FnMut(&[u8]) -> Option<T>) -> Option<T> {
        (1..MOST_LEVELS)
            .map_while(|level| self.info(level, c"s"))
            .find_map(|info| find(info.file()?))
    }

    /// As [`Self::find_caller`], for the file that made the running call, itself or with `pcall`.
    pub fn find_direct_caller<T>(self, mut find: impl FnMut(&[u8]) -> Option<T>) -> Option<T> {
        if self.name_at(1) == "xpcall" {
            return self.find_caller(find);
        }
        find(self.info(1, c"s")?.file()?)
    }

    /// What the innermost script is doing: running its own code, or waiting for a call.
    pub(super) fn running_work(self) -> Option<Work> {
        let mut name = String::new();
        for level in 0..MOST_LEVELS {
            let info = self.info(level, c"sl")?;
            let Some(location) = info.location(info.0.currentline) else {
                name = self.name_at(level);
                continue;
            };
            if name == "__namecall" && level == 1 {
                // SAFETY: Luau set the name for the running call, from its caller's constants.
                name = unsafe { owned_text(lua_namecallatom(self.state, std::ptr::null_mut())) };
            }
            // To a script, reading or writing a field is no call.
            if name.is_empty() || name.starts_with("__") {
                return info.location(info.0.linedefined).map(Work::Function);
            }
            return Some(Work::Call { name, location });
        }
        None
    }

    /// The name of the running function.
    pub fn function_name(self) -> String {
        self.name_at(0)
    }

    fn name_at(self, level: c_int) -> String {
        // SAFETY: Luau's names are null or end in a zero.
        self.info(level, c"n")
            .map(|info| unsafe { owned_text(info.0.name) })
            .unwrap_or_default()
    }
}
