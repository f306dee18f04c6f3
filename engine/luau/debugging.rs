//! Following scripts one instruction at a time, and reading the variables of their calls.

use super::{
    calls::{FunctionInfo, owned_text},
    location::Location,
    stack::Lua,
    value::Value,
};
use mlua::ffi::*;
use std::ffi::c_int;

/// No more calls than this are listed.
const MOST_LEVELS: usize = 200;

/// A Lua function has at most 255 registers, and the hook needs two more slots.
const HOOK_SLOTS: c_int = 257;

/// A call of a script's function that is in progress.
pub struct ScriptCall {
    /// It counts outwards from the running function, which is 0.
    pub level: usize,
    pub location: Location,
    /// It is empty for a function that has no name.
    pub function: String,
}

/// The main thread's data is the hook's key in the registry, or 0 if there is no hook.
///
/// # Safety
/// The state must be open.
unsafe fn hook_key(state: *mut lua_State) -> c_int {
    // SAFETY: the caller vouches for the state.
    unsafe { lua_getthreaddata(lua_mainthread(state)) }.addr() as c_int
}

/// A `Lua` belongs in a C function's frame, and Luau calls this in a script's. So the work is done
/// by a function that this calls.
unsafe extern "C-unwind" fn on_step(state: *mut lua_State, step: *mut lua_Debug) {
    // SAFETY: Luau passes its running thread, allows for calls and errors here, and puts the top
    // back afterwards. It has lowered the frame's limit meanwhile, so that is raised again before
    // the collector can shrink the stack to it.
    unsafe {
        luaL_checkstack(state, HOOK_SLOTS, c"stepping".as_ptr());
        lua_rawgeti_(state, LUA_REGISTRYINDEX, hook_key(state));
        lua_pushnumber(state, (*step).currentline.into());
        lua_call(state, 1, 0);
    }
}

// SAFETY: for every block here, the growth that is given to `with_stack` is what the calls leave,
// and Luau checks each level.
impl<'s, H> Lua<'s, H> {
    /// Has a binding called before each instruction of the functions that are called from now on,
    /// with the instruction's line. `None` ends that. Only the interpreter does so reliably.
    pub fn set_step_hook(&self, binding: Option<Value>) {
        let binding = binding.filter(|binding| binding.is_function());
        self.with_stack(0, |state| unsafe {
            let old_key = hook_key(state);
            let key = binding.map_or(0, |binding| lua_ref(state, binding.index));
            let main = lua_mainthread(state);
            lua_setthreaddata(main, std::ptr::without_provenance_mut(key as usize));
            lua_singlestep(main, binding.is_some().into());
            (*lua_callbacks(state)).debugstep = binding.is_some().then_some(on_step);
            if old_key != 0 {
                lua_unref(state, old_key);
            }
        });
    }

    /// How many calls of this thread are in progress.
    #[inline]
    pub fn call_depth(&self) -> usize {
        self.with_stack(0, |state| unsafe { lua_stackdepth(state) }) as usize
    }

    /// Tells the running thread from the VM's others.
    #[inline]
    pub fn thread_address(&self) -> usize {
        self.with_stack(0, |state| state.addr())
    }

    /// The scripts' calls that are in progress, innermost first.
    pub fn script_calls(&self) -> Vec<ScriptCall> {
        let call_at = |level: usize| {
            self.with_stack(0, |state| unsafe {
                let info = FunctionInfo::new(state, level as c_int, c"sln")?;
                Some(ScriptCall {
                    level,
                    location: info.location(info.0.currentline)?,
                    function: owned_text(info.0.name),
                })
            })
        };
        let depth = self.call_depth().min(MOST_LEVELS);
        (0..depth).filter_map(call_at).collect()
    }

    /// The name and value of a call's local variable, counting from 1. Only an instrumented
    /// script keeps those.
    pub fn local_of(&self, call: &ScriptCall, number: u8) -> Option<(String, Value<'s>)> {
        let name = self.with_stack(1, |state| unsafe {
            let name = lua_getlocal(state, call.level as c_int, number.into());
            if name.is_null() {
                lua_pushnil(state);
                return None;
            }
            Some(owned_text(name))
        })?;
        Some((name, self.below_top(0)))
    }

    /// The function that a call runs.
    pub fn function_of(&self, call: &ScriptCall) -> Value<'s> {
        self.with_stack(1, |state| unsafe {
            let mut info = std::mem::zeroed();
            if lua_getinfo(state, call.level as c_int, c"f".as_ptr(), &mut info) == 0 {
                lua_pushnil(state);
            }
        });
        self.below_top(0)
    }
}
